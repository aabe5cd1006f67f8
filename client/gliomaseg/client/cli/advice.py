"""The options that answer a refusal or a flag. Messages name none, as a page shows them too."""

from collections.abc import Iterable

import click

from gliomaseg.contract import FlagCode
from gliomaseg.contract.errors import AmbiguousStudy, BadLabels, MissingSequence, WrongSequence

# By option: the codes that it answers, and how.
_ADVICE = {
    "series": (
        {AmbiguousStudy.code, MissingSequence.code, FlagCode.SEQUENCE_IN_DOUBT},
        "Choose files with --t1, --t1c, --t2 and --flair, or DICOM series as in --series t1c=5.",
    ),
    "trust_names": (
        {WrongSequence.code, FlagCode.SEQUENCE_LEFT_OUT},
        "If a file was doubted that is rightly named, give --trust-names.",
    ),
    "labels": (
        {BadLabels.code, FlagCode.LABELS_IN_DOUBT},
        "A label map's convention is given with --labels.",
    ),
}


def advice_on(codes: Iterable[str], command: click.Command | None) -> list[str]:
    """Only about options that the command has."""
    options, raised = {option.name for option in command.params} if command else (), set(codes)
    return [
        text for name, (answered, text) in _ADVICE.items() if name in options and raised & answered
    ]
