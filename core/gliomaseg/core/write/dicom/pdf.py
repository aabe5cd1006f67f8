"""The report as an Encapsulated PDF (PS3.3 A.45.1)."""

from collections.abc import Sequence

from pydicom.dataset import Dataset
from pydicom.sr.codedict import codes
from pydicom.uid import EncapsulatedPDFStorage

from gliomaseg.core.read.dicom.instance import Instance
from gliomaseg.core.write.dicom.derivation import Derivation
from gliomaseg.core.write.dicom.elements import coded, item
from gliomaseg.core.write.dicom.identity import own_series
from gliomaseg.core.write.document import as_pdf
from gliomaseg.core.write.report import study_report

SERIES_NUMBER, TIMELINE_SERIES = 9005, 9008


def make_pdf(derivation: Derivation) -> Dataset:
    pdf = as_pdf(study_report(derivation.findings, derivation.series.identifiers))
    return _with_pdf(
        derivation.new_instance(EncapsulatedPDFStorage, "DOC", "PDF", SERIES_NUMBER), pdf
    )


def make_timeline_pdf(source: Instance, pdf: bytes, facts: Sequence[str]) -> Dataset:
    """For the study of `source`. The same `facts` give the same UIDs."""
    title = "gliomaseg timeline (research only)"
    return _with_pdf(
        own_series(source, EncapsulatedPDFStorage, "DOC", TIMELINE_SERIES, title, facts), pdf
    )


def _with_pdf(dataset: Dataset, pdf: bytes) -> Dataset:
    dataset.update(
        item(
            ConversionType="WSD",
            AcquisitionDateTime="",
            BurnedInAnnotation="YES",  # it names the patient
            DocumentTitle=dataset.SeriesDescription,
            ConceptNameCodeSequence=coded(codes.LN.DiagnosticImagingReport),
            VerificationFlag="UNVERIFIED",
            MIMETypeOfEncapsulatedDocument="application/pdf",
            EncapsulatedDocument=pdf + b"\0" * (len(pdf) % 2),
            EncapsulatedDocumentLength=len(pdf),
        )
    )
    return dataset
