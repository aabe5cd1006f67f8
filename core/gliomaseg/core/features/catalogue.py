"""Which features there are, and the settings that they are taken with."""

import json
import zlib

from gliomaseg.core.tables import Row

BIN_COUNT = 32

FEATURES_VERSION = (
    1  # raise it whenever a value changes: cohort runs then take their features again
)
FEATURE_SETTINGS: dict[str, object] = {
    "version": FEATURES_VERSION,
    "library": "flash-radiomics 1.0.0",
    "grid": "1 mm isotropic; images interpolated linearly, masks by nearest neighbour",
    "normalisation": "z-score over the stripped brain, for each sequence",
    "discretisation": f"fixed bin number, {BIN_COUNT} bins over the region's range",
    "texture": "3D, 26 neighbours at distance 1; GLCM and GLRLM averaged over 13 directions",
    "fractal": "box counting with sides of 1, 2, 4 mm, and on to a quarter of the extent",
}

# IBSI's features under pyradiomics' names, without those that repeat another.
_NAMES = {
    "shape": """
        MeshVolume VoxelVolume SurfaceArea SurfaceVolumeRatio Sphericity Maximum3DDiameter
        MajorAxisLength MinorAxisLength LeastAxisLength Elongation Flatness""",
    "fractal": "VolumeDimension SurfaceDimension",
    "firstorder": """
        Mean Variance Skewness Kurtosis Median Minimum 10Percentile 90Percentile Maximum
        InterquartileRange Range MeanAbsoluteDeviation RobustMeanAbsoluteDeviation
        MedianAbsoluteDeviation Energy RootMeanSquared Entropy Uniformity""",
    "glcm": """
        MaximumProbability JointAverage SumSquares JointEntropy DifferenceAverage
        DifferenceVariance DifferenceEntropy SumAverage SumEntropy JointEnergy Contrast Id Idn Idm
        Idmn InverseVariance Correlation Autocorrelation ClusterTendency ClusterShade
        ClusterProminence Imc1 Imc2""",
    "glrlm": """
        ShortRunEmphasis LongRunEmphasis LowGrayLevelRunEmphasis HighGrayLevelRunEmphasis
        ShortRunLowGrayLevelEmphasis ShortRunHighGrayLevelEmphasis LongRunLowGrayLevelEmphasis
        LongRunHighGrayLevelEmphasis GrayLevelNonUniformity GrayLevelNonUniformityNormalized
        RunLengthNonUniformity RunLengthNonUniformityNormalized RunPercentage GrayLevelVariance
        RunVariance RunEntropy""",
    "glszm": """
        SmallAreaEmphasis LargeAreaEmphasis LowGrayLevelZoneEmphasis HighGrayLevelZoneEmphasis
        SmallAreaLowGrayLevelEmphasis SmallAreaHighGrayLevelEmphasis LargeAreaLowGrayLevelEmphasis
        LargeAreaHighGrayLevelEmphasis GrayLevelNonUniformity GrayLevelNonUniformityNormalized
        SizeZoneNonUniformity SizeZoneNonUniformityNormalized ZonePercentage GrayLevelVariance
        ZoneVariance ZoneEntropy""",
    "ngtdm": "Coarseness Contrast Busyness Complexity Strength",
    "gldm": """
        SmallDependenceEmphasis LargeDependenceEmphasis LowGrayLevelEmphasis HighGrayLevelEmphasis
        SmallDependenceLowGrayLevelEmphasis SmallDependenceHighGrayLevelEmphasis
        LargeDependenceLowGrayLevelEmphasis LargeDependenceHighGrayLevelEmphasis
        GrayLevelNonUniformity DependenceNonUniformity DependenceNonUniformityNormalized
        GrayLevelVariance DependenceVariance DependenceEntropy""",
}
FAMILIES = {family: names.split() for family, names in _NAMES.items()}
MASK_FAMILIES: tuple[str, ...] = ("shape", "fractal")
TEXTURE_FAMILIES = ("glcm", "glrlm", "glszm", "ngtdm", "gldm")


def settings_record(settings: str = "") -> dict[str, object]:
    """What is stored beside features that were taken with this settings file, or with none."""
    if not settings:
        return FEATURE_SETTINGS
    return {name: FEATURE_SETTINGS[name] for name in ("version", "library")} | {"file": settings}


def features_version(settings: str = "") -> int:
    """Equal for two cases if their features can share a table."""
    return zlib.crc32(settings.encode(), FEATURES_VERSION)


def table_row(features: Row, needs_review: bool) -> Row:
    """The flag is 1 or 0, so that the table stays all numbers."""
    return {**features, "needs_review": float(needs_review)}


def parquet_metadata(settings: object) -> dict[str, str]:
    return {"gliomaseg.settings": json.dumps(settings)}
