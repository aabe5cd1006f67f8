"""`gliomaseg serve` and `gliomaseg credentials`."""

import asyncio
import shlex
from pathlib import Path
from typing import Any

import click

from gliomaseg.client.cli import EXISTING_FILE, MODEL_OPTION, setting, with_options
from gliomaseg.contract.addresses import DEFAULT_PORT, join_address
from gliomaseg.server.service import ServiceConfig, run_service
from gliomaseg.server.service.config import default_memory_mb
from gliomaseg.server.service.credentials import (
    CERTIFICATE,
    KEY,
    TOKEN,
    VALID_DAYS,
    write_credentials,
)

_PORT = click.IntRange(0, 65535)
_POSITIVE = click.IntRange(1)
_SECONDS = click.FloatRange(0, min_open=True)


@click.command(context_settings={"show_default": True})
@with_options(
    setting("--host", default="127.0.0.1", help="Any but loopback needs TLS and proven callers."),
    setting("--port", type=_PORT, default=DEFAULT_PORT, help="0 takes a free one."),
    MODEL_OPTION,
    setting("--tls-cert", type=EXISTING_FILE, help="The service's PEM certificate chain."),
    setting("--tls-key", type=EXISTING_FILE, help="Its private key."),
    setting("--tokens", type=EXISTING_FILE, help="Require a bearer token: lines of TOKEN [NAME]."),
    setting("--client-ca", type=EXISTING_FILE, help="Require certificates signed by these."),
    setting("--behind-proxy", is_flag=True, help="A proxy provides the TLS; needs --tokens."),
    setting("--workers", type=_POSITIVE, default=2, help="Studies at work at once."),
    setting("--queue", type=click.IntRange(0), default=64, help="Further calls that may wait."),
    setting(
        "--memory-mb",
        type=_POSITIVE,
        default=default_memory_mb,
        show_default="90% of the container's or machine's",
        help="A quarter is for uploads, and the rest for workers.",
    ),
    setting("--max-upload-mb", type=_POSITIVE, default=2048, help="The limit for one call."),
    setting("--stall-seconds", type=_SECONDS, default=30, help="End a transfer stalled this long."),
    setting("--work-seconds", type=_SECONDS, default=600, help="The limit for one study's work."),
    setting("--drain-seconds", type=_SECONDS, default=120, help="Time for calls after SIGTERM."),
    setting("--metrics-port", type=_PORT, help="Serve Prometheus metrics over HTTP."),
    setting("--health-port", type=_PORT, help="Serve gRPC health, alone and without TLS."),
    setting("--monitor-host", default="127.0.0.1", help="The address of those two ports."),
)
def serve(**settings: Any) -> None:
    """Run the gRPC service. It prints its address, and logs JSON lines to standard error."""
    asyncio.run(run_service(ServiceConfig(**settings)))


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), default="credentials")
@with_options(
    click.option(
        "--name",
        "names",
        multiple=True,
        metavar="HOST",
        help="A name or IP address by which callers reach the service; may be repeated.",
    )
)
def credentials(folder: Path, names: tuple[str, ...]) -> None:
    """Make a self-signed certificate and a token in FOLDER, for a trial."""
    write_credentials(folder, names)
    certificate, key, token = (
        shlex.quote(str(folder / name)) for name in (CERTIFICATE, KEY, TOKEN)
    )
    address = join_address(names[0] if names else "localhost", DEFAULT_PORT)
    click.echo(
        f"The certificate lasts {VALID_DAYS} days. Start the service with\n"
        f"  gliomaseg serve --host 0.0.0.0 --tls-cert {certificate} --tls-key {key} "
        f"--tokens {token}\n"
        "Give callers the certificate and the token, but not the key:\n"
        f"  gliomaseg segment STUDY -o OUT --server {address} --ca {certificate} "
        f"--token-file {token}"
    )
