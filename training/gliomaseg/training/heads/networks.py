"""The head networks, with their losses and the length of their training."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any, Protocol

import torch
from monai.networks.blocks import Convolution
from torch import Tensor, nn
from torch.nn import functional

from gliomaseg.core.model import Architecture
from gliomaseg.core.model.head_views import (
    BRAIN,
    CLASSES,
    MIDLINE,
    OVERVIEW,
    PLACE,
    PLACE_UNIT_MM,
    SECTIONS,
    UPRIGHT,
    View,
)
from gliomaseg.core.model.logits import unfold_subvoxels
from gliomaseg.core.model.network import Network
from gliomaseg.training.heads.examples import Example
from gliomaseg.training.heads.midlines import Traced

_SECTION_FILTERS = (2, 16, 32, 48, 64)


class Batches(Protocol):
    def batch(self, size: int, seed: Sequence[int]) -> Example | Traced: ...


@dataclass(frozen=True)
class Recipe:
    view: View
    network: Callable[[], nn.Module]
    losses: Callable[[Tensor, Any], dict[str, Tensor]]  # to be summed
    batch_size: int
    steps: int


class SequenceNetwork(nn.Module):
    """The same convolutions on each section, pooled over all of them."""

    def __init__(self) -> None:
        super().__init__()
        width = _SECTION_FILTERS[-1]
        self.sections = nn.Sequential(
            *(
                Convolution(2, inputs, outputs, 1 + (outputs < width), act="relu", norm="batch")
                for inputs, outputs in pairwise(_SECTION_FILTERS)
            )
        )
        self.verdict = nn.Sequential(
            nn.BatchNorm1d(2 * width),
            nn.Linear(2 * width, width),
            nn.ReLU(),
            nn.Linear(width, len(CLASSES)),
        )

    def forward(self, channels: Tensor) -> Tensor:
        flat = channels.movedim(-1, 1).flatten(0, 1).contiguous(memory_format=torch.channels_last)
        features = self.sections(flat).float().flatten(2).unflatten(0, (-1, channels.shape[-1]))
        # Both the root and the maximum lift what is rare, such as enhancing vessels.
        pooled = (features.mean(dim=(1, 3)) + 1e-3).sqrt(), features.amax(dim=3).mean(dim=1)
        logits: Tensor = self.verdict(torch.cat(pooled, dim=1))
        return logits


def _brain_network(*filters: int) -> nn.Module:
    network = Network(Architecture(filters=filters), inputs=1, outputs=PLACE.stop)
    nn.init.zeros_(network.unet.output_block.conv.conv.bias)
    return network


def _brain_losses(outputs: Tensor, batch: Example) -> dict[str, Tensor]:
    inside, place = (functional.avg_pool3d(full, 2) for full in (batch.brain, batch.place))
    place[:, 0].abs_()
    weights = inside / inside.sum(dim=(2, 3, 4), keepdim=True).clamp(min=1)
    errors = functional.smooth_l1_loss(
        outputs[:, PLACE], place / PLACE_UNIT_MM, reduction="none", beta=0.05
    )
    brain = unfold_subvoxels(outputs[:, BRAIN])
    return {
        "brain": 4 * functional.binary_cross_entropy_with_logits(brain, batch.brain),
        "place": 2 * (errors * weights).sum() / (3 * len(outputs)),
    }


def _sequence_losses(logits: Tensor, batch: Example) -> dict[str, Tensor]:
    return {"sequence": functional.cross_entropy(logits, batch.kind, label_smoothing=0.002)}


def _midline_losses(outputs: Tensor, batch: Traced) -> dict[str, Tensor]:
    logits = unfold_subvoxels(outputs)[:, 0]
    distances = torch.arange(logits.shape[1])[:, None, None] - batch.columns[:, None]
    return {"midline": functional.cross_entropy(logits, (-0.5 * distances**2).softmax(dim=1))}


MIDLINE_RECIPE = Recipe(
    MIDLINE, partial(Network, Architecture(filters=(16, 32, 48)), 1, 8), _midline_losses, 6, 3000
)
RECIPES = (
    Recipe(OVERVIEW, partial(_brain_network, 16, 48, 96, 160), _brain_losses, 8, 4200),
    Recipe(UPRIGHT, partial(_brain_network, 16, 48, 96, 128), _brain_losses, 4, 3600),
    Recipe(SECTIONS, SequenceNetwork, _sequence_losses, 16, 3000),
)
