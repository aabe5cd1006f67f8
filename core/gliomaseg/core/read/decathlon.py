"""The `dataset.json` of the Medical Segmentation Decathlon."""

import json
from collections.abc import Iterable
from pathlib import PurePosixPath

from gliomaseg.contract import DATASET_JSON, Label, MriSequence, SourceFile
from gliomaseg.contract.errors import AmbiguousStudy, BadLabels, UnreadableFile
from gliomaseg.contract.limits import MAX_JSON_BYTES
from gliomaseg.core.read.names import sequence_named


def find_description(files: Iterable[SourceFile]) -> SourceFile | None:
    return next((f for f in files if PurePosixPath(f.name).name.lower() == DATASET_JSON), None)


def channel_sequences(description: SourceFile) -> list[MriSequence]:
    """The sequence of each volume of a 4D image, in order."""
    names = _numbered(description, "modality")
    sequences = [sequence_named(names.get(index, "")) for index in range(len(names))]
    known = [sequence for sequence in sequences if sequence is not None]
    if len(set(known)) < len(sequences):
        raise AmbiguousStudy(
            f"{description.name} lists {', '.join(names.values())}, which are not distinct "
            "sequences among T1, T1c, T2 and FLAIR."
        )
    return known


def label_meanings(description: SourceFile) -> dict[int, Label]:
    meanings = {}
    for value, name in _numbered(description, "labels").items():
        text = name.lower()
        if "edema" in text:
            meanings[value] = Label.OEDEMA
        elif "non" in text or "necro" in text:
            meanings[value] = Label.NECROSIS
        elif "enhanc" in text:
            meanings[value] = Label.ENHANCING
        elif value != 0:
            raise BadLabels(f"{description.name} has the unknown label {name!r}; use --labels.")
    return meanings


def _numbered(description: SourceFile, key: str) -> dict[int, str]:
    try:
        with description.path.open("rb") as stream:
            table = json.loads(stream.read(MAX_JSON_BYTES))[key]
        return {int(number): str(name) for number, name in table.items()}
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise UnreadableFile(
            f'{description.name} is not JSON with a numbered "{key}" table.'
        ) from None
