"""Which features there are, and the settings that they are taken with."""

from functools import cache

from gliomaseg.contract import MriSequence, Region

BIN_COUNT = 32

FEATURES_VERSION = (
    1  # raise it whenever a value changes: cohort runs then take their features again
)
FEATURE_SETTINGS = {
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


@cache
def feature_columns() -> tuple[str, ...]:
    """`REGION_FAMILY_Name` for a mask's features, `REGION_SEQUENCE_FAMILY_Name` for the rest."""
    groups = [(f"{region}", MASK_FAMILIES) for region in Region]
    groups += [
        (f"{region}_{sequence}", ("firstorder", *TEXTURE_FAMILIES))
        for region in Region
        for sequence in MriSequence
    ]
    return tuple(
        f"{prefix}_{family}_{name}"
        for prefix, families in groups
        for family in families
        for name in FAMILIES[family]
    )
