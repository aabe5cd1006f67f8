"""Bringing a study's brains onto one 1 mm grid in the anchor's world."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from nibabel.affines import apply_affine

from gliomaseg.contract import FlagCode, MriSequence
from gliomaseg.contract.errors import Misaligned
from gliomaseg.contract.report import remark
from gliomaseg.core import in_threads
from gliomaseg.core.image import (
    Affine,
    Grid,
    Image,
    Mask,
    Scan,
    Study,
    bounding_box,
    millimetre_grid,
    moved,
    resample,
)
from gliomaseg.core.image.geometry import Points, turn_degrees
from gliomaseg.core.image.study import anchor_of
from gliomaseg.core.intake.brain import Brain, best_placed
from gliomaseg.core.intake.guards import do_without
from gliomaseg.core.intake.placement import is_square_to
from gliomaseg.core.intake.registration import GOOD_QUALITY, FixedBrain
from gliomaseg.core.journal import Journal

LEAST_QUALITY = 1.6  # two patients reach 1.5
# A head seldom turns further between two series, and a wide search finds chance matches.
_USUAL_DEGREES, _SURE_QUALITY = 20, 3.0
_WORTH_ADDING_MM3 = 5000
_SAMPLE_MARGIN_MM = 8
_MIRROR_GAIN = 1.25
_MIRROR: Affine = np.diag([-1.0, 1, 1, 1])
_STILL_MM = _STILL_DEGREES = 0.3  # below what registration can resolve, so the header is kept


@dataclass(frozen=True)
class _Placement:
    motion: Affine  # into the anchor's world
    quality: float
    partner: MriSequence  # the sequence it was registered to


def align(
    scans: dict[MriSequence, Scan], brains: Mapping[MriSequence, Brain], journal: Journal
) -> Study:
    """Takes out of `scans` what cannot be aligned, if the study can do without it."""
    anchor = anchor_of(scans)
    placements = _place(brains, anchor)
    for sequence, placement in list(placements.items()):
        if fault := _judge(sequence, placement, scans, brains, journal):
            do_without(sequence, fault, scans, journal)
            del placements[sequence]
    into_anchor = {brains[sequence]: placed.motion for sequence, placed in placements.items()}
    surest = best_placed([brains[anchor], *into_anchor])
    motion = into_anchor.get(surest, np.eye(4))
    pose = motion @ surest.sighting.pose
    to_standard = surest.sighting.to_standard @ np.linalg.inv(motion)
    grid, mask = _outline(brains, anchor, placements, pose)

    motions = {}
    for sequence, placement in placements.items():
        degrees, millimetres = _size_of(placement.motion, grid)
        names = f"the {sequence.display_name} to the {anchor.display_name}"
        if millimetres < _STILL_MM and degrees < _STILL_DEGREES:
            action = f"Kept the alignment of {names}"
        else:
            motions[sequence] = placement.motion
            action = f"Aligned {names} by {degrees:.1f}° and {millimetres:.1f} mm"
        if placement.partner != anchor:
            action += f", by way of the {placement.partner.display_name}"
        journal.steps.append(f"{action}, with a registration quality of {placement.quality:.1f}.")

    def stripped(sequence: MriSequence) -> Image:
        placed = moved(brains[sequence].voxels, motions.get(sequence, np.eye(4)))
        return Image(np.where(mask, resample(placed, grid).array, 0), grid)

    images = dict(zip(scans, in_threads(stripped, scans), strict=True))
    journal.steps.append(f"Resampled the brain to 1 mm, with the {anchor.display_name}'s outline.")
    registered = {s: moved(scans[s].image, motion) for s, motion in motions.items()}
    # Even a scan that was left out shows that the files may show a face.
    had_skull = any(brain.had_skull for brain in brains.values())
    return Study(scans, images, registered, had_skull, to_standard=to_standard, pose=pose)


def _outline(
    brains: Mapping[MriSequence, Brain],
    anchor: MriSequence,
    placements: Mapping[MriSequence, _Placement],
    pose: Affine,
) -> tuple[Grid, Mask]:
    """The anchor's brain and, where that scan stops short, what the others show beyond it."""
    edges = brains[anchor].edges
    own = brains[anchor].voxels.grid
    grid = millimetre_grid(own, along=None if is_square_to(own, pose) else pose)

    def beyond(points: Points) -> Mask:
        return np.asarray(np.any([edge.distances(points) > 0 for edge in edges], axis=0))

    further = {}
    for sequence, placement in placements.items() if edges else ():
        sample = moved(brains[sequence].sample, placement.motion)
        points = sample.points()
        if np.count_nonzero(beyond(points)) * sample.grid.voxel_mm3 > _WORTH_ADDING_MM3:
            further[sequence] = placement.motion
            indices, _ = grid.voxels_at(points)
            starts = np.minimum(indices.min(axis=0) - _SAMPLE_MARGIN_MM, 0)
            stops = np.maximum(indices.max(axis=0) + _SAMPLE_MARGIN_MM, grid.shape)
            grid = grid.crop(tuple(map(slice, starts.tolist(), stops.tolist())))
    mask = brains[anchor].mask_on(grid)
    for sequence, motion in further.items():
        own_grid = Grid(grid.shape, np.linalg.inv(motion) @ grid.affine)
        more = brains[sequence].mask_on(own_grid) & ~mask
        mask[more] = beyond(Image(more, grid).points())
    box = bounding_box(mask, margin=2)
    assert box is not None
    return grid.crop(box), mask[box]


def _place(
    brains: Mapping[MriSequence, Brain], anchor: MriSequence
) -> dict[MriSequence, _Placement]:
    """Register each to the anchor or, where their contrasts share too little, to another."""
    others = [sequence for sequence in MriSequence if sequence in brains and sequence != anchor]
    placements = {sequence: _Placement(np.eye(4), -1.0, anchor) for sequence in others}
    untried = {anchor: np.eye(4)}
    tried = set()
    while untried:
        partner, motion = untried.popitem()
        tried.add(partner)
        if weak := [s for s in others if s not in tried and placements[s].quality < GOOD_QUALITY]:
            results = in_threads(FixedBrain(brains[partner]).register, [brains[s] for s in weak])
            for sequence, result in zip(weak, results, strict=True):
                if result.quality > placements[sequence].quality:
                    placement = _Placement(motion @ result.motion, result.quality, partner)
                    placements[sequence] = placement
        untried = {
            sequence: placement.motion
            for sequence, placement in sorted(placements.items(), key=lambda p: p[1].quality)
            if sequence not in tried and placement.quality >= LEAST_QUALITY
        }
    return placements


def _judge(
    sequence: MriSequence,
    placement: _Placement,
    scans: Mapping[MriSequence, Scan],
    brains: Mapping[MriSequence, Brain],
    journal: Journal,
) -> Misaligned | None:
    """Flag a weak match, and give the fault of one that is none. A mirror image is refused."""
    degrees = turn_degrees(placement.motion)
    is_far = degrees > _USUAL_DEGREES
    if placement.quality >= (_SURE_QUALITY if is_far else GOOD_QUALITY):
        return None
    source, partner = scans[sequence].source, scans[placement.partner].source
    # Brains are symmetric enough for a mirror image to pass as a weak match.
    mirrored = FixedBrain(brains[placement.partner]).register(_mirrored(brains[sequence])).quality
    if mirrored > max(_MIRROR_GAIN * placement.quality, LEAST_QUALITY):
        raise Misaligned(
            f"{source} and {partner} are mirror images, so one has left and right exchanged.",
            sequence=sequence,
        )
    if placement.quality < LEAST_QUALITY:
        return Misaligned(
            f"{source} could not be aligned to {partner} (quality {placement.quality:.2f}, where "
            f"{LEAST_QUALITY} is needed): one may be badly blurred or another patient's."
        )
    message = (
        f"{source} matches {partner} only weakly (quality {placement.quality:.2f}, after a turn "
        f"of {degrees:.0f}°); check that they are aligned and of one patient."
    )
    journal.flags.append(remark(FlagCode.WEAK_ALIGNMENT, message, sequence=sequence))
    return None


def _mirrored(brain: Brain) -> Brain:
    return replace(
        brain,
        image=moved(brain.image, _MIRROR),
        sighting=replace(brain.sighting, pose=_MIRROR @ brain.sighting.pose @ _MIRROR),
        region=Grid(brain.region.shape, _MIRROR @ brain.region.affine),
        probability=brain.probability and moved(brain.probability, _MIRROR),
    )


def _size_of(motion: Affine, grid: Grid) -> tuple[float, float]:
    """The turn in degrees, and how far it brought the centre of `grid` in millimetres."""
    centre = grid.corners().mean(axis=0)
    shift = np.linalg.norm(apply_affine(np.linalg.inv(motion), centre) - centre)
    return turn_degrees(motion), float(shift)
