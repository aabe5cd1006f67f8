"""The only place where the client loads another part, and names the extra that installs it."""

import platform
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from gliomaseg.contract import Backend, GliomasegError

if TYPE_CHECKING:
    import click


class ExtraCommand(NamedTuple):
    extra: str
    module: str
    summary: str
    on_windows: bool = True


_SERVICE, _GATEWAY = "gliomaseg.server.commands", "gliomaseg.server.gateway.commands"
_TRAINING = "gliomaseg.training.commands"
EXTRA_COMMANDS = {
    "batch": ExtraCommand(
        "server", "gliomaseg.server.cohort.command", "Segment a cohort into tables."
    ),
    "serve": ExtraCommand("server", _SERVICE, "Run the gRPC service.", on_windows=False),
    "credentials": ExtraCommand("server", _SERVICE, "Make a trial certificate and token."),
    "gateway": ExtraCommand("server", _GATEWAY, "Run a DICOM node for a PACS.", on_windows=False),
    "jobs": ExtraCommand("server", _GATEWAY, "List or retry the gateway's jobs.", on_windows=False),
    "train": ExtraCommand("training", _TRAINING, "Train or fine-tune a model."),
    "evaluate": ExtraCommand("training", _TRAINING, "Score a model on cases."),
    "import-model": ExtraCommand(
        "import", "gliomaseg.training.importing.command", "Import someone else's model."
    ),
    "outcome": ExtraCommand(
        "outcome", "gliomaseg.training.outcome.command", "Relate features to survival or a class."
    ),
    "tune": ExtraCommand("training", _TRAINING, "Search for training settings."),
}


@contextmanager
def needing(extra: str, purpose: str) -> Iterator[None]:
    """Turn a failed import into a sentence that says what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise GliomasegError(
            f'{purpose} needs {error.name}; install the extra with pip install ".[{extra}]" in the '
            "gliomaseg checkout."
        ) from None


def load_command(name: str) -> "click.Command":
    extra, module, _, on_windows = EXTRA_COMMANDS[name]
    if platform.system() == "Windows" and not on_windows:
        raise GliomasegError(f"`gliomaseg {name}` does not run on Windows; use WSL or Docker.")
    with needing(extra, f"`gliomaseg {name}`"):
        command: click.Command = getattr(import_module(module), name.replace("-", "_"))
    assert command.callback
    command.callback = needing(extra, f"`gliomaseg {name}`")(command.callback)  # it imports late
    return command


@needing("server", "Working without --server")
def load_pipeline(model: Path | None) -> Backend:
    from gliomaseg.core.pipeline import Pipeline

    return Pipeline(model)


@needing("server", "--dicomweb")
def pull_study(url: str, study_uid: str, folder: Path, token: str | None) -> Path:
    from gliomaseg.server.gateway import dicomweb

    return dicomweb.pull_study(url, study_uid, folder, token)
