"""The settings of a training run, read from TOML."""

import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    model_validator,
)

from gliomaseg.contract import Convention, InvalidInput
from gliomaseg.core.model import Architecture, Decision
from gliomaseg.core.model.description import FrozenModel, Probability
from gliomaseg.core.model.folder import explain


def _rising(bounds: tuple[float, float]) -> tuple[float, float]:
    if bounds[0] > bounds[1]:
        raise ValueError("the lower bound must come first")
    return bounds


def _convention_name(text: str) -> str:
    try:
        return Convention.parse(text).name
    except InvalidInput as error:
        raise ValueError(str(error).removesuffix(".")) from None


ConventionName = Annotated[str, AfterValidator(_convention_name)]
Range = Annotated[tuple[PositiveFloat, PositiveFloat], AfterValidator(_rising)]


class Augmentation(FrozenModel):
    """A bare name is the share of patches that get the change; zero turns it off."""

    # A case is drawn in proportion to its enhancing volume raised to minus this power.
    favour_small: float = Field(default=0.3, ge=0, le=1)
    near_tumour: Probability = 0.65
    flip: Probability = 0.5  # for each axis
    rotation: Probability = 0.55
    rotation_degrees: float = Field(default=30, ge=0, le=180)
    zoom: Probability = 0.55
    zoom_range: Range = (0.72, 1.35)
    elastic: Probability = 0.3
    elastic_mm: NonNegativeFloat = 3.5
    paste_tumour: Probability = 0.25
    paste_core_alone: Probability = 0.3  # of the pasted tumours
    paste_shrunken: Probability = 0.3  # of them too
    paste_lesions: Probability = 0.3  # from the tumour-free cases, if there are any
    fade_enhancement: Probability = 0.15
    cyst: Probability = 0.12
    wide_ventricles: Probability = 0.25
    bleeding: Probability = 0.12
    tumour_contrast: Probability = 0.4
    intensity: Probability = 0.8
    intensity_spread: float = Field(default=0.15, ge=0, le=1)
    gamma: Probability = 0.4
    bias_field: Probability = 0.35
    bias_field_spread: float = Field(default=0.2, ge=0, le=1)
    noise: Probability = 0.2
    noise_spread: NonNegativeFloat = 0.2
    thick_slices: Probability = 0.25
    thick_slices_mm: Range = (2, 6.5)
    misalignment: Probability = 0.15
    partial_coverage: Probability = 0.04
    missing_sequences: Probability = 0.35
    half_scale: float = Field(default=0.1, ge=0.05, le=0.5)  # only for a network that scouts


class Optimiser(FrozenModel):
    name: Literal["muon", "adamw", "sgd"] = "muon"
    learning_rate: PositiveFloat = 2e-3
    fine_tuning_factor: PositiveFloat = 0.25  # on the learning rate, when starting from a model
    weight_decay: NonNegativeFloat = 0.05
    warm_up: float = Field(default=0.03, gt=0, lt=1)  # share of the run; a linear decay follows


class Config(FrozenModel):
    id: str = "custom"
    seed: NonNegativeInt = 0
    steps: PositiveInt | None = None  # the run ends with whichever of these two comes first
    minutes: PositiveFloat | None = None
    patch_size: PositiveInt = 96
    batch_size: PositiveInt = 3
    labels: ConventionName | None = None
    validation_share: float = Field(default=0.15, ge=0, lt=1)  # of patients, if no folder is given
    cases_in_memory: PositiveInt = 96
    checkpoint_seconds: NonNegativeFloat = 120
    mixed_precision: bool = True
    compile: bool = False
    freeze_encoder: bool = False
    freeze_statistics: bool = False  # batch normalisation's, which small batches estimate poorly
    starting_model_share: float = Field(default=0, ge=0, lt=1)  # in the finished model's weights
    network: Architecture = Architecture()
    optimiser: Optimiser = Optimiser()
    augmentation: Augmentation = Augmentation()
    decision: Decision = Decision()

    @model_validator(mode="after")
    def _patch_fits_network(self) -> Self:
        multiple = self.network.size_multiple
        if self.patch_size % multiple or self.patch_size == multiple:
            raise ValueError(f"patch_size must be a multiple of {multiple}, from {2 * multiple} up")
        return self

    def changed(self, changes: dict[str, Any], origin: str = "The settings") -> "Config":
        """A validated copy with `changes`, whose tables are merged into the present ones."""
        try:
            return Config.model_validate(_merged(self.model_dump(), changes))
        except ValidationError as error:
            raise InvalidInput(f"{origin}: {explain(error)}.") from None

    def with_file(self, path: Path) -> "Config":
        return self.changed(read_toml(path), str(path))


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise InvalidInput(f"{path} cannot be read as TOML: {error}.") from None


def _merged(base: Any, changes: Any) -> Any:
    if not (isinstance(base, dict) and isinstance(changes, dict)):
        return changes
    return base | {key: _merged(base.get(key), value) for key, value in changes.items()}
