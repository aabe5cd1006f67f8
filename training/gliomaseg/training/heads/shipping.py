"""Writing the head networks as the graphs that serving loads."""

import json
from pathlib import Path

from torch import nn

from gliomaseg.core.model import head
from gliomaseg.core.model.head_views import SECTIONS
from gliomaseg.training.export.graph import quantised, serialised, traced
from gliomaseg.training.heads.networks import Batches, Recipe

_CALIBRATION_SAMPLES = 32


def ship(recipe: Recipe, network: nn.Module, examples: Batches, folder: Path) -> None:
    """Add one network to the folder and its description."""
    folder.mkdir(parents=True, exist_ok=True)
    view = recipe.view
    samples = examples.batch(_CALIBRATION_SAMPLES, [0, 1]).image.numpy()
    graph = traced(network, samples.shape[1:])
    # The sequence network is quick enough in full precision.
    graph = graph if view is SECTIONS else quantised(graph, list(samples))
    for name, content in serialised(graph).items():
        (folder / name).with_stem(view.name).write_bytes(content)
    path = folder / head.DESCRIPTION
    networks = json.loads(path.read_bytes())["networks"] if path.exists() else {}
    networks[view.name] = {"batch_size": recipe.batch_size, "steps": recipe.steps}
    description = {"format_version": head.FORMAT_VERSION, "networks": networks}
    path.write_text(json.dumps(description, indent=2) + "\n", "utf-8")
