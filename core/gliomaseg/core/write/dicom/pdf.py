"""The report as an Encapsulated PDF (PS3.3 A.45.1)."""

from pydicom.dataset import Dataset
from pydicom.sr.codedict import codes
from pydicom.uid import EncapsulatedPDFStorage

from gliomaseg.core.write.dicom.derivation import Derivation
from gliomaseg.core.write.dicom.elements import coded, item
from gliomaseg.core.write.document import as_pdf
from gliomaseg.core.write.report import study_report

SERIES_NUMBER = 9005


def make_pdf(derivation: Derivation) -> Dataset:
    pdf = as_pdf(study_report(derivation.findings, derivation.series.identifiers))
    dataset = derivation.new_instance(EncapsulatedPDFStorage, "DOC", "PDF", SERIES_NUMBER)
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
