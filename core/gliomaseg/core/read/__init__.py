"""Files in: images, zips, label maps and file names. DICOM is in `dicom`, which loads slowly."""

from gliomaseg.core.read.archives import expanded
from gliomaseg.core.read.decathlon import find_description
from gliomaseg.core.read.label_maps import LabelMap, read_label_map
from gliomaseg.core.read.names import is_label_map, is_map, sequence_named
from gliomaseg.core.read.volumes import is_dicom, mr_study_of, read_image, read_volumes

__all__ = [
    "LabelMap",
    "expanded",
    "find_description",
    "is_dicom",
    "is_label_map",
    "is_map",
    "mr_study_of",
    "read_image",
    "read_label_map",
    "read_volumes",
    "sequence_named",
]
