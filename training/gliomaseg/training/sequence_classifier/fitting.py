"""The classifier's network in torch, and the command that trains it."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path

import click
import numpy as np
import torch
from safetensors.numpy import save_file
from torch import Tensor, nn

from gliomaseg.contract import Job, MriSequence
from gliomaseg.core.cases import Case, find_cases
from gliomaseg.core.image import Image
from gliomaseg.core.intake import classifier, read_named_scans
from gliomaseg.core.intake.texture import FEATURE_COUNT
from gliomaseg.core.journal import Journal
from gliomaseg.core.phantom import make_phantom
from gliomaseg.training.sequence_classifier.variants import examples

_WIDTH = 32
_BATCH_SIZE = 48
_POINTS_A_STEP = 1024
_PHANTOM_SPACINGS = (1.0, 2.0, 3.0, 2.0, 1.0, 3.0)


class ClassifierNetwork(nn.Module):
    """The trainable twin of `classifier.SequenceClassifier`."""

    def __init__(self) -> None:
        super().__init__()
        self.point1 = nn.Linear(FEATURE_COUNT, _WIDTH)
        self.point2 = nn.Linear(_WIDTH, _WIDTH)
        self.centring = nn.BatchNorm1d(_WIDTH, affine=False)
        self.hidden = nn.Linear(_WIDTH, 2 * _WIDTH)
        self.dropout = nn.Dropout(0.2)
        self.output = nn.Linear(2 * _WIDTH, len(classifier.CLASSES))

    def forward(self, features: Tensor) -> Tensor:
        points = self.point2(self.point1(features).relu_()).relu_()
        pooled = self.centring((points.mean(dim=1) + classifier.POOLING_FLOOR).sqrt())
        logits: Tensor = self.output(self.dropout(self.hidden(pooled).relu()))
        return logits

    def save(self, folder: Path, training: Mapping[str, int]) -> None:
        state = {name: tensor.numpy() for name, tensor in self.state_dict().items()}
        spread = np.sqrt(state["centring.running_var"] + self.centring.eps)
        state["hidden.weight"] = state["hidden.weight"] / spread
        shift = state["hidden.weight"] @ state["centring.running_mean"]
        state["hidden.bias"] = state["hidden.bias"] - shift
        weights = {name: array.T.copy() for name, array in state.items() if "centring" not in name}
        description = {
            "format_version": classifier.FORMAT_VERSION,
            "classes": classifier.CLASSES,
            "training": training,
        }
        folder.mkdir(parents=True, exist_ok=True)
        save_file(weights, folder / classifier.WEIGHTS_FILE)
        text = json.dumps(description, indent=2) + "\n"
        (folder / classifier.DESCRIPTION_FILE).write_text(text, encoding="utf-8")


def fit(features: Tensor, classes: Tensor, steps: int, seed: int) -> ClassifierNetwork:
    """Train on (example, point, feature) and each example's index in `classifier.CLASSES`."""
    torch.manual_seed(seed)
    network = ClassifierNetwork()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 1e-2, total_steps=steps)
    for _ in range(steps):
        batch = torch.randint(len(features), (_BATCH_SIZE,))
        points = torch.randperm(features.shape[1])[:_POINTS_A_STEP]
        logits = network(features[batch[:, None], points].float())
        # The penalty keeps the odds modest for images unlike any seen here.
        loss = nn.functional.cross_entropy(logits, classes[batch]) + 3e-4 * logits.square().mean()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    return network.eval()


def studies(cases: list[Case]) -> Iterator[Mapping[MriSequence, Image]]:
    """The real cases, then a few phantoms, so that the demo's study is recognised too."""
    for case in cases:
        yield {
            name: scan.image for name, scan in read_named_scans(Job(case.files), Journal()).items()
        }
    for index, spacing in enumerate(_PHANTOM_SPACINGS):
        tumour_at = (-25, -20, 10) if index % 2 else None
        yield make_phantom(seed=100 + index, spacing=spacing, tumour_at=tumour_at).images


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("-o", "--out", required=True, type=click.Path(file_okay=False, path_type=Path))
@click.option("--variants", default=6, show_default=True, help="Altered copies of each image.")
@click.option("--steps", default=3000, show_default=True)
@click.option("--seed", default=0, show_default=True)
def main(data: Path, out: Path, variants: int, steps: int, seed: int) -> None:
    """Train the sequence classifier on the stripped, correctly named cases in DATA."""
    cases = find_cases(data)
    random = np.random.default_rng(seed)
    features, classes = [], []
    for images in studies(cases):
        for name, points in examples(images, variants, random):
            features.append(torch.from_numpy(points).half())
            classes.append(classifier.CLASSES.index(name))
    network = fit(torch.stack(features), torch.tensor(classes), steps, seed)
    network.save(out, {"cases": len(cases), "variants": variants, "steps": steps, "seed": seed})
