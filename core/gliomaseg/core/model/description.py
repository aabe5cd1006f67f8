"""The content of a model folder's `model.json`."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, PositiveFloat, PositiveInt, model_validator

from gliomaseg.contract import MriSequence, Region

FORMAT_VERSION = 1
Probability = Annotated[float, Field(ge=0, le=1)]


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
    dropout: float = Field(default=0.0, ge=0, lt=1)

    def has_weights_of(self, other: "Architecture") -> bool:
        return self.model_copy(update={"dropout": other.dropout}) == other

    @property
    def size_multiple(self) -> int:
        """What each side of the network's input must be divisible by."""
        return int(2 ** len(self.filters))


class RegionDecision(FrozenModel):
    """How one region's logits become probabilities, a mask and a confidence."""

    temperature: PositiveFloat = 1.0
    threshold: float = Field(default=0.5, ge=0.05, le=0.95)
    # A connected piece is left out if it is smaller than this,
    smallest_piece_mm3: float = Field(default=20, ge=0)
    # or if it is under `doubtful_piece_mm3` and its mean probability is below `least_certainty`.
    doubtful_piece_mm3: float = Field(default=1000, ge=0)
    least_certainty: Probability = 0.7
    # The expected shortfall from Dice 1 is this many times what the probabilities imply.
    error_scale: PositiveFloat = 1.0
    review_below: Probability = 0.8


class Decision(FrozenModel):
    whole_tumour: RegionDecision = RegionDecision()
    tumour_core: RegionDecision = RegionDecision()
    enhancing_tumour: RegionDecision = RegionDecision()

    def __getitem__(self, region: Region) -> RegionDecision:
        rule: RegionDecision = getattr(self, region)
        return rule


class ModelDescription(FrozenModel):
    format_version: int = FORMAT_VERSION
    id: str
    architecture: Architecture
    sequences: tuple[MriSequence, ...] = tuple(MriSequence)  # the input channels, in order
    regions: tuple[Region, ...] = tuple(Region)  # the output channels, in order
    accepts_missing_sequences: bool = False
    decision: Decision = Decision()
    cpu_precision: Literal["int8", "float"] | None = None  # of the OpenVINO graph, if there is one
    training: dict[str, Any] = {}  # data and settings, for the record
    scores: dict[str, Any] = {}
    files: dict[str, str] = {}  # SHA-256 of each other file of the model

    @model_validator(mode="after")
    def _each_channel_once(self) -> Self:
        if sorted(self.sequences) != sorted(MriSequence) or sorted(self.regions) != sorted(Region):
            raise ValueError("it must list each sequence and each region once")
        return self
