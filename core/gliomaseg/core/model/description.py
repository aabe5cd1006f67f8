"""The content of a model folder's `model.json`."""

from enum import StrEnum
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    PositiveFloat,
    PositiveInt,
    model_validator,
)

from gliomaseg.contract import Convention, MriSequence, Population, Region, Tissue

FORMAT_VERSION = 2  # 1 lacks some fields, whose defaults describe its models
Probability = Annotated[float, Field(ge=0, le=1)]


def _axis_codes(text: str) -> str:
    if sorted(text.upper().translate(str.maketrans("LPI", "RAS"))) != sorted("RAS"):
        raise ValueError("three letters must say where the axes run to, such as LPS or RAS")
    return text.upper()


AxisCodes = Annotated[str, AfterValidator(_axis_codes)]
Spacing = Annotated[float, Field(ge=0.3, le=10)]
WindowSide = Annotated[int, Field(ge=8, le=512)]


class FrozenModel(BaseModel):
    """Immutable, and strict about names so that a misspelt setting is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Architecture(FrozenModel):
    # Channels at 2 mm, 4 mm and so on: their number is the depth.
    filters: tuple[Annotated[PositiveInt, Field(le=1024)], ...] = Field(
        default=(32, 64, 128, 192), min_length=3, max_length=6
    )
    pooling: Literal["strided", "max", "average"] = "strided"
    normalisation: Literal["batch", "instance"] = "batch"
    activation: Literal["relu", "leaky", "prelu"] = "relu"
    decoder: Literal["full", "light"] = "full"  # a light one does a third of the work
    dropout: float = Field(default=0.0, ge=0, lt=1)
    # It also learns to find tumours at half scale, and so need not see all the brain at full scale.
    scouts: bool = False

    def has_weights_of(self, other: "Architecture") -> bool:
        return self.model_copy(update={"dropout": other.dropout, "scouts": other.scouts}) == other

    @property
    def size_multiple(self) -> int:
        """What each side of the network's input must be divisible by."""
        return int(2 ** len(self.filters))


class Preparation(FrozenModel):
    """The input that a network expects. The defaults are our own network's."""

    # Z-scores by clipped statistics, or over the voxels that are not zero, the filled brain or
    # the whole image; or the image's range scaled to 0 to 1.
    normalisation: Literal["robust", "nonzero", "brain", "image", "range"] = "robust"
    space: Literal["own", "brats"] = "own"  # the study's own grid, or BraTS's pose and grid
    axes: AxisCodes = "SAR"  # where each axis of the array runs to
    spacing_mm: tuple[Spacing, Spacing, Spacing] = (1, 1, 1)
    interpolation: Literal["linear", "cubic"] = "linear"
    crop: bool = True  # to the brain's box


class Windows(FrozenModel):
    """How a network that takes a fixed size is moved over the image."""

    size: tuple[WindowSide, WindowSide, WindowSide]
    overlap: float = Field(default=0.5, ge=0, le=0.8)
    style: Literal["nnunet", "monai"] = "monai"  # they place and weigh windows differently
    blending: Literal["constant", "gaussian"] = "constant"
    mirror_axes: tuple[Literal[0, 1, 2], ...] = ()  # each combination of these is also run


class Outputs(FrozenModel):
    """What a network's output channels, which are logits, mean."""

    activation: Literal["sigmoid", "softmax"]
    tissues: tuple[Tissue, ...]
    # After a sigmoid, channels are painted in this order; by default inner tissues come last.
    paint_order: tuple[int, ...] | None = None

    @model_validator(mode="after")
    def _each_channel_once(self) -> Self:
        if self.paint_order and sorted(self.paint_order) != list(range(len(self.tissues))):
            raise ValueError("paint_order must list each channel once")
        if self.activation == "softmax" and Tissue.OTHER not in self.tissues:
            raise ValueError('a softmax needs a channel for the background, which is "other"')
        return self

    @property
    def regions(self) -> tuple[Region, ...]:
        return Convention.of(dict(enumerate(self.tissues))).regions


class Imported(FrozenModel):
    """Someone else's networks, whose logits are averaged."""

    source: str
    licence: str
    networks: PositiveInt = 1
    learnt_from: tuple[Population, ...] = ()  # beyond adults before surgery
    windows: Windows
    outputs: Outputs


class Sign(StrEnum):
    """What makes an outline less likely to be right; `confidence.py` measures each."""

    UNCERTAIN = "uncertain"
    UNSTABLE = "unstable"
    SMALL = "small"
    NON_ENHANCING = "non_enhancing"
    SCATTERED = "scattered"


class RegionDecision(FrozenModel):
    """How one region's logits become probabilities, a mask and a confidence."""

    temperature: PositiveFloat = 1.0
    threshold: float = Field(default=0.5, ge=0.05, le=0.95)
    # A connected piece is left out if it is smaller than this,
    smallest_piece_mm3: float = Field(default=20, ge=0)
    # or if it is under `doubtful_piece_mm3` and its mean probability is below `least_certainty`.
    doubtful_piece_mm3: float = Field(default=1000, ge=0)
    least_certainty: Probability = 0.7
    # The expected shortfall from Dice 1 is this many times what the probabilities imply,
    error_scale: PositiveFloat | None = 1.0  # without it, there is no confidence
    sign_weights: dict[Sign, float] = {}  # times the exponential of the signs' weighted sum
    # If the region is empty, the log odds that it is absent: at 0.2 ml expected, and their slope.
    absence: tuple[float, float] = (0, -1)
    review_below: Probability = 0.8


class Decision(FrozenModel):
    whole_tumour: RegionDecision = RegionDecision()
    tumour_core: RegionDecision = RegionDecision()
    enhancing_tumour: RegionDecision = RegionDecision()

    def __getitem__(self, region: Region) -> RegionDecision:
        rule: RegionDecision = getattr(self, region)
        return rule

    def changed(self, region: Region, **settings: object) -> "Decision":
        return self.model_copy(update={region.value: self[region].model_copy(update=settings)})


class ModelDescription(FrozenModel):
    format_version: int = FORMAT_VERSION
    id: str
    architecture: Architecture | None = None  # of our own network; or else
    imported: Imported | None = None
    preparation: Preparation = Preparation()
    sequences: tuple[MriSequence, ...] = tuple(MriSequence)  # the input channels, in order
    regions: tuple[Region, ...] = tuple(Region)  # our network's output channels, in order
    accepts_missing_sequences: bool = False
    decision: Decision = Decision()
    cpu_precision: Literal["int8", "float"] | None = None  # of the OpenVINO graph, if there is one
    training: dict[str, Any] = {}  # data and settings, for the record
    scores: dict[str, Any] = {}
    files: dict[str, str] = {}  # SHA-256 of each other file of the model

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if bool(self.architecture) == bool(self.imported):
            raise ValueError("it must describe either an architecture or an imported model")
        taken = set(self.sequences) if self.imported else MriSequence
        if not self.sequences or sorted(self.sequences) != sorted(taken):
            raise ValueError("it must list each sequence once")
        given = self.imported.outputs.regions if self.imported else Region
        if sorted(self.regions) != sorted(given) or Region.WHOLE_TUMOUR not in self.regions:
            raise ValueError("it must list each region once, the whole tumour among them")
        return self

    @property
    def size_multiple(self) -> int:
        return self.architecture.size_multiple if self.architecture else 1
