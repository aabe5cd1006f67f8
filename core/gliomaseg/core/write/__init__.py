"""Files out: masks, maps, pictures, reports, features and DICOM."""

from gliomaseg.core.write.findings import Findings
from gliomaseg.core.write.impression import impression
from gliomaseg.core.write.nifti import encode_nifti, encode_segmentation
from gliomaseg.core.write.outputs import output_files

__all__ = [
    "Findings",
    "encode_nifti",
    "encode_segmentation",
    "impression",
    "output_files",
]
