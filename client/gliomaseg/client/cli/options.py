"""Options that several commands share."""

import functools
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from gliomaseg.client.api import Connector
from gliomaseg.contract import CONVENTIONS, Convention, InvalidInput, Output

Command = Callable[..., Any]
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_OUTPUTS = {
    Output.HTML: "Write a self-contained HTML report.",
    Output.PDF: "Write the report as a PDF.",
    Output.IDENTIFIERS: "Put a DICOM study's patient name, ID and accession number in the reports.",
    Output.MNI: "Write the mask in MNI space, and the transform.",
    Output.OVERLAY_SERIES: "Write a DICOM series with the outlines drawn in, for a DICOM study.",
    Output.PROBABILITIES: "Write each region's probability map.",
    Output.UNCERTAINTY: "Write a map of the model's uncertainty.",
    Output.IMAGES: "Write the sequences, aligned, on the mask's grid.",
    Output.RTSTRUCT: "Write an RT Structure Set, for a DICOM study.",
    Output.FEATURES: "Write radiomics features.",
}


def setting(flag: str, *names: str, **details: Any) -> Callable[[Command], Command]:
    """An option that can also be set in the environment, as GLIOMASEG_ and its name."""
    name = flag.partition("/")[0].removeprefix("--").replace("-", "_").upper()
    return click.option(flag, *names, envvar=f"GLIOMASEG_{name}", show_envvar=True, **details)


def with_options(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """One decorator for several options."""
    return lambda command: functools.reduce(lambda c, option: option(c), reversed(options), command)


def output_flags(*outputs: Output) -> Callable[[Command], Command]:
    """A flag for each output, under its own name."""
    return with_options(
        *(click.option(f"--{o.replace('_', '-')}", is_flag=True, help=_OUTPUTS[o]) for o in outputs)
    )


def _convention_name(
    context: click.Context, option: click.Parameter, text: str | None
) -> str | None:
    try:
        return None if text is None else Convention.parse(text).name
    except InvalidInput as error:
        raise click.BadParameter(str(error)) from None


LABELS_OPTION = click.option(
    "--labels",
    metavar="CONVENTION",
    callback=_convention_name,
    help=f"What the label maps' values mean: {', '.join(CONVENTIONS)}, or a table such as "
    "1=oedema,2=core.",
)
ACCEPT_OPTION = click.option(
    "--accept-mask",
    is_flag=True,
    help="A person has checked each given mask, which settles the flags about it.",
)
TRUST_OPTION = click.option(
    "--trust-names",
    is_flag=True,
    help="Each file is the sequence that it is named as, whatever its voxels look like.",
)
FEATURE_SETTINGS_OPTION = click.option(
    "--feature-settings",
    type=EXISTING_FILE,
    metavar="FILE",
    help="Write radiomics features by these settings, such as a pyradiomics parameter file.",
)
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
CALL_OPTIONS = (
    setting(
        "--token-file",
        type=EXISTING_FILE,
        help="A file that starts with the bearer token; or set GLIOMASEG_TOKEN.",
    ),
    setting(
        "--timeout",
        type=click.FloatRange(0, min_open=True),
        metavar="SECONDS",
        help="Give up on a call to the service after this long.",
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
        *TLS_OPTIONS,
        *CALL_OPTIONS,
    )
    @functools.wraps(command)
    def run(*arguments: Any, server: str | None, model: Path | None, **given: Any) -> Any:
        if server and model:
            if _is_flag("server") == _is_flag("model"):
                raise click.UsageError("Give --server or --model; a service has its own model.")
            server, model = (server, None) if _is_flag("server") else (None, model)
        names = ("ca", "cert", "key", "server_name", "tls", "timeout")
        settings = {name: given.pop(name) for name in names}
        file = given.pop("token_file")
        settings["token"] = _read_token(file) if file else os.environ.get("GLIOMASEG_TOKEN")
        return command(*arguments, connect=Connector(server, model, settings), **given)

    return run


def _is_flag(name: str) -> bool:
    """Whether the option came as a flag, which wins over the environment."""
    source = click.get_current_context().get_parameter_source(name)
    return source is click.core.ParameterSource.COMMANDLINE


def _read_token(file: Path) -> str:
    words = file.read_text(encoding="utf-8-sig", errors="replace").split()
    if not words:
        raise InvalidInput(f"{file} holds no token.")
    return words[0]
