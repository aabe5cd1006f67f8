"""From a gesture to the voxels that it may change, and the strength at which each does."""

import numpy as np
from nibabel.affines import from_matvec
from scipy import ndimage

from gliomaseg.contract import InvalidInput, MriSequence, Region
from gliomaseg.contract.gesture import NEVER, STRONGEST, Gesture, Paint, Point3, Tool
from gliomaseg.core.correct.guide import Guide
from gliomaseg.core.correct.reach import SHOWN_BY, Field, Voxel, reach_strengths
from gliomaseg.core.image import Grid, Image, Mask, Volume, resample

# By label: in how many of the nested regions it lies, or 4 for the cavity.
_DEPTHS = np.argsort([paint.label for paint in Paint]).astype(np.uint8)
_CAVITY = list(Paint).index(Paint.CAVITY)
_NO_OPINION = 2.0  # the logit that stands in where the model knows nothing of the tissue
_WIDEST_MM = 300
_BALL_MM = 20  # what a threshold looks at, where there is no region around the point
_NEVER = np.float32(2)


def propose(guide: Guide, labels: Image, gesture: Gesture) -> Image:
    """On the grid of `labels`: from 0 to `STRONGEST` for each voxel that may change, else `NEVER`.

    Raises:
        InvalidInput: The gesture lies outside the mask, or its tool has nothing to go by.
    """
    voxels, held = labels.grid.voxels_at(np.array(gesture.points))
    if not held[0]:
        raise InvalidInput("The gesture begins outside the image.")
    depths, target = _DEPTHS[labels.array], list(Paint).index(gesture.tissue)
    pressed = int(depths[*voxels[0]])
    if gesture.tool is Tool.INTERPOLATE:
        from gliomaseg.core.correct.classical import between_slices  # loads SimpleITK

        changeable = _changeable(depths, 0, target)
        drawn = Image(~changeable & (depths > 0), labels.grid)
        strengths = np.where(between_slices(drawn, voxels[held], gesture.axis), 0, _NEVER)
    else:
        guide = guide.around(_surroundings(gesture))
        seeds, held = guide.grid.voxels_at(np.array(gesture.points[:1]))
        if not held[0] or min(guide.grid.shape) < 4 or not guide.brain.any():
            raise InvalidInput("The gesture begins outside the brain.")
        if gesture.tool is Tool.WATERSHED and target:
            pressed = 0
        elif pressed == target:  # more of the same
            pressed = {0: 1, _CAVITY: 0}.get(target, target - 1)
        changeable = _changeable(depths, pressed, target)
        around = resample(Image(depths, labels.grid), guide.grid, nearest=True).array
        own = _strengths(guide, around, tuple(seeds[0]), pressed, gesture)
        # As a surplus, since resampling gives zero beyond the guide.
        surplus = np.maximum(_NEVER - own, 0) * guide.brain
        strengths = _NEVER - resample(Image(surplus, guide.grid), labels.grid).array
    levels = np.where(changeable & (strengths <= 1), strengths * STRONGEST, NEVER)
    return Image(levels.astype(np.uint8), labels.grid)


def _changeable(depths: Volume, pressed: int, target: int) -> Mask:
    """The tissue that was pressed on, and those between it and the target."""
    if _CAVITY in (pressed, target):
        return np.asarray(depths == pressed if pressed == _CAVITY else depths != _CAVITY)
    if pressed < target:
        return np.asarray((depths >= pressed) & (depths < target))
    return np.asarray((depths > target) & (depths <= pressed))


def _surroundings(gesture: Gesture) -> Grid:
    points = np.array(gesture.points if gesture.tool is Tool.WATERSHED else gesture.points[:1])
    radius = gesture.tool.radius_mm
    sides = np.minimum(np.ptp(points, axis=0) + 2 * radius + 1, _WIDEST_MM).astype(int)
    return Grid(tuple(sides.tolist()), from_matvec(np.eye(3), points.min(axis=0) - radius))


def _strengths(guide: Guide, depths: Volume, seed: Voxel, pressed: int, gesture: Gesture) -> Field:
    target = list(Paint).index(gesture.tissue)
    near = _ball(guide.grid, seed, gesture.tool.radius_mm)
    if gesture.tool is Tool.REACH:
        return np.where(
            near, reach_strengths(guide, seed, *_opinion(guide, pressed, target)), _NEVER
        )
    from gliomaseg.core.correct import classical  # loads SimpleITK

    sequence = gesture.sequence or _clearest(guide, gesture.tissue)
    if not guide.has(sequence):
        raise InvalidInput(f"The study has no {sequence.display_name} here.")
    scores = guide.scores(sequence)
    if gesture.tool is Tool.GROW:
        return np.where(near, classical.growth_strengths(scores, seed), _NEVER)
    if gesture.tool is Tool.WATERSHED:
        inside, outside = (_marked(guide.grid, some) for some in (gesture.points, gesture.outside))
        outside |= ~guide.brain | (
            ndimage.distance_transform_edt(~inside) >= gesture.tool.radius_mm
        )
        return np.where(classical.watershed(scores, inside, outside), np.float32(0), _NEVER)
    # Tumour is bright on T2 and FLAIR, and on T1 only where it enhances.
    on_t1 = sequence in (MriSequence.T1, MriSequence.T1C)
    is_bright = gesture.tissue is Paint.ENHANCING if on_t1 else target > 0
    if gesture.tissue is Paint.CAVITY:
        is_bright = sequence is MriSequence.T2
    region = _region_around(depths, seed, min(pressed, 2), guide.grid) & near
    return classical.threshold_strengths(scores if is_bright else -scores, region)


def _opinion(guide: Guide, pressed: int, target: int) -> tuple[Field, list[MriSequence]]:
    """The model's logit against the change, and the sequences that show it."""
    if _CAVITY in (pressed, target):
        return np.full(guide.grid.shape, _NO_OPINION, np.float32, order="F"), list(MriSequence)
    crossed = list(Region)[min(pressed, target) : max(pressed, target)]
    resistance = -guide.logits(crossed[-1]) if pressed < target else guide.logits(crossed[0])
    return resistance, sorted({sequence for region in crossed for sequence in SHOWN_BY[region]})


def _clearest(guide: Guide, tissue: Paint) -> MriSequence:
    order = [MriSequence.FLAIR, MriSequence.T2, MriSequence.T1C, MriSequence.T1]
    first = [] if tissue in (Paint.HEALTHY, Paint.OEDEMA) else [MriSequence.T1C]
    return next(filter(guide.has, first + order))


def _region_around(depths: Volume, seed: Voxel, depth: int, grid: Grid) -> Mask:
    """The piece of the core or whole tumour that holds the seed; outside them, a ball."""
    pieces, _ = ndimage.label((depths >= max(depth, 1)) & (depths != _CAVITY))
    return pieces == pieces[seed] if depth and pieces[seed] else _ball(grid, seed, _BALL_MM)


def _ball(grid: Grid, centre: Voxel, radius_mm: float) -> Mask:
    squares = (
        (np.arange(n, dtype=np.int32) - i) ** 2 for n, i in zip(grid.shape, centre, strict=True)
    )
    k, j, i = np.ix_(*list(squares)[::-1])
    return np.asarray(i <= radius_mm**2 - j - k).T


def _marked(grid: Grid, points: tuple[Point3, ...]) -> Mask:
    voxels, held = grid.voxels_at(np.reshape(points, (-1, 3)))
    mask = np.zeros(grid.shape, bool)
    mask[*voxels[held].T] = True
    return np.asarray(ndimage.maximum_filter(mask, 3))  # a scribble is a few millimetres wide
