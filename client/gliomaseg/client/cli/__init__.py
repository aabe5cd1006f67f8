"""The `gliomaseg` command, and the options that other parts' commands share."""

from gliomaseg.client.cli.group import main
from gliomaseg.client.cli.options import (
    EXISTING_FILE,
    LABELS_OPTION,
    MODEL_OPTION,
    connection_options,
    output_flags,
    setting,
    with_options,
)

__all__ = [
    "EXISTING_FILE",
    "LABELS_OPTION",
    "MODEL_OPTION",
    "connection_options",
    "main",
    "output_flags",
    "setting",
    "with_options",
]
