"""A real `gliomaseg serve` process on a free loopback port, and the real command line."""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

import psutil
from prometheus_client.parser import text_string_to_metric_families

GLIOMASEG = (sys.executable, "-m", "gliomaseg.client")


def gliomaseg(*arguments, env=None, cwd=None):
    """Run a command to its end."""
    return subprocess.run(
        [*GLIOMASEG, *map(str, arguments)],
        env=os.environ | (env or {}),
        cwd=cwd,
        capture_output=True,
        text=True,
        timeout=300,
    )


def eventually(condition, seconds=60):
    """The condition's value, once it is true."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.01)
    return value


def workers_of(process):
    """Its children, less the one in which multiprocessing tracks its resources."""
    found = []
    for child in psutil.Process(process.pid).children():
        with suppress(psutil.NoSuchProcess):
            found += [child] if "--multiprocessing-fork" in child.cmdline() else []
    return found


@dataclass
class Service:
    address: str
    process: subprocess.Popen
    log_file: Path
    temporary: Path  # its TMPDIR

    def events(self, event):
        """The log's lines of one kind."""
        lines = map(json.loads, self.log_file.read_text().split("\n")[:-1])
        return [line for line in lines if line["event"] == event]

    def metric(self, name, **labels):
        """Needs `--metrics-port=0`."""
        for family in text_string_to_metric_families(self.metrics()):
            for sample in family.samples:
                if sample.name == f"gliomaseg_{name}" and sample.labels == labels:
                    return sample.value
        return 0

    def metrics(self):
        with closing(HTTPConnection(self.events("serving")[0]["metrics"])) as connection:
            connection.request("GET", "/metrics")
            return connection.getresponse().read().decode()

    def workers(self):
        return workers_of(self.process)

    @contextmanager
    def paused(self):
        """Hold the workers still, so that calls stay in flight for as long as a test needs."""
        workers = self.workers()
        for worker in workers:
            worker.suspend()
        try:
            yield workers
        finally:
            for worker in workers:
                with suppress(psutil.NoSuchProcess):
                    worker.resume()

    def spooled(self):
        """What it holds of callers' studies."""
        return [
            Path(parent, name)
            for parent, folders, files in os.walk(self.temporary)
            for name in folders + files
            if not name.startswith(("gliomaseg-serve-", "in-use"))
        ]


@contextmanager
def running_service(*flags, workers=1, env=None):
    """`with running_service("--model", folder) as service: Client(service.address)`."""
    with tempfile.TemporaryDirectory() as folder:
        log_file, temporary = Path(folder, "log"), Path(folder, "tmp")
        temporary.mkdir()
        with log_file.open("w") as log:
            process = subprocess.Popen(
                [*GLIOMASEG, "serve", "--port=0", f"--workers={workers}", *map(str, flags)],
                env=os.environ | {"TMPDIR": str(temporary)} | (env or {}),
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        with process:
            try:
                announcement = process.stdout.readline()
                assert announcement, log_file.read_text()
                yield Service(announcement.split()[-1], process, log_file, temporary)
            finally:
                process.terminate()
                try:
                    process.wait(30)
                finally:
                    process.kill()
