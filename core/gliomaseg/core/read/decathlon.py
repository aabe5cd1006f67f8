"""The `dataset.json` of the Medical Segmentation Decathlon, and of nnU-Net."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import Any

from gliomaseg.contract import DATASET_JSON, Convention, MriSequence, SourceFile, Tissue, stem
from gliomaseg.contract.errors import BadLabels, UnreadableFile
from gliomaseg.contract.limits import MAX_JSON_BYTES
from gliomaseg.core.read.label_names import tissue_named
from gliomaseg.core.read.names import sequence_named


def find_description(files: Iterable[SourceFile]) -> SourceFile | None:
    return next((f for f in files if PurePosixPath(f.name).name.lower() == DATASET_JSON), None)


def channel_of(name: str) -> tuple[str, int] | None:
    """The case and the channel of a file that is named as in nnU-Net, like `case_0002.nii.gz`."""
    match = re.fullmatch(r"(.+)_(00\d\d)", stem(name))
    return (match[1], int(match[2])) if match else None


def channel_sequences(description: SourceFile) -> dict[int, MriSequence | None]:
    """The sequence of each channel; None for one that is not ours."""
    with _reading(description, "channel_names") as content:
        names = content.get("channel_names") or content["modality"]
        return {int(number): sequence_named(name) for number, name in names.items()}


def described_convention(description: SourceFile) -> Convention:
    """nnU-Net may list regions, each with all the values inside it."""
    tissues: dict[int, Tissue] = {}
    with _reading(description, "labels") as content:
        for key, entry in content["labels"].items():
            name, values = (entry, key) if key.isdigit() else (key, entry)
            for value in filter(None, map(int, values if isinstance(values, list) else [values])):
                if (tissue := tissue_named(name)) is None:
                    raise BadLabels(
                        f"{DATASET_JSON} has the unknown label {name!r:.80}; give its convention."
                    )
                tissues[value] = max(tissue, tissues.get(value, tissue), key=list(Tissue).index)
    return Convention.of(tissues)


@contextmanager
def _reading(description: SourceFile, key: str) -> Iterator[Any]:
    try:
        with description.path.open("rb") as stream:
            yield json.loads(stream.read(MAX_JSON_BYTES))
    except BadLabels:
        raise
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise UnreadableFile(f'{description.name} is not JSON with a table of "{key}".') from None
