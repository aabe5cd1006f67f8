"""Telling from its voxels which sequence a stripped image is, with a small network in numpy."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from gliomaseg.contract import MriSequence
from gliomaseg.contract.errors import ModelError
from gliomaseg.core.intake.texture import FEATURE_COUNT

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parent / "shipped"
WEIGHTS_FILE = "sequence_classifier.safetensors"
DESCRIPTION_FILE = "sequence_classifier.json"

HEAD = "head"  # any sequence, with its skull
OTHER = "other"  # not a brain MRI
CLASSES = (*MriSequence, HEAD, OTHER)

# Natural logarithms of each class's probability. A difference of 2.3 is odds of ten to one.
Evidence: TypeAlias = Mapping[str, float]

POOLING_FLOOR = 1e-3  # under a square root, which lifts rare features such as enhancing vessels
_POINTS_A_PRODUCT = 64  # BLAS runs larger products on threads that then keep the CPU busy


class SequenceClassifier:
    """Two layers on each point's features, their mean over the brain, and two layers on that."""

    def __init__(self, folder: Path) -> None:
        description = json.loads((folder / DESCRIPTION_FILE).read_text(encoding="utf-8"))
        if description["format_version"] != FORMAT_VERSION:
            raise ModelError(
                f"The sequence classifier has format {description['format_version']}, and this "
                f"release reads format {FORMAT_VERSION}."
            )
        self._classes: list[str] = description["classes"]
        self._weights = load_file(folder / WEIGHTS_FILE)

    def __call__(self, features: NDArray[np.float32]) -> Evidence:
        points = features.reshape(-1, _POINTS_A_PRODUCT, FEATURE_COUNT)
        for layer in ("point1", "point2"):
            points = np.maximum(self._layer(layer, points), 0)
        pooled = np.sqrt(points.mean(axis=(0, 1)) + POOLING_FLOOR)
        logits = self._layer("output", np.maximum(self._layer("hidden", pooled), 0))
        return dict(
            zip(self._classes, (logits - np.logaddexp.reduce(logits)).tolist(), strict=True)
        )

    def _layer(self, name: str, inputs: NDArray[np.float32]) -> NDArray[np.float32]:
        return np.asarray(inputs @ self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"])


@cache
def shipped_classifier() -> SequenceClassifier:
    return SequenceClassifier(SHIPPED)


def likeliest_sequence(evidence: Evidence) -> MriSequence:
    return max(MriSequence, key=evidence.__getitem__)
