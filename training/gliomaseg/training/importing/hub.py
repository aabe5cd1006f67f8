"""Fetching a MONAI bundle's files from the Hugging Face hub, or the server at `HF_ENDPOINT`."""

import re
from contextlib import suppress
from pathlib import Path

from huggingface_hub import errors, hf_hub_download

from gliomaseg.contract.errors import ModelError
from gliomaseg.training.importing.bundle import CONFIGS, LICENCE, METADATA, WEIGHTS


def is_hub_name(text: str) -> bool:
    """Like "owner/name". If there is a folder "owner", it is a mistyped path, and stays private."""
    return bool(re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", text)) and not Path(text).parent.exists()


def download_bundle(name: str, cache: Path) -> Path:
    """The bundle's folder, which is named after its revision."""
    try:
        folder = Path(hf_hub_download(name, METADATA, cache_dir=cache)).parents[1]
        for file in (*CONFIGS, LICENCE, WEIGHTS):
            with suppress(errors.RemoteEntryNotFoundError):
                hf_hub_download(name, file, revision=folder.name, cache_dir=cache)
    except (OSError, ValueError, RuntimeError, errors.EntryNotFoundError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise ModelError(
            f"{name} is no file or folder here, and the hub gave no bundle of that name: {cause}"
        ) from None
    return folder
