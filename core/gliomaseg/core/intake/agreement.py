"""How well two images on one grid show the same anatomy, from sparse samples."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from gliomaseg.core.image import Image, foreground, sparse

_BINS = 12  # of equal population, numbered from one; zero is the outline and all outside it
_ALIGNED_OVERLAP = 0.975  # a shift of 3 mm leaves 0.967
_ALIGNED_QUALITY = 1.4
_LEAST_OVERLAP = 500  # points, or about 60 ml


class DetailSample:
    """An image's fine detail at sparse points, made once to be compared with several others.

    Any two brains share an outline and broad shading, so both are left out.
    """

    def __init__(self, image: Image) -> None:
        sample = sparse(image).array
        padded = np.zeros(np.add(sample.shape, 2), bool)  # a rim, so that any shift stays inside
        values = np.zeros(padded.shape, np.float32)
        values[1:-1, 1:-1, 1:-1], padded[1:-1, 1:-1, 1:-1] = sample, foreground(sample)
        self.inside, values = padded.ravel(), values.ravel()
        self.shifts = [sign * stride for stride in padded.strides for sign in (-1, 1)]
        interior = reduce(np.logical_and, (np.roll(self.inside, by) for by in (0, *self.shifts)))
        self.points = np.flatnonzero(interior)

        around = sum(values[self.points + by] for by in self.shifts) / len(self.shifts)
        self.detail = np.zeros(len(values), np.float32)
        self.detail[self.points] = detail = values[self.points] - around
        self.levels = np.zeros(len(values), np.uint8)
        ranks = np.arange(len(detail))
        self.levels[self.points[np.argsort(detail)]] = 1 + ranks * _BINS // max(len(detail), 1)


@dataclass(frozen=True)
class Agreement:
    fixed: DetailSample
    moving: DetailSample

    def overlap(self) -> float:
        """The share of the smaller foreground that lies inside the other."""
        first, second = self.fixed.inside, self.moving.inside
        smaller = min(int(np.count_nonzero(first)), int(np.count_nonzero(second)))
        return int(np.count_nonzero(first & second)) / max(smaller, 1)

    def correlation(self) -> float:
        points = self._shared_points()
        first, second = (s.detail[points].astype(np.float64) for s in (self.fixed, self.moving))
        spread = np.sqrt(np.square(first).sum() * np.square(second).sum())
        return float((first * second).sum() / (spread or 1))

    def registration_quality(self) -> float:
        """Mutual information over its mean with one image shifted 5 mm each way.

        About 1 for misplaced images or two patients, and 3 for one patient's aligned sequences.
        """
        points = self._shared_points()
        rows = self.fixed.levels[points].astype(np.intp) * (_BINS + 1)
        here, *shifted = (
            _information(rows + self.moving.levels[points + by]) for by in (0, *self.moving.shifts)
        )
        return here / (float(np.mean(shifted)) or 1)

    def _shared_points(self) -> NDArray[np.intp]:
        points = self.fixed.points[self.moving.levels[self.fixed.points] > 0]
        return points if len(points) >= _LEAST_OVERLAP else points[:0]


def all_aligned(details: Sequence[DetailSample]) -> bool:
    """Whether each is tied to the first by a chain of pairs that agree in outline and detail."""
    linked, loose = [details[0]], list(details[1:])
    for fixed in linked:
        for moving in list(loose):
            pair = Agreement(fixed, moving)
            if pair.overlap() > _ALIGNED_OVERLAP and pair.registration_quality() > _ALIGNED_QUALITY:
                linked.append(moving)
                loose.remove(moving)
    return not loose


def _information(cells: NDArray[np.intp]) -> float:
    """Mutual information in nats."""
    counts = np.bincount(cells, minlength=(_BINS + 1) ** 2).reshape(_BINS + 1, -1)[1:, 1:]
    joint = counts / (counts.sum() or 1)
    independent = np.outer(joint.sum(axis=1), joint.sum(axis=0))
    seen = joint > 0
    return float((joint[seen] * np.log(joint[seen] / independent[seen])).sum())
