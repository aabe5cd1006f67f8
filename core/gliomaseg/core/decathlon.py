"""The `dataset.json` of the Medical Segmentation Decathlon."""

import json
from collections.abc import Iterable
from pathlib import PurePosixPath

from gliomaseg.core.anatomy import Label, MriSequence
from gliomaseg.core.errors import InputError
from gliomaseg.core.job import SourceFile
from gliomaseg.core.naming import sequence_named

DATASET_JSON = "dataset.json"
_MAX_BYTES = 32 << 20


def find_description(files: Iterable[SourceFile]) -> SourceFile | None:
    return next((f for f in files if PurePosixPath(f.name).name.lower() == DATASET_JSON), None)


def channel_sequences(description: SourceFile) -> list[MriSequence]:
    """The sequence of each volume of a 4D image, in order."""
    names = _numbered(description, "modality")
    sequences = [sequence_named(names.get(index, "")) for index in range(len(names))]
    known = [sequence for sequence in sequences if sequence is not None]
    if len(set(known)) < len(sequences):
        raise InputError(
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
            raise InputError(f"{description.name} has the unknown label {name!r}; use --labels.")
    return meanings


def _numbered(description: SourceFile, key: str) -> dict[int, str]:
    try:
        with description.path.open("rb") as stream:
            table = json.loads(stream.read(_MAX_BYTES))[key]
        return {int(number): str(name) for number, name in table.items()}
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise InputError(f'{description.name} is not JSON with a numbered "{key}" table.') from None
