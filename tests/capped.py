"""Running hostile input in a process that the system stops if it takes much memory or time."""

import os
import subprocess
import sys

_PROGRAM = """
import resource, sys
from pathlib import Path
from gliomaseg.contract import InvalidInput, Job, SourceFile
from gliomaseg.core.read import expanded
from gliomaseg.core.read.dicom import find_series

mapped = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (mapped + (256 << 20),) * 2)
resource.setrlimit(resource.RLIMIT_FSIZE, (64 << 20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
for study in map(Path, sys.argv[1:]):
    paths = sorted(study.iterdir()) if study.is_dir() else [study]
    try:
        with expanded(Job(tuple(map(SourceFile.at, paths)))) as job:
            for series in find_series(job.files):
                series.read()
        print("accepted")
    except InvalidInput as error:
        print(type(error).__name__, error)
"""


def verdicts_under_caps(*studies):
    """How each zip or folder was refused, with 256 MiB of memory and 64 MiB a file to spare."""
    done = subprocess.run(
        [sys.executable, "-c", _PROGRAM, *studies],
        capture_output=True,
        text=True,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()
