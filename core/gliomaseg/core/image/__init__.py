"""Arrays with their geometry, and the studies and segmentations made of them."""

from gliomaseg.core.image.geometry import (
    LPS_TO_RAS,
    RAS,
    SAR,
    Affine,
    Box,
    Grid,
    Image,
    Mask,
    Volume,
    bounding_box,
    foreground,
    moved,
)
from gliomaseg.core.image.resampling import millimetre_grid, resample
from gliomaseg.core.image.sampling import averaged, sparse
from gliomaseg.core.image.segmentation import Segmentation, region_mask
from gliomaseg.core.image.study import Scan, Study

__all__ = [
    "LPS_TO_RAS",
    "RAS",
    "SAR",
    "Affine",
    "Box",
    "Grid",
    "Image",
    "Mask",
    "Scan",
    "Segmentation",
    "Study",
    "Volume",
    "averaged",
    "bounding_box",
    "foreground",
    "millimetre_grid",
    "moved",
    "region_mask",
    "resample",
    "sparse",
]
