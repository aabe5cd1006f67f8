"""From a job's files to a study whose sequences are known, stripped and aligned."""

from itertools import combinations

import numpy as np

from gliomaseg.core.anatomy import MriSequence
from gliomaseg.core.errors import InputError
from gliomaseg.core.foreground import foreground
from gliomaseg.core.image import Image
from gliomaseg.core.job import Job, Stage
from gliomaseg.core.journal import Journal
from gliomaseg.core.named_scans import read_named_scans
from gliomaseg.core.study import Study, anchor_of

_LARGEST_BRAIN_ML = 2400


def take_in(job: Job, journal: Journal) -> Study:
    with journal.stage(Stage.READING):
        scans = read_named_scans(job)
    if MriSequence.T2 not in scans and MriSequence.FLAIR not in scans:
        raise InputError("The study has neither a T2 nor a FLAIR, and one of them is needed.")
    anchor = scans[anchor_of(scans)]
    brains: dict[MriSequence, Image] = {}
    for sequence, scan in scans.items():
        brains[sequence] = brain = scan.image.oriented_like(anchor.image.grid.affine)
        if not brain.grid.matches(anchor.image.grid):
            raise InputError(f"{scan.source} and {anchor.source} are on different grids.")
        millilitres = foreground(brain.array[::4, ::4, ::4]).sum() * 0.064 * brain.grid.voxel_mm3
        if millilitres == 0:
            raise InputError(f"{scan.source} is blank.")
        if millilitres > _LARGEST_BRAIN_ML:
            raise InputError(f"{scan.source} shows a head with its skull.")
    for first, second in combinations(brains, 2):
        if np.array_equal(brains[first].array[::4, ::4, ::4], brains[second].array[::4, ::4, ::4]):
            raise InputError(f"{scans[first].source} and {scans[second].source} are one image.")
    return Study(scans, brains)
