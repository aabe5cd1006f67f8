"""Parts that the thin client lacks, loaded by name when they are asked for."""

from importlib import import_module
from typing import Any

from gliomaseg.client.errors import GliomasegError


def import_server_module(name: str, purpose: str) -> Any:
    try:
        return import_module(f"gliomaseg.server.{name}")
    except ModuleNotFoundError as error:
        raise GliomasegError(
            f'{purpose} needs {error.name}; install the extra with pip install ".[server]" in the '
            "gliomaseg checkout."
        ) from None
