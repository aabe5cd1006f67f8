"""A real `gliomaseg serve` process on a free loopback port, and the real command line."""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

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

    def workers(self):
        return psutil.Process(self.process.pid).children()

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
