"""A raw four-sequence DICOM study, from the client's first byte to its last, on a warm service."""

import argparse
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.load import PeakMemory
from benchmarks.scanner_studies import write_scanner_like
from gliomaseg.client import Client
from gliomaseg.core.cases import find_cases
from tests.service import running_service


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder that holds val/")
    parser.add_argument("--studies", type=int, default=5)
    arguments = parser.parse_args()

    seconds, stages = [], []
    with tempfile.TemporaryDirectory() as scratch:
        # One more than asked, to warm the service with a study that is not timed.
        cases = find_cases(arguments.data / "val")[: arguments.studies + 1]
        for case in cases:
            write_scanner_like(case, Path(scratch, case.name), skull=True)
        with (
            running_service() as service,
            Client(service.address) as client,
            PeakMemory(service) as memory,
        ):
            for case in cases:
                start = time.perf_counter()
                report = client.segment(Path(scratch, case.name), outputs=("overlay",)).report
                seconds.append(time.perf_counter() - start)
                stages.append(report["timings"])
                assert len(report["sequences"]) == 4 and "stripping" in report["timings"]

    first, *warm = seconds
    print(f"| Raw study with skull, median of {len(warm)} | Seconds |\n|---|---|")
    for stage in stages[0]:
        print(f"| {stage} | {median(timings[stage] for timings in stages[1:]):.2f} |")
    print(f"| End to end | {median(warm):.2f} ({min(warm):.2f} to {max(warm):.2f}) |")
    print(f"| The service's first, which loads torch | {first:.2f} |")
    print(f"\nPeak memory of the service and its worker: {memory.peak / 1e9:.2f} GB")


if __name__ == "__main__":
    main()
