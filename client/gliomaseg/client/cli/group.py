"""The `gliomaseg` command. Other parts' subcommands are imported only when they are called."""

import atexit
import gc
import os
import signal
import sys
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import click

from gliomaseg.client.cli.advice import advice_on
from gliomaseg.client.cli.commands import compare, health, score, segment
from gliomaseg.client.cli.timeline import timeline
from gliomaseg.client.cli.view import view
from gliomaseg.client.extras import EXTRA_COMMANDS, load_command
from gliomaseg.contract import GliomasegError
from gliomaseg.contract.names import printable
from gliomaseg.contract.scratch import clear_abandoned


class _Group(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.commands, *EXTRA_COMMANDS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return load_command(cmd_name) if cmd_name in EXTRA_COMMANDS else self.commands.get(cmd_name)

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        name, command, rest = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing:
            _refuse_repeats(command, rest)
        return name, command, rest

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows = [(name, command.get_short_help_str(80)) for name, command in self.commands.items()]
        rows += [(name, command.summary) for name, command in EXTRA_COMMANDS.items()]
        with formatter.section("Commands"):
            formatter.write_dl(rows)

    def invoke(self, ctx: click.Context) -> Any:
        """Every command's known failures end here, as one sentence and the exit status 1."""
        os.environ.setdefault("GRPC_VERBOSITY", "NONE")  # we report its errors ourselves
        atexit.register(gc.freeze)  # a last collection through the libraries takes half a second
        try:
            with _unwinding_on_signals():
                clear_abandoned()
                return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly, as in `gliomaseg jobs | head`
        except OSError as error:
            raise click.ClickException(printable(str(error))) from None
        except GliomasegError as error:
            command = self.commands.get(ctx.invoked_subcommand or "")
            sentences = [str(error), *advice_on([error.code], command)]
            raise click.ClickException(printable(" ".join(sentences))) from None


def _refuse_repeats(command: click.Command, arguments: list[str]) -> None:
    """click would keep the last file or address of several, without a word."""
    lenient = click.Context(command, resilient_parsing=True)
    _, _, given = command.make_parser(lenient).parse_args(list(arguments))
    for option, count in Counter(given).items():
        is_single = isinstance(option, click.Option) and not (option.multiple or option.is_flag)
        is_number = isinstance(option.type, click.types.IntParamType | click.types.FloatParamType)
        if count > 1 and is_single and not is_number:
            raise click.UsageError(f"{option.opts[-1]} was given {count} times; give it once.")


@contextmanager
def _unwinding_on_signals() -> Iterator[None]:
    """By default these end the process at once, which leaves its temporary files behind."""
    with ExitStack() as restore:
        for number in signal.Signals:
            if (
                number.name in ("SIGTERM", "SIGHUP")
                and signal.getsignal(number) == signal.SIG_DFL  # nohup ignores one
                and threading.current_thread() is threading.main_thread()
            ):
                signal.signal(number, lambda received, _: sys.exit(128 + received))
                restore.callback(signal.signal, number, signal.SIG_DFL)
        yield


@click.group(
    cls=_Group,
    commands=[segment, view, score, compare, timeline, health],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="gliomaseg")
def main() -> None:
    """Segment gliomas in MRI. For research use only; not a medical device."""
