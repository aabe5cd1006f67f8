"""The gesture that spreads from a point, along the image's edges and the model's doubt."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from gliomaseg.contract import MriSequence, Region
from gliomaseg.core.correct.guide import Guide
from gliomaseg.core.image import Mask

Field = NDArray[np.float32]
Voxel = tuple[int, ...]

SHOWN_BY = {
    Region.WHOLE_TUMOUR: (MriSequence.T2, MriSequence.FLAIR),
    Region.TUMOUR_CORE: (MriSequence.T1C, MriSequence.T2, MriSequence.FLAIR),
    Region.ENHANCING_TUMOUR: (MriSequence.T1C,),
}
# What a unit of unlikeness to the point costs: for each millimetre on the way, and on arrival.
_ON_THE_WAY, _ON_ARRIVAL = 4.0, 6.0
_PUSH = 4.0  # at the point, beyond the logit that resists there
_LEAST_RESISTANCE = 0.3
_REACHES_MM = (1.5, 150.0)  # at no strength, and at full


def reach_strengths(
    guide: Guide, seed: Voxel, resistance: Field, sequences: Sequence[MriSequence]
) -> Field:
    """From 0 to 1, and more where a voxel never changes.

    The push fades as exp(-cost / reach), and a voxel changes where it exceeds the resistance.

    Args:
        resistance: The model's logit against the change.
    """
    unlikeness = _unlikeness(guide, seed, sequences)
    cost = _geodesic(unlikeness, seed, guide.brain)
    cost += _ON_ARRIVAL * unlikeness
    # Where the model itself favours the change, the resistance fades but stays above zero.
    softened = np.hypot(resistance, 2 * _LEAST_RESISTANCE)
    softened += resistance
    margin = np.log(2 * (max(resistance[seed], 0) + _PUSH) / softened).clip(min=1e-3)
    shortest, longest = _REACHES_MM
    reach = np.maximum(cost / margin, shortest)
    return np.asarray(np.log(reach / shortest) / np.float32(np.log(longest / shortest)))


def _unlikeness(guide: Guide, seed: Voxel, sequences: Sequence[MriSequence]) -> Field:
    """The mean squared difference in z-score from the voxels at the seed."""
    present = [one for one in sequences if guide.has(one)] or list(filter(guide.has, MriSequence))
    near = tuple(slice(max(index - 1, 0), index + 2) for index in seed)
    total = np.zeros(guide.grid.shape, np.float32, order="F")
    for sequence in present:
        scores = guide.scores(sequence)
        scores -= np.median(scores[near])
        total += np.square(scores, out=scores)
    return total / np.float32(len(present))


def _geodesic(unlikeness: Field, seed: Voxel, brain: Mask) -> Field:
    """Millimetres from the seed, lengthened by what lies between. Paths run on a 2 mm lattice."""
    from scipy import sparse  # slow to import
    from scipy.sparse.csgraph import dijkstra

    lattice = tuple(slice(index % 2, None, 2) for index in seed)
    toll = _ON_THE_WAY * np.ascontiguousarray(unlikeness[lattice]) + 1
    toll[~brain[lattice]] = 100
    start = tuple(index // 2 for index in seed)
    bands, offsets = [], []
    for axis, stride in enumerate(np.array(toll.strides) // toll.itemsize):
        steps = toll + np.roll(toll, -1, axis)
        np.moveaxis(steps, axis, 0)[-1] = 0  # no edge leads off the lattice
        if toll.shape[axis] > 1:
            bands.append(steps.ravel()[:-stride])
            offsets.append(stride)
    graph = sparse.diags_array(bands, offsets=offsets, shape=(toll.size,) * 2, format="csr")
    paths = dijkstra(graph, directed=False, indices=np.ravel_multi_index(start, toll.shape))
    # Lattice paths run along the axes, which would draw diamonds; so only their tolls are kept.
    apart = np.ix_(
        *(2.0 * np.abs(np.arange(n) - i) for n, i in zip(toll.shape, start, strict=True))
    )
    cost = paths.reshape(toll.shape) - sum(apart) + np.sqrt(sum(side**2 for side in apart))
    fine = cost.astype(np.float32).T
    for axis, (size, index) in enumerate(zip(unlikeness.shape[::-1], seed[::-1], strict=True)):
        below = (np.arange(size) - index % 2) // 2
        ends = (below, below + (np.arange(size) - index) % 2)
        fine = sum(fine.take(end, axis, mode="clip") for end in ends) / np.float32(2)
    return np.asarray(fine.T)
