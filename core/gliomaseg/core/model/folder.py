"""A model folder: a JSON description, safetensors weights and a graph for the CPU runtime."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from gliomaseg.contract.errors import ModelError
from gliomaseg.contract.report import ModelIdentity
from gliomaseg.core.model.description import FORMAT_VERSION, ModelDescription

SHIPPED = Path(__file__).parents[1] / "shipped"
RUN_MODEL = "model"  # where a training run keeps its model; either folder can be opened
DESCRIPTION = "model.json"
WEIGHTS = "weights.safetensors"
CPU_GRAPH = "cpu.xml"
CPU_WEIGHTS = "cpu.bin"


@dataclass(frozen=True)
class Model:
    folder: Path
    description: ModelDescription
    hash: str

    @classmethod
    def open(cls, folder: Path | None = None) -> "Model":
        """Read and verify a model folder, by default the shipped one. Runs no code from it.

        Raises:
            ModelError: It is incomplete, damaged, or of a later format.
        """
        folder = folder or SHIPPED
        if (folder / RUN_MODEL / DESCRIPTION).is_file():
            folder /= RUN_MODEL
        content = _read(folder, DESCRIPTION)
        model = cls(folder, _parse(content, folder), hashlib.sha256(content).hexdigest())
        model.read(CPU_WEIGHTS if model.description.imported else WEIGHTS)
        return model

    @classmethod
    def write(
        cls, folder: Path, description: ModelDescription, files: Mapping[str, bytes]
    ) -> "Model":
        folder.mkdir(parents=True, exist_ok=True)
        hashes = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
        current = description.model_copy(update={"files": hashes, "format_version": FORMAT_VERSION})
        text = current.model_dump_json(indent=2) + "\n"
        for name, content in {**files, DESCRIPTION: text.encode()}.items():
            partial = folder / f".{name}.partial"
            partial.write_bytes(content)
            partial.replace(folder / name)
        return cls.open(folder)

    @property
    def identity(self) -> ModelIdentity:
        identity = ModelIdentity(id=self.description.id, hash=self.hash)
        if imported := self.description.imported:
            identity.update({"source": imported.source, "licence": imported.licence})
        return identity

    def redescribed(self, **changes: object) -> "Model":
        """Rewrite the folder with these fields of its description changed."""
        files = {name: self.read(name) for name in self.description.files}
        return self.write(self.folder, self.description.model_copy(update=changes), files)

    def read(self, name: str) -> bytes:
        content = _read(self.folder, name)
        if hashlib.sha256(content).hexdigest() != self.description.files.get(name):
            raise ModelError(f"{self.folder / name} is damaged: it does not match {DESCRIPTION}.")
        return content


def graph_names(member: int) -> tuple[str, str]:
    """The files of an ensemble's network, counted from zero."""
    return (f"cpu-{member}.xml", f"cpu-{member}.bin") if member else (CPU_GRAPH, CPU_WEIGHTS)


def explain(error: ValidationError) -> str:
    """The first fault that pydantic found, as part of a sentence."""
    first = error.errors()[0]
    place = ".".join(map(str, first["loc"]))
    return f"{place}: {first['msg']}" if place else first["msg"]


def _read(folder: Path, name: str) -> bytes:
    try:
        return (folder / name).read_bytes()
    except OSError as error:
        raise ModelError(f"{folder} is not a whole model: {name}: {error.strerror}.") from None


def _parse(content: bytes, folder: Path) -> ModelDescription:
    try:
        fields = json.loads(content)
        if (version := fields["format_version"]) > FORMAT_VERSION:
            raise ModelError(
                f"{folder} has model format {version}, and this release reads formats up to "
                f"{FORMAT_VERSION}; upgrade gliomaseg."
            )
        return ModelDescription.model_validate(fields)
    except ValidationError as error:
        raise ModelError(f"{folder / DESCRIPTION} is damaged: {explain(error)}.") from None
    except (ValueError, KeyError, TypeError):
        raise ModelError(f"{folder / DESCRIPTION} is damaged: it describes no model.") from None
