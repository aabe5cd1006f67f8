"""The `gliomaseg` command, and the options that other parts' commands share."""

from gliomaseg.client.cli.group import main
from gliomaseg.client.cli.options import (
    ACCEPT_OPTION,
    EXISTING_FILE,
    FEATURE_SETTINGS_OPTION,
    LABELS_OPTION,
    MODEL_OPTION,
    TRUST_OPTION,
    connection_options,
    output_flags,
    setting,
    with_options,
)
from gliomaseg.client.cli.terminal import show_advice, show_left_out

__all__ = [
    "ACCEPT_OPTION",
    "EXISTING_FILE",
    "FEATURE_SETTINGS_OPTION",
    "LABELS_OPTION",
    "MODEL_OPTION",
    "TRUST_OPTION",
    "connection_options",
    "main",
    "output_flags",
    "setting",
    "show_advice",
    "show_left_out",
    "with_options",
]
