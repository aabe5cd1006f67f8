"""A mask that the user gives, and how much of the model's doubt still holds for it."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from gliomaseg.contract import Job, MriSequence, NoteCode, Output, SourceFile
from gliomaseg.contract.errors import MissingSequence
from gliomaseg.contract.report import MASK_FLAGS, remark
from gliomaseg.core.image import Image, Segmentation, Study, resample
from gliomaseg.core.journal import Journal
from gliomaseg.core.model import Prediction, Predictor
from gliomaseg.core.read import find_description, on_grid, read_segmentation

_MAPS = {Output.PROBABILITIES, Output.UNCERTAINTY}
_LIGHTLY_EDITED = 0.05  # of the tumour's voxels; a mask drawn afresh differs in far more


def read_mask(file: SourceFile, job: Job, study: Study) -> Segmentation:
    """One of the job's label maps, on the grid of the study's masks."""
    # A data set's description covers its references, not a mask that may be a copy of ours.
    description = find_description(job.files) if file is job.reference else None
    mask = read_segmentation(file, job.labels, description)
    return on_anchor(mask, study, file.name)


def on_anchor(mask: Segmentation, study: Study, name: str) -> Segmentation:
    """A mask that was drawn on another of the study's scans follows that scan's alignment."""
    anchor = study.scans[study.anchor]
    # Of scans that share a grid, a tumour is most often outlined on the FLAIR, then the T2.
    for sequence in (study.anchor, *(s for s in reversed(MriSequence) if s in study.scans)):
        grid = study.scans[sequence].image.grid
        if (drawn := mask.labels.oriented_like(grid.affine)).grid.matches(grid):
            placed = Image(drawn.array, study.aligned(sequence).grid)
            mask = replace(mask, labels=resample(placed, anchor.image.grid, nearest=True))
            break
    return on_grid(mask, anchor.image.grid, name, anchor.source)


def with_given_mask(job: Job, study: Study, predictor: Predictor, journal: Journal) -> Prediction:
    """The job's mask, with the model's maps and the model's flags that still apply."""
    assert job.mask
    mask = read_mask(job.mask, job, study)
    if job.accept_mask:
        journal.notes.append(remark(NoteCode.MASK_ACCEPTED, "A person has accepted this mask."))
    aside = Journal(journal.on_progress, seconds=journal.seconds)
    with suppress(*(() if job.outputs & _MAPS else (MissingSequence,))):
        own = predictor.predict(study, aside)
        doubted = not job.accept_mask and _began_as(own.segmentation, mask)
        journal.flags += [f for f in aside.flags if doubted or f["code"] not in MASK_FLAGS]
        return Prediction(mask, own.probabilities)
    return Prediction(mask)


def _began_as(ours: Segmentation, given: Segmentation) -> bool:
    """Some editors drop our header, so the voxels count too."""
    first, second = ours.labels.array, given.labels.array
    changed, marked = np.count_nonzero(first != second), np.count_nonzero(first)
    return given.has_our_header or bool(changed <= _LIGHTLY_EDITED * marked)
