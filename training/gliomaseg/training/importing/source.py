"""What a model's own files say about it, and what its user adds."""

import json
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypeVar

import yaml
from pydantic import ValidationError

from gliomaseg.contract import MriSequence, Population, Tissue
from gliomaseg.contract.errors import ModelError
from gliomaseg.core.model.description import Outputs, Preparation, Windows
from gliomaseg.core.model.folder import explain
from gliomaseg.core.read import sequence_named
from gliomaseg.core.read.label_names import tissue_named

Place: TypeAlias = Path | zipfile.Path  # a file or folder, which may lie in a zip
Meaning = TypeVar("Meaning")
_MALFORMED = (
    *(ValueError, TypeError, IndexError, AttributeError, AssertionError, RuntimeError),
    *(yaml.YAMLError, zipfile.BadZipFile, zlib.error),
)


@dataclass(frozen=True)
class Source:
    name: str
    origin: str  # for reports: the kind of model, and which one
    licence: str | None
    sequences: tuple[MriSequence, ...]
    preparation: Preparation
    windows: Windows
    outputs: Outputs
    graphs: Iterable[Any]  # OpenVINO's, one for each network; they may be made as they are read


@dataclass(frozen=True)
class Answers:
    """The options of `gliomaseg import-model`. They win over the files."""

    sequences: tuple[MriSequence, ...] = ()
    outputs: tuple[Tissue, ...] = ()
    axes: str | None = None
    space: Literal["own", "brats"] | None = None
    licence: str | None = None
    configuration: str | None = None
    folds: tuple[str, ...] = ()
    mirror: bool = False
    learnt_from: tuple[Population, ...] = ()

    def sequences_for(self, names: Sequence[str]) -> tuple[MriSequence, ...]:
        return _meanings(names, self.sequences, sequence_named, "input", "--sequences", MriSequence)

    def tissues_for(self, names: Sequence[str]) -> tuple[Tissue, ...]:
        return _meanings(names, self.outputs, tissue_named, "output", "--outputs", Tissue)


def _meanings(
    names: Sequence[str],
    given: tuple[Meaning, ...],
    named: Callable[[str], Meaning | None],
    kind: str,
    option: str,
    choices: Iterable[str],
) -> tuple[Meaning, ...]:
    meanings = given or tuple(meaning for name in names if (meaning := named(str(name))))
    if len(meanings) != len(names):
        raise ModelError(
            f"The model's {len(names)} {kind} channels are named {list(names)!r:.200}; say what "
            f"each is with {option}, in that order, from {','.join(choices)}."
        )
    return meanings


def ask_for_axes(cause: str) -> ModelError:
    return ModelError(
        f"{cause}; say how its training files' axes ran with --axes, such as LPS for BraTS's "
        "files or RAS for the Decathlon's."
    )


def ask_for_space(cause: str) -> ModelError:
    return ModelError(
        f"{cause}. If it learnt from stripped brains, say --space brats for BraTS's atlas pose, "
        "or else --space own. A model that needs the skull cannot be imported."
    )


def unreproducible(step: str) -> ModelError:
    return ModelError(f"The model uses {step}, which gliomaseg cannot reproduce.")


def read_settings(file: Place) -> Any:
    """From JSON or YAML, as plain data."""
    content = file.read_bytes()
    return json.loads(content) if file.name.endswith(".json") else yaml.safe_load(content)


@contextmanager
def reading(what: str) -> Iterator[None]:
    """Files that are not as their tool writes them end in a sentence."""
    try:
        yield
    except ValidationError as error:
        raise ModelError(f"{what} cannot be imported: {explain(error)}.") from None
    except ModelError:
        raise
    except FileNotFoundError as error:
        raise ModelError(f"{what} lacks {Path(error.filename or error.args[0]).name}.") from None
    except KeyError as error:
        raise ModelError(f"{what} lacks the setting {error}.") from None
    except _MALFORMED as error:
        cause = str(error).partition("\n")[0].rstrip(".:")
        raise ModelError(f"{what} is damaged or of an unknown kind: {cause:.200}.") from None
