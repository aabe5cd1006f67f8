"""Finding the brain, its pose and its sequence in one scan, with small networks.

The first sees the whole head coarsely, in any pose. The second sees it upright and twice as fine.
The third tells the sequence from eight fine sections. The fourth traces the midline.
"""

import json
import threading
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

import numpy as np
from nibabel.affines import from_matvec
from numpy.typing import NDArray

from gliomaseg.contract.errors import ModelError
from gliomaseg.core.image import Affine, Grid, Image, Volume, bounding_box, resample
from gliomaseg.core.image.geometry import Points, background, largest_piece, turn_degrees
from gliomaseg.core.model.folder import SHIPPED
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
    normalised,
    section_channels,
)
from gliomaseg.core.model.logits import calibrated, unfold_subvoxels
from gliomaseg.core.model.runtimes import OpenVinoRuntime

FORMAT_VERSION = 1
HEADS = SHIPPED / "heads"
DESCRIPTION = "heads.json"

# Natural logarithms of each class's probability. A difference of 2.3 is odds of ten to one.
Evidence: TypeAlias = Mapping[str, float]

_CLEAR_LOG_ODDS = 6.0
_LEAST_ML = 100
_MOST_LOOKS = 4
_SETTLED_DEGREES, _SETTLED_MM = 25, 35
_CREASE_MM = 12  # nearer the midline, the unsigned coordinate is blurred

_one_at_a_time = threading.Lock()


@dataclass(frozen=True, eq=False)
class Sighting:
    probability: Image  # of being brain, on part of the view's grid
    millilitres: float
    to_standard: Affine  # from the scan's world
    pose: Affine  # the rigid map from standard space into the scan's world that fits best
    misfit_mm: float  # between the network's coordinates and `to_standard`


def locate(image: Image, centre: NDArray[np.float64]) -> Sighting | None:
    """A brain near `centre`, in any pose. One that is turned is looked at again, upright."""
    pose, best = np.asarray(from_matvec(np.eye(3), centre)), None
    for _ in range(_MOST_LOOKS):
        if not (found := look(OVERVIEW, image, pose)):
            break
        best = found if not best or found.misfit_mm < 1.2 * best.misfit_mm else best
        change = np.linalg.inv(pose) @ found.pose
        if turn_degrees(change) < _SETTLED_DEGREES and np.linalg.norm(change[:3, 3]) < _SETTLED_MM:
            break
        pose = found.pose
    return best


def look(view: View, image: Image, pose: Affine) -> Sighting | None:
    """What one network makes of the scan around `pose`. None if it finds next to no brain."""
    grid = view.grid(pose)
    outputs = _run(view, normalised(_sampled(image, grid, view.nearest))[None])
    probability = calibrated(unfold_subvoxels(outputs[BRAIN])[0], temperature=1)
    brain = largest_piece(probability > 0.5)
    millilitres = np.count_nonzero(brain) * grid.voxel_mm3 / 1000
    # The other outputs are at half the resolution.
    cells = np.nonzero(brain[::2, ::2, ::2] & brain[1::2, 1::2, 1::2])
    if len(cells[0]) * 8 * grid.voxel_mm3 < 1000 * _LEAST_ML:
        return None
    points = (2 * np.transpose(cells) + 0.5) @ grid.affine[:3, :3].T + grid.affine[:3, 3]
    confined = np.where(brain == (probability > 0.5), probability, np.float32(0))
    return Sighting(
        Image(confined, grid).crop(bounding_box(brain, margin=2) or ()),
        millilitres,
        *fit_space(points, PLACE_UNIT_MM * np.moveaxis(outputs[PLACE], 0, -1)[cells].astype(float)),
    )


def sequence_evidence(image: Image, pose: Affine, probability: Image | None) -> Evidence:
    """`probability` is of being brain, and None for a stripped scan."""
    # Unless the first sections are clear, those between them get a say, mirrored.
    between = from_matvec(np.diag([-1, 1, 1]), (0, 0, SECTIONS.spacing_mm[2] / 2))
    opinions = []
    for grid in (SECTIONS.grid(pose), SECTIONS.grid(pose @ between)):
        samples = _sampled(image, grid, SECTIONS.nearest)
        brain = resample(probability, grid).array > 0.5 if probability else samples != 0
        opinions.append(_run(SECTIONS, section_channels(normalised(samples), brain)))
        if np.ptp(np.sort(opinions[0])[-2:]) > _CLEAR_LOG_ODDS:
            break
    logits = np.mean(opinions, axis=0)
    return dict(zip(CLASSES, (logits - np.logaddexp.reduce(logits)).tolist(), strict=True))


def midline_logits(brain: Image, pose: Affine) -> NDArray[np.float32]:
    """On `MIDLINE`'s grid. Each row across the head has the highest where the midline cuts it."""
    slab = normalised(_sampled(brain, MIDLINE.grid(pose), MIDLINE.nearest))
    return np.asarray(unfold_subvoxels(_run(MIDLINE, slab[None]))[0])


def fit_space(points: Points, places: Points) -> tuple[Affine, Affine, float]:
    """`to_standard`, `pose` and `misfit_mm`, from standard coordinates whose x has no sign."""
    rows = np.column_stack([points, np.ones(len(points))])

    def solved(chosen: NDArray[np.bool_], targets: Points) -> NDArray[np.float64]:
        own = rows[chosen]
        return np.asarray(np.linalg.pinv(own.T @ own) @ (own.T @ targets[chosen])).T

    across = np.abs(places[:, 0])
    _, forward, upward = solved(np.ones(len(points), bool), places)
    rightward = points @ np.cross(forward[:3], upward[:3])
    rightward -= np.average(rightward, weights=np.exp((across.min() - across) / 4))
    signed = places.copy()
    for _ in range(3):
        signed[:, 0] = across * np.sign(rightward)
        right = solved(across >= min(_CREASE_MM, np.median(across)), signed)[0]
        rightward = rows @ right
    to_standard = np.array([right, forward, upward, [0, 0, 0, 1]])
    misfit = np.sqrt(np.square(rows @ to_standard[:3].T - signed).sum(axis=1).mean())

    left, _, turn = np.linalg.svd((points - points.mean(axis=0)).T @ signed)
    left[:, 2] *= np.linalg.det(left @ turn)
    rotation = left @ turn
    pose = from_matvec(rotation, points.mean(axis=0) - rotation @ signed.mean(axis=0))
    return to_standard, np.asarray(pose), float(misfit)


def warm_up() -> None:
    for view, channels in ((OVERVIEW, 1), (UPRIGHT, 1), (SECTIONS, 2), (MIDLINE, 1)):
        _run(view, np.zeros((channels, *view.shape), np.float32))


def _run(view: View, channels: NDArray[np.float32]) -> NDArray[np.float32]:
    with _one_at_a_time:
        return _runtime(view)(channels).copy()


def _sampled(image: Image, grid: Grid, nearest: bool) -> Volume:
    """With the background at zero, as padding can lie far below the air."""
    outside = background(image.array)
    if not nearest:
        part = image.crop(image.grid.box_around(grid.grown(grid.spacing[0])))
        if outside:
            part = Image(np.where(part.array == outside, 0, part.array), part.grid)
        return resample(part, grid).array
    into = (np.linalg.inv(image.grid.affine) @ grid.affine).astype(np.float32)
    i, j, k = np.ix_(*(np.arange(size, dtype=np.float32) for size in grid.shape))
    indices, shown = [], np.ones(grid.shape, bool)
    for (a, b, c, start), size in zip(into, image.grid.shape, strict=False):
        exact = np.rint((a * i + b * j + start) + c * k)
        within = exact.clip(0, size - 1)
        shown &= within == exact
        indices.append(within.astype(np.intp))
    samples = image.array[*indices]
    return np.where(shown & (samples != outside), samples, 0)


@cache
def _runtime(view: View) -> OpenVinoRuntime:
    version = json.loads((HEADS / DESCRIPTION).read_bytes())["format_version"]
    if version != FORMAT_VERSION:
        raise ModelError(f"{HEADS} has format {version}, and this release reads {FORMAT_VERSION}.")
    graph, weights = ((HEADS / f"{view.name}.{kind}").read_bytes() for kind in ("xml", "bin"))
    return OpenVinoRuntime(graph, weights, "int8")
