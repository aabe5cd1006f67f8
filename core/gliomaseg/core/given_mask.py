"""A mask that the user gives, and how much of the model's doubt still holds for it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from gliomaseg.contract import (
    DATASET_JSON,
    FlagCode,
    Job,
    MriSequence,
    NoteCode,
    Output,
    Region,
    SourceFile,
    Tissue,
    stem,
)
from gliomaseg.contract.errors import BadLabels, MissingSequence
from gliomaseg.contract.names import description_name
from gliomaseg.contract.report import MASK_FLAGS, remark
from gliomaseg.core.image import Grid, Segmentation, Study, moved, resample
from gliomaseg.core.journal import Journal
from gliomaseg.core.label_contrast import brightness_of, contradiction, is_supported
from gliomaseg.core.model import Prediction, Predictor
from gliomaseg.core.read import LabelMap, find_description, read_label_map, sequence_named

_LOST_SHARE, _LOST_MM3 = 0.1, 500  # more than nearest voxels lose on their own
_MAPS = {Output.PROBABILITIES, Output.UNCERTAINTY, Output.GUIDE}
_LIGHTLY_EDITED = 0.05  # of the tumour's voxels; a mask drawn afresh differs in far more


def label_map_of(file: SourceFile, job: Job, grids: Sequence[tuple[str, Grid]] = ()) -> LabelMap:
    """One of the job's label maps, with the `dataset.json` that describes it."""
    description = next((f for f in job.files if f.name == description_name(file.name)), None)
    # A study's description covers its references, not a mask that may be a copy of ours.
    if file is job.reference or not (job.reference or has_scans(job)):
        description = description or find_description(job.files)
    return read_label_map(file, job.labels, description, grids)


def read_mask(file: SourceFile, job: Job, study: Study, journal: Journal) -> Segmentation:
    """One of the job's label maps, on the grid of the study's masks.

    Where its name and values leave several readings, the T1c may decide.
    """
    anchor = study.scans[study.anchor]
    scans = (anchor, *study.scans.values())
    grids = [(scan.series.uid if scan.series else "", scan.image.grid) for scan in scans]
    stored = _on_anchor(label_map_of(file, job, grids), study, journal)
    brightness = {} if stored.is_ours else brightness_of(stored.values, study)
    supported = [reading for reading in stored.readings if is_supported(reading, brightness)]
    convention = supported[0] if len(supported) == 1 else None
    mask = stored.segmentation(convention)
    by_scan = ", as the T1c suggests" if len(stored.readings) > 1 else ""
    journal.steps.append(f"Read the labels of {file.name} as {mask.convention}{by_scan}.")
    convention = convention or stored.readings[0]
    doubt = contradiction(convention, brightness)
    if stored.present == {1} and convention.tissues[1] is Tissue.NECROSIS and not stored.is_ours:
        doubt = "all of it is necrosis, but it looks like an outline"
    if doubt:
        message = f"In {file.name}, read as {mask.convention}, {doubt}; check its convention."
        journal.flags.append(remark(FlagCode.LABELS_IN_DOUBT, message))
    return mask


def require_whole_tumour(mask: Segmentation, name: str) -> Segmentation:
    if Region.WHOLE_TUMOUR not in mask.regions:
        raise BadLabels(
            f"{name}, read as {mask.convention}, has only part of the tumour, so it can be a "
            "reference but cannot be measured; the convention outline takes a 0/1 map as all of it."
        )
    return mask


def has_scans(job: Job) -> bool:
    return bool(job.named) or any(not file.name.endswith(DATASET_JSON) for file in job.files)


def _on_anchor(stored: LabelMap, study: Study, journal: Journal) -> LabelMap:
    """A mask that was drawn on another of the study's scans follows that scan's alignment."""
    anchor, sequence = study.scans[study.anchor], _drawn_on(stored, study)
    if sequence is None or (sequence is study.anchor and stored.lies_on(anchor.image.grid)):
        return stored.on(anchor.image.grid, anchor.source)
    scan = study.scans[sequence]
    motion = study.aligned(sequence).grid.affine @ np.linalg.inv(scan.image.grid.affine)
    values = resample(moved(stored.values, motion), anchor.image.grid, nearest=True)
    journal.steps.append(f"Moved {stored.name} with {scan.source} onto the masks' grid.")
    before, after = (
        np.count_nonzero(one.array) * one.grid.voxel_mm3 for one in (stored.values, values)
    )
    if after < before - max(_LOST_SHARE * before, _LOST_MM3):
        message = f"{(before - after) / 1000:.1f} ml of {stored.name} lies outside the masks' grid."
        journal.flags.append(remark(FlagCode.TUMOUR_OUTSIDE_GRID, message))
    return replace(stored, values=values)


def _drawn_on(stored: LabelMap, study: Study) -> MriSequence | None:
    # Of scans that share a grid, a tumour is most often outlined on the FLAIR, then the T2.
    named = None if stored.is_ours else sequence_named(stem(stored.name))
    order = [s for s in (named, study.anchor, *reversed(MriSequence)) if s and s in study.scans]
    series = {s: one for s in order if (one := study.scans[s].series)}
    frames = {s: one.header.get("FrameOfReferenceUID") for s, one in series.items()}
    if stored.frame_of_reference and any(frames.values()):
        referenced = [s for s in series if series[s].uid in stored.series_uids]
        order = [s for s in frames if frames[s] == stored.frame_of_reference]
        if not (referenced or order):
            raise BadLabels(
                f"{stored.name} was drawn in another frame of reference than these scans', and so "
                "on other images."
            )
        on_lattice = [s for s in order if stored.lies_on(study.scans[s].image.grid)]
        return (referenced or on_lattice or order)[0]
    return next((s for s in order if stored.lies_on(study.scans[s].image.grid)), None)


def with_given_mask(job: Job, study: Study, predictor: Predictor, journal: Journal) -> Prediction:
    """The job's mask, with the model's maps and the model's flags that still apply."""
    assert job.mask
    mask = require_whole_tumour(read_mask(job.mask, job, study, journal), job.mask.name)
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
