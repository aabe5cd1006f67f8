"""The `gliomaseg` command. Other parts' subcommands are imported only when they are called."""

import os
from typing import Any

import click

from gliomaseg.client.cli.commands import compare, health, score, segment
from gliomaseg.client.cli.view import view
from gliomaseg.client.extras import EXTRA_COMMANDS, load_command
from gliomaseg.contract import GliomasegError


class _Group(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.commands, *EXTRA_COMMANDS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return load_command(cmd_name) if cmd_name in EXTRA_COMMANDS else self.commands.get(cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows = [(name, command.get_short_help_str(80)) for name, command in self.commands.items()]
        rows += [(name, command.summary) for name, command in EXTRA_COMMANDS.items()]
        with formatter.section("Commands"):
            formatter.write_dl(rows)

    def invoke(self, ctx: click.Context) -> Any:
        """Every command's known failures end here, as one sentence and the exit status 1."""
        os.environ.setdefault("GRPC_VERBOSITY", "NONE")  # we report its errors ourselves
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly, as in `gliomaseg jobs | head`
        except (GliomasegError, OSError) as error:
            raise click.ClickException(str(error)) from None


@click.group(
    cls=_Group,
    commands=[segment, view, score, compare, health],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="gliomaseg")
def main() -> None:
    """Segment gliomas in MRI. For research use only; not a medical device."""
