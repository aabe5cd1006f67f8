"""The `gliomaseg` command. Each subcommand is imported only when it is called."""

from importlib import import_module
from typing import NamedTuple

import click


class _Entry(NamedTuple):
    target: str  # module:attribute, below gliomaseg
    summary: str
    extra: str = "server"  # to install if its imports fail


_COMMANDS = {
    "segment": _Entry("client.commands:segment", "Segment one study."),
    "view": _Entry("client.viewer.command:view", "See, check and correct a study in the browser."),
    "score": _Entry("client.commands:score", "Score a mask against a reference."),
    "compare": _Entry("client.compare:compare", "Give the change between two results."),
    "batch": _Entry("server.cohort.command:batch", "Segment a cohort into tables."),
    "serve": _Entry("server.commands:serve", "Run the gRPC service."),
    "credentials": _Entry("server.commands:credentials", "Make a trial certificate and token."),
    "health": _Entry("client.commands:health", "Ask a service whether it is serving."),
    "gateway": _Entry("server.gateway.commands:gateway", "Run a DICOM node for a PACS."),
    "jobs": _Entry("server.gateway.commands:jobs", "List or retry the gateway's jobs."),
    "train": _Entry("training.commands:train", "Train or fine-tune a model.", "training"),
    "evaluate": _Entry("training.commands:evaluate", "Score a model on cases.", "training"),
    "tune": _Entry("training.commands:tune", "Search for training settings.", "training"),
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module, attribute = _COMMANDS[cmd_name].target.split(":")
        try:
            command: click.Command = getattr(import_module(f"gliomaseg.{module}"), attribute)
        except ModuleNotFoundError as error:
            raise click.ClickException(
                f"`gliomaseg {cmd_name}` needs {error.name}; install the extra with "
                f'pip install ".[{_COMMANDS[cmd_name].extra}]" in the gliomaseg checkout.'
            ) from None
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, entry.summary) for name, entry in _COMMANDS.items()])


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="gliomaseg")
def main() -> None:
    """Segment gliomas in MRI. For research use only; not a medical device."""
