"""Every timing benchmark, each in a process of its own: `python -m benchmarks DATA`."""

import subprocess
import sys

from benchmarks.harness import data_parser

SECTIONS = (
    "speed",
    "scaling",
    "growth",
    "scanner",
    "dicom",
    "gateway",
    "viewer",
    "correction",
    "cohort",
    "load",
)

data = data_parser(__doc__).parse_args().data
for section in SECTIONS:
    print(f"\n## {section}\n", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{section}", data], check=True)
