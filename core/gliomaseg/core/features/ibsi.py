"""IBSI features of one region, computed by flash-radiomics. Keys are `FAMILY_Name`."""

import math
from collections.abc import Collection, Sequence
from typing import Any

import flash_radiomics
import numpy as np

from gliomaseg.contract.errors import OverLimit
from gliomaseg.core.features.catalogue import BIN_COUNT, FAMILIES, TEXTURE_FAMILIES
from gliomaseg.core.image import Mask, Volume

# The library's search for the largest diameter grows faster than the surface.
MAX_SURFACE_FACES = 500_000  # a large, ragged tumour has 60,000
MAX_BINS = 4096
_CLASSES = {
    "shape": flash_radiomics.RadiomicsShape,
    "firstorder": flash_radiomics.RadiomicsFirstOrder,
    "glcm": flash_radiomics.RadiomicsGLCM,
    "glrlm": flash_radiomics.RadiomicsGLRLM,
    "glszm": flash_radiomics.RadiomicsGLSZM,
    "ngtdm": flash_radiomics.RadiomicsNGTDM,
    "gldm": flash_radiomics.RadiomicsGLDM,
}
_AXIS_LENGTHS = ("shape_MajorAxisLength", "shape_MinorAxisLength", "shape_LeastAxisLength")
# Whole-numbered intensities often lie on a bin's edge, and rounding must not decide their bin.
_EDGE_TOLERANCE = 1e-4


def shape_features(mask: Mask, spacing_mm: Sequence[float] = (1, 1, 1)) -> dict[str, float]:
    """`spacing_mm` begins with the last axis."""
    voxels = np.count_nonzero(mask)
    if (faces := 6 * voxels - 2 * _adjacent_pairs(mask)) > MAX_SURFACE_FACES:
        raise OverLimit(
            f"The mask has {faces:,} voxel faces on its surface, and the limit for features is "
            f"{MAX_SURFACE_FACES:,}; is it a tumour mask?"
        )
    features = _run("shape", mask, mask, spacing=tuple(spacing_mm))
    if voxels == 1:
        undefined = (*_AXIS_LENGTHS, "shape_Elongation", "shape_Flatness")
        return features | dict.fromkeys(undefined, math.nan)
    # IBSI's values rest on the sample covariance, and the library's on the population's.
    correction = math.sqrt(voxels / (voxels - 1))
    return features | {name: features[name] * correction for name in _AXIS_LENGTHS}


def intensity_features(
    image: Volume,
    mask: Mask,
    bins: int | None = BIN_COUNT,
    bin_width: float = 0,
    shift: float = 0,
    families: Collection[str] = FAMILIES,
) -> dict[str, float]:
    """First-order features, and texture where there is any: of neighbours, and not all equal.

    Args:
        bins: Over the region's range. Without them, bins of `bin_width` are counted from zero.
        shift: Added to the intensities for their energy and root mean square.
    """
    values = image[mask].astype(np.float64)
    low, width = values.min(), np.ptp(values)

    def binned(intensities: Volume) -> Volume:
        if not bins:
            return np.asarray(intensities // bin_width - low // bin_width + 1, np.int32)
        scaled = (intensities - low) * (bins / (width or 1)) + _EDGE_TOLERANCE
        return np.asarray(np.minimum(scaled.astype(np.int32) + 1, bins))

    if not bins and width / bin_width > MAX_BINS:
        raise OverLimit(
            f"A bin width of {bin_width:g} gives {width / bin_width:,.0f} bins, and the limit is "
            f"{MAX_BINS:,}; widen it, or normalise the images."
        )
    # Position does not matter to these, and the library is much quicker on sorted values.
    column = np.sort(values).reshape(1, 1, -1)
    everywhere, ordered = np.ones(column.shape, bool), binned(column)
    count = bins or int(ordered.max())
    features = _run("firstorder", column, everywhere, discretized=ordered, ng=count)
    if shift:
        energy = float(np.square(values + shift).sum())
        features["firstorder_Energy"] = energy
        features["firstorder_RootMeanSquared"] = math.sqrt(energy / values.size)
    if not width:
        return features | {"firstorder_Skewness": math.nan, "firstorder_Kurtosis": math.nan}
    if _adjacent_pairs(mask):
        levels = np.zeros(mask.shape, np.int32)
        levels[mask] = binned(values)
        single = np.ascontiguousarray(image, np.float32)
        for family in (family for family in TEXTURE_FAMILIES if family in families):
            features |= _run(family, single, mask, discretized=levels, ng=count)
    return features


def _run(family: str, image: Volume, mask: Mask, **settings: Any) -> dict[str, float]:
    calculator = _CLASSES[family](
        image, mask.view(np.uint8), backend="cpu", num_threads=1, **settings
    )
    for name in FAMILIES[family]:
        calculator.enableFeatureByName(name)
    values = calculator.execute()
    return {f"{family}_{name}": float(values[name]) for name in FAMILIES[family]}


def _adjacent_pairs(mask: Mask) -> int:
    views = (mask.swapaxes(0, axis) for axis in range(3))
    return sum(int(np.count_nonzero(view[1:] & view[:-1])) for view in views)
