"""DICOM results. Each is a new series of the source study."""

from gliomaseg.core.write.dicom.captures import make_captures
from gliomaseg.core.write.dicom.derivation import Derivation
from gliomaseg.core.write.dicom.elements import encode
from gliomaseg.core.write.dicom.pdf import make_pdf
from gliomaseg.core.write.dicom.seg import encode_seg, make_seg
from gliomaseg.core.write.dicom.sr import make_sr
from gliomaseg.core.write.findings import Findings

__all__ = ["result_files"]


def result_files(findings: Findings, *, with_pdf: bool = False) -> dict[str, bytes]:
    """A segmentation, a measurement report and key images, by relative name."""
    derivation = Derivation(findings)
    seg = make_seg(derivation)
    datasets = {"sr": make_sr(derivation, seg)}
    datasets |= {f"key_image_{image.InstanceNumber}": image for image in make_captures(derivation)}
    if with_pdf:
        datasets["pdf"] = make_pdf(derivation)
    return {"dicom/seg.dcm": encode_seg(derivation, seg)} | {
        f"dicom/{name}.dcm": encode(dataset) for name, dataset in datasets.items()
    }
