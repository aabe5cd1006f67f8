"""Bringing a study's brains onto one 1 mm grid in the anchor's world."""

import numpy as np

from gliomaseg.core.anatomy import MriSequence
from gliomaseg.core.errors import InputError
from gliomaseg.core.image import Image, bounding_box
from gliomaseg.core.journal import Journal
from gliomaseg.core.resample import millimetre_grid, resample
from gliomaseg.core.scanner.brain import Brain
from gliomaseg.core.scanner.registration import GOOD_SHARPNESS, Registration, Target, moved
from gliomaseg.core.study import Scan, Study, anchor_of
from gliomaseg.core.threads import in_threads

LEAST_SHARPNESS = 1.7
_STILL_MM = _STILL_DEGREES = 0.3  # below what registration can resolve, so the header is kept


def align(
    scans: dict[MriSequence, Scan], brains: dict[MriSequence, Brain], journal: Journal
) -> Study:
    anchor = anchor_of(scans)
    others = [sequence for sequence in scans if sequence != anchor]
    results = in_threads(Target(brains[anchor]).register, [brains[s] for s in others])
    motions = {}
    for sequence, result in zip(others, results, strict=True):
        _judge(result, scans[sequence].source, scans[anchor].source, journal)
        if result.shift_mm < _STILL_MM and result.degrees < _STILL_DEGREES:
            action = (
                f"Found the {sequence.display_name} already aligned to the {anchor.display_name}"
            )
        else:
            motions[sequence] = result.motion
            action = (
                f"Aligned the {sequence.display_name} to the {anchor.display_name} by "
                f"{result.degrees:.1f}° and {result.shift_mm:.1f} mm"
            )
        journal.steps.append(f"{action}, with a registration quality of {result.sharpness:.1f}.")

    grid = millimetre_grid(brains[anchor].voxels.grid)
    mask = brains[anchor].mask_on(grid)
    box = bounding_box(mask, margin=2)
    assert box is not None
    grid, mask = grid.crop(box), mask[box]
    images = {}
    for sequence, brain in brains.items():
        placed = moved(brain.voxels, motions.get(sequence, np.eye(4)))
        images[sequence] = Image(np.where(mask, resample(placed, grid).array, 0), grid)
    journal.steps.append(
        f"Resampled the brain to 1 mm, within the {anchor.display_name}'s outline."
    )
    return Study(scans, images, {s: moved(scans[s].image, motion) for s, motion in motions.items()})


def _judge(result: Registration, source: str, anchor_source: str, journal: Journal) -> None:
    if result.sharpness < LEAST_SHARPNESS:
        raise InputError(
            f"{source} could not be aligned to {anchor_source} (quality {result.sharpness:.2f}, "
            f"where {LEAST_SHARPNESS} is needed): it may be mirrored, badly blurred or another "
            "patient's."
        )
    if result.sharpness < GOOD_SHARPNESS:
        journal.warnings.append(
            f"{source} matches {anchor_source} only weakly (quality {result.sharpness:.2f}); "
            "check their alignment."
        )
