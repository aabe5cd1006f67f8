"""`gliomaseg gateway` and `gliomaseg jobs`."""

import json
import logging
import os
import re
import signal
import ssl
import threading
import time
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gliomaseg.client import Connector
from gliomaseg.client.cli import EXISTING_FILE, connection_options, setting
from gliomaseg.contract import InvalidInput
from gliomaseg.contract.names import printable
from gliomaseg.server.gateway.database import FILE_NAME, Database
from gliomaseg.server.gateway.jobs import ENDED, JobQueue, QueuedJob, State

if TYPE_CHECKING:
    from gliomaseg.server.gateway.archives import Archive
    from gliomaseg.server.gateway.sending import Route

_POSITIVE = click.FloatRange(min=0, min_open=True)


def _pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text, re.IGNORECASE)
    except re.error as error:
        raise ValueError(f"{text!r} is no regular expression: {error}.") from None


_spool_option = click.option(
    "--spool",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="GLIOMASEG_SPOOL",
    default=lambda: Path.home() / ".local/state/gliomaseg/spool",
    show_default="~/.local/state/gliomaseg/spool",
    help="Folder of the queue and its images.",
)


@click.command(context_settings={"show_default": True})
@click.option(
    "--destination",
    "destinations",
    required=True,
    multiple=True,
    metavar="[KINDS=]AET@HOST:PORT|URL",
    help="Where results go: a DICOM node, or the root of a DICOMweb service. Repeatable; KINDS "
    "takes the place of --send for this one.",
)
@click.option("--host", default="127.0.0.1", help="Address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=11112, help="0 takes a free one.")
@click.option("--ae-title", default="GLIOMASEG", help="The gateway's own AE title.")
@click.option(
    "--allow",
    multiple=True,
    metavar="AET[@HOST]",
    help="A caller to admit, by name, address or network. Repeatable; needed off loopback.",
)
@_spool_option
@click.option(
    "--quiet-period",
    type=_POSITIVE,
    default=10.0,
    help="Seconds without an image that end a study.",
)
@click.option(
    "--send",
    default="seg,sr,pdf,key-images,notice",
    help="What to send: any of those, rtstruct and overlay-series.",
)
@click.option("--take-description", type=_pattern, metavar="REGEX", help="Take only such studies.")
@click.option("--skip-description", type=_pattern, metavar="REGEX", help="Leave out such studies.")
@click.option(
    "--priors", metavar="AET@HOST:PORT|URL", help="Compare with earlier studies in this archive."
)
@click.option("--body-part", multiple=True, help="Take only this, as in BRAIN. Repeatable.")
@click.option("--min-age", type=click.IntRange(0), help="Leave out younger patients.")
@click.option("--max-age", type=click.IntRange(1), help="Leave out older patients.")
@setting("--metrics-port", type=click.IntRange(0, 65535), help="Serve /metrics and /health.")
@setting("--monitor-host", default="127.0.0.1", help="The address of that port.")
@click.option(
    "--keep-hours",
    type=click.FloatRange(min=0),
    default=24.0,
    help="How long a finished study stays in the spool, for late series.",
)
@click.option(
    "--time-limit", type=_POSITIVE, default=900.0, help="Seconds that segmenting a study may take."
)
@click.option(
    "--min-free-mb",
    type=click.IntRange(min=0),
    default=256,
    help="Images are turned away when the spool's disk has less left.",
)
@click.option("--dicom-cert", type=EXISTING_FILE, help="Certificate (PEM): receive over TLS only.")
@click.option("--dicom-key", type=EXISTING_FILE, help="Its private key.")
@click.option(
    "--dicom-client-ca", type=EXISTING_FILE, help="Callers need a certificate signed by this."
)
@click.option("--destination-tls", is_flag=True, help="Use TLS to a DICOM destination.")
@click.option(
    "--destination-ca", type=EXISTING_FILE, help="Trust this for the destination; implies TLS."
)
@click.option(
    "--destination-token-file", type=EXISTING_FILE, help="Bearer token for a DICOMweb destination."
)
@connection_options
def gateway(
    *,
    connect: Connector,
    destinations: tuple[str, ...],
    host: str,
    port: int,
    ae_title: str,
    allow: tuple[str, ...],
    spool: Path,
    quiet_period: float,
    send: str,
    take_description: re.Pattern[str] | None,
    skip_description: re.Pattern[str] | None,
    body_part: tuple[str, ...],
    priors: str | None,
    min_age: int | None,
    max_age: int | None,
    metrics_port: int | None,
    monitor_host: str,
    keep_hours: float,
    time_limit: float,
    min_free_mb: int,
    dicom_cert: Path | None,
    dicom_key: Path | None,
    dicom_client_ca: Path | None,
    destination_tls: bool,
    destination_ca: Path | None,
    destination_token_file: Path | None,
) -> None:
    """Run a DICOM node that segments the studies sent to it and sends the results on."""
    # Loaded here, so that `gliomaseg jobs` starts without the DICOM libraries.
    from gliomaseg.server.gateway.callers import Caller, checked_ae_title
    from gliomaseg.server.gateway.node import Gateway
    from gliomaseg.server.gateway.rules import Rules

    if (dicom_key or dicom_client_ca) and not dicom_cert:
        raise click.UsageError("--dicom-key and --dicom-client-ca need --dicom-cert.")
    ae_title, sending_tls = checked_ae_title(ae_title), None
    if destination_tls or destination_ca:
        sending_tls = _tls(ssl.Purpose.SERVER_AUTH, dicom_cert, dicom_key, destination_ca)
    routes = _routes(
        destinations, send, ae_title, sending_tls, destination_ca, destination_token_file
    )
    parts = tuple(part.strip().upper() for part in ",".join(body_part).split(",") if part)
    receiving_tls = None
    if dicom_cert:
        receiving_tls = _tls(ssl.Purpose.CLIENT_AUTH, dicom_cert, dicom_key, dicom_client_ca)
    node = Gateway(
        spool=spool,
        connect=connect,
        routes=routes,
        archive=_archive(priors, routes, ae_title, sending_tls, destination_ca) if priors else None,
        rules=Rules(take_description, skip_description, parts, min_age, max_age),
        monitor_host=monitor_host,
        metrics_port=metrics_port,
        ae_title=ae_title,
        host=host,
        port=port,
        callers=[Caller.parse(text) for text in allow],
        tls=receiving_tls,
        quiet_seconds=quiet_period,
        keep_seconds=keep_hours * 3600,
        limit_seconds=time_limit,
        reserve_bytes=min_free_mb << 20,
    )
    os.umask(0o077)
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    target = " and ".join(str(route.destination) for route in routes)
    node.run(
        stop,
        lambda port: click.echo(f"{ae_title} listens on {host}:{port}; results go to {target}"),
    )


def _routes(
    destinations: tuple[str, ...],
    send: str,
    ae_title: str,
    tls: ssl.SSLContext | None,
    ca: Path | None,
    token_file: Path | None,
) -> "list[Route]":
    from gliomaseg.server.gateway.destinations import DicomNode, DicomWebServer
    from gliomaseg.server.gateway.sending import Kind, Route

    # One archive's token must not be shown to another.
    if token_file and sum("://" in text for text in destinations) != 1:
        raise click.UsageError("--destination-token-file is for one DICOMweb destination.")
    routes: dict[str, Route] = {}
    for text in destinations:
        own = re.fullmatch(r"([a-z, -]+)=(.+)", text)
        words, address = own.groups() if own else (send, text)
        try:
            kinds = {Kind(word.strip().lower()) for word in words.split(",")}
        except ValueError:
            where = "--destination" if own else "--send"
            raise click.UsageError(f"{where} takes some of {', '.join(Kind)}.") from None
        if tls and address.lower().startswith("http://"):
            raise click.UsageError("TLS to a DICOMweb destination needs an https:// URL.")
        target = (
            DicomWebServer(address, token_file, ca)
            if "://" in address
            else DicomNode.parse(address, ae_title, tls)
        )
        if str(target) in routes:
            raise click.UsageError(f"--destination names {target} twice.")
        routes[str(target)] = Route(target, kinds)
    return list(routes.values())


def _archive(
    address: str, routes: "list[Route]", ae_title: str, tls: ssl.SSLContext | None, ca: Path | None
) -> "Archive":
    from gliomaseg.server.gateway.archives import DicomArchive, DicomWebArchive
    from gliomaseg.server.gateway.destinations import DicomNode, DicomWebServer
    from gliomaseg.server.gateway.sending import Kind

    if not any(Kind.PDF in route.kinds for route in routes):
        raise click.UsageError("--priors makes a PDF, and no destination takes pdf.")
    if "://" not in address:
        return DicomArchive(DicomNode.parse(address, ae_title, tls))
    # An archive that is also a destination gets that one's token.
    servers = [r.destination for r in routes if isinstance(r.destination, DicomWebServer)]
    own = DicomWebServer(address, None, ca)
    return DicomWebArchive(next((one for one in servers if str(one) == str(own)), own))


@click.command()
@_spool_option
@click.option("--state", type=click.Choice([s.value for s in State]), help="List only these.")
@click.option("--accession", metavar="NUMBER", help="List only those with this accession number.")
@click.option("--retry", type=int, multiple=True, metavar="JOB", help="Queue a job again.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
def jobs(
    spool: Path, state: str | None, accession: str | None, retry: tuple[int, ...], as_json: bool
) -> None:
    """List the gateway's jobs with their state and reason, or retry one."""
    if not os.access(spool / FILE_NAME, os.R_OK):
        raise click.ClickException(f"{spool} is no spool that this user can read; see --spool.")
    with closing(Database(spool)) as database:
        queue = JobQueue(database)
        for job_id in retry:
            click.echo(f"Job {job_id} is {queue.retry(job_id)}.")
        if not retry:
            wanted = accession and accession.strip().casefold()
            rows = [
                _row(job)
                for job in queue.all()
                if state in (None, job.state) and wanted in (None, job.accession.strip().casefold())
            ]
            click.echo(json.dumps(rows, indent=2) if as_json else printable(_table(rows)))


def _row(job: QueuedJob) -> dict[str, object]:
    waits = job.state not in (*ENDED, State.SEGMENTING) and job.due > time.time()
    return {
        "job": job.id,
        "state": job.state,
        "received": _local_time(job.created),
        "caller": job.caller,
        "study_uid": job.study_uid,
        "accession": job.accession,
        "code": job.code,
        "reason": job.reason,
        "attempts": job.attempts,
        "next_attempt": _local_time(job.due) if waits else None,
        "cleared": bool(job.cleared),
    }


def _table(rows: list[dict[str, object]]) -> str:
    """A line to a job, never wrapped, so that grep finds a UID."""
    if not rows:
        return "No jobs."
    columns = ("job", "state", "received", "caller", "study_uid", "accession", "reason")
    lines = [[c.upper() for c in columns], *([str(row[c]) for c in columns] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def _local_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds).astimezone().isoformat(timespec="seconds")


def _tls(
    purpose: ssl.Purpose, certificate: Path | None, key: Path | None, ca: Path | None
) -> ssl.SSLContext:
    """Python's defaults: TLS 1.2 or later, and only ciphers with forward secrecy."""
    try:
        context = ssl.create_default_context(purpose, cafile=ca)
        if certificate:
            context.load_cert_chain(certificate, key)
    except ssl.SSLError:
        names = ", ".join(str(path) for path in (certificate, key, ca) if path)
        raise InvalidInput(f"{names}: not PEM certificates with a matching key.") from None
    if ca:
        context.verify_mode = ssl.CERT_REQUIRED
    return context
