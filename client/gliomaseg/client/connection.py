"""The command-line options that choose between a service and this process."""

import functools
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import click

from gliomaseg.client.api import Client
from gliomaseg.client.errors import GliomasegError, InvalidInput

Command = Callable[..., Any]
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@dataclass(frozen=True)
class Connect:
    """Gives a new Client on each call. It can be sent to another process."""

    server: str | None = None
    model: Path | None = None
    settings: dict[str, Any] = field(default_factory=dict, repr=False)  # holds the token

    def __call__(self) -> Client:
        return Client(self.server, **self.settings) if self.server else Client.local(self.model)


def setting(flag: str, *names: str, **details: Any) -> Callable[[Command], Command]:
    """An option that can also be set in the environment, as GLIOMASEG_ and its name."""
    name = flag.partition("/")[0].removeprefix("--").replace("-", "_").upper()
    return click.option(flag, *names, envvar=f"GLIOMASEG_{name}", show_envvar=True, **details)


def with_options(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """One decorator for several options, which also shows our errors without a traceback."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def run(*arguments: Any, **given: Any) -> Any:
            os.environ.setdefault("GRPC_VERBOSITY", "NONE")  # we report its errors ourselves
            try:
                return command(*arguments, **given)
            except GliomasegError as error:
                raise click.ClickException(str(error)) from None

        decorated: Command = run
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate


MODEL_OPTION = setting(
    "--model",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="A model folder, in place of the shipped model.",
)
TLS_OPTIONS = (
    setting("--ca", type=EXISTING_FILE, help="Trust the service by these PEM certificates."),
    setting("--cert", type=EXISTING_FILE, help="This caller's PEM certificate."),
    setting("--key", type=EXISTING_FILE, help="The private key of --cert."),
    setting("--server-name", metavar="NAME", help="The name in the service's certificate."),
    setting(
        "--tls/--plaintext",
        default=None,
        help="Encrypt or not.  [default: TLS, but for loopback without --ca or --cert]",
    ),
)


def connection_options(command: Command) -> Command:
    """Add --server, --model, and the TLS and token flags, and pass them on as `connect`."""

    @with_options(
        setting(
            "--server",
            metavar="HOST:PORT",
            help="A service, or several with commas. Without it the work is done here.",
        ),
        MODEL_OPTION,
        setting(
            "--token-file",
            type=EXISTING_FILE,
            help="A file that starts with the bearer token; or set GLIOMASEG_TOKEN.",
        ),
        *TLS_OPTIONS,
        setting(
            "--timeout",
            type=click.FloatRange(0, min_open=True),
            metavar="SECONDS",
            help="Give up on a call to the service after this long.",
        ),
    )
    @functools.wraps(command)
    def run(*arguments: Any, server: str | None, model: Path | None, **given: Any) -> Any:
        if server and model:
            if _typed("server") == _typed("model"):
                raise click.UsageError("Give --server or --model; a service has its own model.")
            server, model = (server, None) if _typed("server") else (None, model)
        names = ("ca", "cert", "key", "server_name", "tls", "timeout")
        settings = {name: given.pop(name) for name in names}
        settings["token"] = _read_token(given.pop("token_file"))
        return command(*arguments, connect=Connect(server, model, settings), **given)

    return run


def _typed(name: str) -> bool:
    """Whether the option came as a flag, which wins over the environment."""
    source = click.get_current_context().get_parameter_source(name)
    return source is click.core.ParameterSource.COMMANDLINE


def _read_token(file: Path | None) -> str | None:
    if file is None:
        return os.environ.get("GLIOMASEG_TOKEN")
    words = file.read_text(encoding="utf-8-sig", errors="replace").split()
    if not words:
        raise InvalidInput(f"{file} holds no token.")
    return words[0]
