"""The DICOM results of every DICOM study."""

from gliomaseg.core.dicom.captures import make_captures
from gliomaseg.core.dicom.seg import make_seg
from gliomaseg.core.dicom.sr import make_sr
from gliomaseg.core.dicom.subject import Subject, encode
from gliomaseg.core.findings import Findings


def result_files(findings: Findings) -> dict[str, bytes]:
    """A segmentation, a measurement report and key images, each a new series of the study."""
    subject = Subject(findings)
    seg = make_seg(subject)
    datasets = {"seg": seg, "sr": make_sr(subject, seg)}
    datasets |= {f"key_image_{image.InstanceNumber}": image for image in make_captures(subject)}
    return {f"dicom/{name}.dcm": encode(dataset) for name, dataset in datasets.items()}
