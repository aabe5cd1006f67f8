"""Comparing a study with the patient's earlier ones in an archive."""

import tempfile
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from pydicom import Dataset

from gliomaseg.client import Client, Result, VisitFacts
from gliomaseg.contract import SEGMENTATION, InvalidInput, OnProgress, Output
from gliomaseg.contract.errors import NotBrainMri, as_known
from gliomaseg.core.read.dicom.circumstances import day_in
from gliomaseg.core.read.dicom.instance import Instance
from gliomaseg.core.write.dicom.elements import encode
from gliomaseg.core.write.dicom.notice import make_notice
from gliomaseg.core.write.dicom.pdf import make_timeline_pdf
from gliomaseg.server.gateway.archives import Archive
from gliomaseg.server.gateway.rules import readable

MAX_PRIORS = 10
_BASELINE = (
    "The baseline is the earliest study shown, which may not be the one that RANO would take. "
    "Earlier studies were segmented anew, without any corrections."
)


def comparison(
    archive: Archive,
    client: Client,
    images: Sequence[Path],
    result: Result,
    scratch: Path,
    on_progress: OnProgress,
) -> list[bytes]:
    """The timeline as a DICOM object, or a notice of why there is none. Nothing without a prior."""
    source = next(readable(images))
    try:
        found = _timeline(archive, client, source, result, scratch, on_progress)
    except Exception as error:  # the study's own results must not wait for the archive
        on_progress("comparing")  # raises if the gateway is stopping
        known = as_known(error)
        found = make_notice(source, known.code, str(known), lacking="comparison")
    return [encode(found)] if found else []


def _timeline(
    archive: Archive,
    client: Client,
    source: Instance,
    result: Result,
    scratch: Path,
    on_progress: OnProgress,
) -> Dataset | None:
    priors = _priors(archive, source.top_level())
    notes = [_BASELINE]
    if older := len(priors[:-MAX_PRIORS]):
        notes.append(f"{older} older studies were left out, and may hold the nadir.")
    visits: dict[str, tuple[Result, VisitFacts]] = {}
    refusal = None
    for day, uid in priors[-MAX_PRIORS:]:
        with tempfile.TemporaryDirectory(dir=scratch) as folder:
            archive.fetch(uid, Path(folder))
            try:
                earlier = client.segment(folder, on_progress=on_progress)
                visits[uid] = earlier, VisitFacts("Earlier study", day.isoformat())
            except InvalidInput as error:
                notes.append(f"The study of {day} was left out: {error}")
                refusal = refusal if error.code == NotBrainMri.code else InvalidInput(notes[-1])
    if not visits:
        if refusal:
            raise refusal
        return None
    course = [*visits.values(), (result, VisitFacts("This study"))]
    pdf = client.timeline(course, outputs=[Output.PDF], notes=notes).files["timeline.pdf"]
    masks = [one.report["mask_digests"][SEGMENTATION] for one, _ in course]
    return make_timeline_pdf(source, pdf, [*visits, *masks])


def _priors(archive: Archive, header: Dataset) -> list[tuple[date, str]]:
    """By ID, never by name; oldest first. A birth date or issuer that differs rules one out."""
    patient_id, today = header.get("PatientID"), day_in(header, "StudyDate")
    if not (patient_id and today):
        return []

    def is_same(study: Dataset) -> bool:
        pairs = ((study.get(k), header.get(k)) for k in ("IssuerOfPatientID", "PatientBirthDate"))
        return study.get("PatientID") == patient_id and all(a == b for a, b in pairs if a and b)

    return sorted(
        (day, str(study.StudyInstanceUID))
        for study in archive.studies_of(patient_id)
        if is_same(study) and (day := day_in(study, "StudyDate")) and day < today
    )
