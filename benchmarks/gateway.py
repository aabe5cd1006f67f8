"""The gateway's rate of receiving against DCMTK's storescp, and its time to a delivered result."""

import argparse
import os
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from pynetdicom import AE, StoragePresentationContexts, _config, evt

from benchmarks.scanner_studies import write_scanner_like
from gliomaseg.core.cases import find_cases
from gliomaseg.server.gateway.jobs import ENDED
from tests.dicom_fixtures import uid
from tests.pacs import GatewayProcess, ScriptedPacs, dcmtk, free_port, storescu
from tests.service import eventually

QUIET_SECONDS = 1.0


def send(port: int, study: list[Path]) -> float:
    """The seconds from starting storescu to the release of its one association."""
    start = time.perf_counter()
    storescu(port, *study).check_returncode()
    return time.perf_counter() - start


@contextmanager
def storescp(folder: Path) -> Iterator[int]:
    """At its fastest: it writes the bytes as they come, and does not sync them."""
    port = free_port()

    def listens() -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    command = [dcmtk("storescp"), "-q", "+B", "-pdu", "131072", "-od", folder, str(port)]
    with subprocess.Popen(command) as process:
        try:
            eventually(listens)
            yield port
        finally:
            process.kill()


@contextmanager
def bare_pynetdicom() -> Iterator[int]:
    """The library that the gateway is built on, throwing each instance away."""
    entity = AE()
    entity.supported_contexts, entity.maximum_pdu_size = StoragePresentationContexts, 1 << 20

    def send_at_once(event: evt.Event) -> None:
        event.assoc.dul.socket.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    _config.LOG_HANDLER_LEVEL = "none"
    handlers = [(evt.EVT_REQUESTED, send_at_once), (evt.EVT_C_STORE, lambda event: 0)]
    server = entity.start_server(("127.0.0.1", 0), block=False, evt_handlers=handlers)
    try:
        yield server.server_address[1]
    finally:
        server.shutdown()


def renamed(study: list[Path], study_uid: str) -> list[Path]:
    """Make the files a new study, since a gateway does no work for one it has seen."""
    change = [dcmtk("dcmodify"), "-nb", "-gin", "-m", f"StudyInstanceUID={study_uid}"]
    subprocess.run([*change, *study], check=True)
    return study


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder that holds val/")
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()
    os.environ["TCP_NODELAY"] = "1"  # else DCMTK waits 40 ms an instance on its own packets

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_scanner_like(find_cases(arguments.data / "val")[0], folder / "study", skull=True)
        study = sorted(folder.glob("study/*/*"))
        megabytes = sum(path.stat().st_size for path in study) / 1e6
        rounds = []
        with (
            ScriptedPacs() as pacs,
            storescp(folder) as peer_port,
            bare_pynetdicom() as bare_port,
            GatewayProcess(folder, pacs.address, quiet=QUIET_SECONDS) as gateway,
        ):
            for number in range(arguments.repeats + 1):
                study_uid = uid("round", number)
                theirs = send(peer_port, renamed(study, study_uid))
                bare = send(bare_port, study)
                ours = send(gateway.port, study)
                received = time.time()
                while (job := gateway.jobs(study_uid)[-1]).state not in ENDED:
                    time.sleep(0.5)  # a busier wait would take time from the gateway
                if job.state != "delivered":
                    raise SystemExit(f"The study was {job.state}: {job.reason}")
                rounds.append((ours, bare, theirs, job.changed - received - QUIET_SECONDS))

    ours, bare, theirs, latency = map(median, zip(*rounds[1:], strict=True))
    print(
        f"A raw study of {len(study)} instances, {megabytes:.0f} MB, sent by storescu on loopback."
    )
    print(f"Medians of {arguments.repeats} rounds after a first.\n")
    print("| Receiver | Instances a second | MB/s |\n|---|---|---|")
    for name, seconds in (
        ("gliomaseg gateway, synced", ours),
        ("pynetdicom, keeping nothing", bare),
        ("storescp, not synced", theirs),
    ):
        print(f"| {name} | {len(study) / seconds:.0f} | {megabytes / seconds:.0f} |")
    print(
        f"\nLast instance to all results delivered: the quiet period and {latency:.1f} s "
        f"({rounds[0][-1]:.1f} s for a gateway's first study)."
    )


if __name__ == "__main__":
    main()
