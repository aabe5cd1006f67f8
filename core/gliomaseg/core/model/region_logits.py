"""Our own network and imported ones, each giving the logits of the regions around the tumour."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from gliomaseg.contract import Label, Region, Tissue
from gliomaseg.core import in_threads
from gliomaseg.core.image import Image, bounding_box, resample
from gliomaseg.core.model.description import Outputs
from gliomaseg.core.model.folder import Model
from gliomaseg.core.model.logits import (
    CERTAINLY_NOT,
    NEGLIGIBLE_LOGIT,
    Stack,
    smoothed,
    tumour_logits,
)
from gliomaseg.core.model.preparation import Prepared
from gliomaseg.core.model.runtimes import OpenVinoRuntime, Runtime, best_runtime
from gliomaseg.core.model.windows import window_logits

_USUAL_BRAIN_MM = (144, 176, 144)


@dataclass(frozen=True)
class Logits:
    """All on one grid, outside which there is nothing."""

    regions: dict[Region, Image]
    cavity: Image | None = None
    disagreement: dict[Region, float] | None = None


class Networks(Protocol):
    runtime: Runtime

    def warm_up(self) -> None: ...
    def __call__(self, prepared: Prepared) -> Logits: ...


class OwnNetwork:
    def __init__(self, model: Model, runtime: Runtime | None = None) -> None:
        self._description = model.description
        self.runtime = runtime or best_runtime(model)

    def warm_up(self) -> None:
        shape = [size + -size % self._description.size_multiple for size in _USUAL_BRAIN_MM]
        self.runtime(np.zeros((len(self._description.sequences), *shape), np.float32))

    def __call__(self, prepared: Prepared) -> Logits:
        description = self._description
        assert description.architecture
        logits, box, disagreement = tumour_logits(
            self.runtime, prepared.channels, description.architecture
        )
        outside = (prepared.channels[:, *box] == 0).all(axis=0)

        def finished(own: NDArray[np.float32]) -> Image:
            np.copyto(smoothed(own), CERTAINLY_NOT, where=outside)
            return Image(own, prepared.grid.crop(box))

        return Logits(
            dict(zip(description.regions, in_threads(finished, logits), strict=True)),
            disagreement=dict(zip(description.regions, disagreement, strict=True)),
        )


class ImportedNetworks:
    def __init__(self, model: Model) -> None:
        assert model.description.imported
        self._imported, self._inputs = model.description.imported, len(model.description.sequences)
        self._members = [OpenVinoRuntime.of(model, n) for n in range(self._imported.networks)]
        self.runtime: Runtime = self._members[0]

    def warm_up(self) -> None:
        self.runtime(np.zeros((self._inputs, *self._imported.windows.size), np.float32))

    def __call__(self, prepared: Prepared) -> Logits:
        outputs = self._imported.outputs
        logits = self._mean_logits(prepared.channels)
        marked = logit_of(tuple(Label), logits, outputs) > NEGLIGIBLE_LOGIT
        box = bounding_box(marked, margin=2) or (slice(0, 8),) * 3
        grid = prepared.grid.crop(box)
        native = prepared.native.crop(prepared.native.box_around(grid))
        # Their own code decides in the study's voxels, on interpolated logits.
        logits = np.stack([resample(Image(one[box], grid), native).array for one in logits])
        beyond = ~logits.any(axis=0)

        def image(labels: Collection[Label]) -> Image:
            own = logit_of(labels, logits, outputs)
            return Image(np.where(beyond, CERTAINLY_NOT, own), native)

        return Logits(
            {region: image(region.labels) for region in outputs.regions},
            image([Label.CAVITY]) if Tissue.CAVITY in outputs.tissues else None,
        )

    def _mean_logits(self, channels: Stack) -> Stack:
        total = None
        for member in self._members:
            logits = window_logits(member, channels, self._imported.windows)
            total = logits if total is None else np.add(total, logits, out=total)
            if len(self._members) > 1:
                member.release_memory()
        assert total is not None
        return total / np.float32(len(self._members)) if len(self._members) > 1 else total


def logit_of(labels: Collection[Label], logits: Stack, outputs: Outputs) -> NDArray[np.float32]:
    """Above zero exactly where the model's own code would write one of these labels."""
    inside = [tissue.label in labels for tissue in outputs.tissues]
    if outputs.activation == "softmax":
        return np.asarray(logits[inside].max(axis=0) - logits[np.logical_not(inside)].max(axis=0))
    inner_last = np.argsort([list(Tissue).index(tissue) for tissue in outputs.tissues]).tolist()
    combined = np.full(logits.shape[1:], -np.inf, np.float32)
    for channel in outputs.paint_order or inner_last:
        if inside[channel]:
            np.maximum(combined, logits[channel], out=combined)
        else:
            np.minimum(combined, -logits[channel], out=combined)
    return combined
