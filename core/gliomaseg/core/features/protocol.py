"""A settings file: pyradiomics' parameter file, with a section of our own."""

import re
from collections.abc import Iterator
from itertools import product
from typing import Annotated, Any, Literal, Self

from pydantic import Field, PositiveFloat, ValidationError, field_validator, model_validator

from gliomaseg.contract import InvalidInput, MriSequence, Region
from gliomaseg.contract.anatomy import Structure
from gliomaseg.core.features.catalogue import FAMILIES, MASK_FAMILIES
from gliomaseg.core.model.description import FrozenModel
from gliomaseg.core.model.folder import explain

LOCATION_COLUMNS = (
    *(f"location_mni_{axis}" for axis in "xyz"),
    *(f"location_{structure.name.lower()}_share" for structure in Structure),
)
BANDS = tuple(map("".join, product("LH", repeat=3)))
_LESIONS = 5  # that "lesions" stands for
_REGION = re.compile(
    rf"{'|'.join(Region)}|oedema|necrosis|mirrored|lesion_[1-9]|ring_([1-9]|[12]\d|30)mm"
)
_Spacing = Annotated[float, Field(ge=0.4, le=10)] | Literal[0]


class Filtering(FrozenModel):
    """What pyradiomics lets each kind of image set for itself. The names are its own."""

    binWidth: PositiveFloat = 25
    binCount: int | None = Field(default=None, ge=2, le=1024)
    voxelArrayShift: float = 0
    sigma: list[Annotated[float, Field(gt=0, le=10)]] = Field(default=[], max_length=10)
    wavelet: str = "coif1"
    level: Literal[1] = 1
    start_level: Literal[0] = 0

    @field_validator("wavelet")
    @classmethod
    def _is_known(cls, name: str) -> str:
        import pywt

        if name not in pywt.wavelist(kind="discrete"):
            raise ValueError("it is none of PyWavelets' discrete wavelets")
        return name


class Setting(Filtering):
    normalize: bool = False
    normalizeScale: PositiveFloat = 1
    removeOutliers: PositiveFloat | None = None
    resampledPixelSpacing: tuple[_Spacing, _Spacing, _Spacing] | None = None
    interpolator: Literal["sitkBSpline", "sitkLinear", "sitkNearestNeighbor"] = "sitkBSpline"
    padDistance: int = Field(default=5, ge=0, le=50)
    preCrop: bool = False
    minimumROIDimensions: Literal[1, 2, 3] = 2
    minimumROISize: int | None = None
    # Only these values are supported.
    label: Literal[1] = 1
    force2D: Literal[False] = False
    distances: tuple[Literal[1]] = (1,)
    symmetricalGLCM: Literal[True] = True
    weightingNorm: None = None
    gldm_a: Literal[0] = 0
    # These change nothing here, where a mask always has its image's grid.
    correctMask: bool = False
    geometryTolerance: float | None = None
    additionalInfo: bool = True
    force2Ddimension: int = 0


class Own(FrozenModel):
    regions: list[str] = Field(default=list(map(str, Region)), min_length=1, max_length=30)
    n4: bool = False
    normalize_over_brain: bool = False
    location: bool = False
    perturbations: int = Field(default=0, ge=0, le=10)

    @field_validator("regions")
    @classmethod
    def _are_known(cls, names: list[str]) -> list[str]:
        lesions = [f"lesion_{number}" for number in range(1, _LESIONS + 1)]
        names = [one for name in names for one in (lesions if name == "lesions" else [name])]
        for name in (name for name in names if not _REGION.fullmatch(name)):
            raise ValueError(f"{name!r:.40} is not a region that docs/features.md lists")
        return list(dict.fromkeys(names))


class Protocol(FrozenModel):
    """Without any of pyradiomics' three sections, the images are prepared in our default way."""

    setting: Setting = Setting()
    imageType: dict[Literal["Original", "LoG", "Wavelet"], Filtering | None] = {"Original": None}
    featureClass: dict[str, list[str] | None] = {}
    gliomaseg: Own = Own()

    @model_validator(mode="after")
    def _is_supported(self) -> Self:
        for family, names in self.featureClass.items():
            if family not in FAMILIES:
                raise ValueError(f"the feature class {family!r:.40} is not supported")
            for name in (name for name in names or () if name not in FAMILIES[family]):
                raise ValueError(f"the feature {name!r:.40} of {family} is not supported")
        if "LoG" in self.imageType and not self.filtering("LoG").sigma:
            raise ValueError("LoG needs a sigma")
        if (
            self.gliomaseg.normalize_over_brain
            and self.follows_pyradiomics
            and not self.setting.normalize
        ):
            raise ValueError("normalize_over_brain needs normalize")
        return self

    @property
    def follows_pyradiomics(self) -> bool:
        return bool(self.model_fields_set - {"gliomaseg"})

    @property
    def families(self) -> dict[str, list[str]]:
        if self.featureClass:
            return {
                family: names or FAMILIES[family] for family, names in self.featureClass.items()
            }
        return {f: n for f, n in FAMILIES.items() if f != "fractal" or not self.follows_pyradiomics}

    def filtering(self, kind: Any) -> Filtering:
        own = self.imageType[kind] or Filtering()
        return self.setting.model_copy(
            update={name: getattr(own, name) for name in own.model_fields_set}
        )

    def image_names(self, kind: Any) -> list[str]:
        """As pyradiomics has them, but for the original, which goes without."""
        if kind == "LoG":
            return [
                f"log-sigma-{sigma}-mm-3D".replace(".", "-") for sigma in self.filtering(kind).sigma
            ]
        return [f"wavelet-{band}" for band in BANDS] if kind == "Wavelet" else [""]

    def columns(self, *, has_scans: bool = True) -> Iterator[str]:
        """`REGION_FAMILY_Name` for a mask's, and `REGION_SEQUENCE[_IMAGE]_FAMILY_Name`."""
        regions, families = self.gliomaseg.regions, self.families
        images = [name for kind in self.imageType for name in self.image_names(kind)]
        groups = [(region, True) for region in regions]
        for parts in product(regions, MriSequence, images) if has_scans else ():
            groups.append(("_".join(filter(None, parts)), False))
        for prefix, of_mask in groups:
            for family in (family for family in families if (family in MASK_FAMILIES) == of_mask):
                yield from (f"{prefix}_{family}_{name}" for name in families[family])


def read_protocol(text: str) -> Protocol:
    """Raises `InvalidInput` for a setting that is unknown, or not supported."""
    if not text:
        return Protocol()
    import yaml

    try:
        if any(isinstance(token, yaml.AliasToken) for token in yaml.scan(text)):
            raise InvalidInput("The feature settings use a YAML alias; write the values out.")
        return Protocol.model_validate(yaml.safe_load(text))
    except (yaml.YAMLError, RecursionError) as error:
        cause = " ".join(str(error).split())
        raise InvalidInput(f"The feature settings are not YAML: {cause:.200}.") from None
    except ValidationError as error:
        raise InvalidInput(f"The feature settings are not supported: {explain(error)}.") from None
