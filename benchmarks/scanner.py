"""A raw four-sequence DICOM study, from the client's first byte to its last, on a warm service."""

import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.harness import data_parser, print_table, warm_peer
from benchmarks.scanner_studies import write_scanner_like
from gliomaseg.client import Client
from gliomaseg.core.cases import find_cases
from tests.load import PeakMemory
from tests.service import running_service


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--studies", type=int, default=5)
    arguments = parser.parse_args()

    # One more than asked, to warm the service with a study that is not timed.
    cases = find_cases(arguments.data / "val")[: arguments.studies + 1]
    peer_seconds, peer_gb = warm_peer("bundle", [case.files[0].path.parent for case in cases[:2]])
    seconds, stages = [], []
    with tempfile.TemporaryDirectory() as scratch:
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
                assert report["had_skull"]

    first, *warm = seconds
    print_table(
        [f"Median of {len(warm)} raw studies with skull", "Seconds", "Peak memory, GB"],
        [
            *([name, f"{median(s[name] for s in stages[1:]):.2f}", ""] for name in stages[0]),
            ["End to end", f"{median(warm):.2f}", f"{memory.peak / 1e9:.2f}"],
            ["The service's first", f"{first:.2f}", ""],
            ["MONAI bundle, warm, on a prepared study", f"{peer_seconds:.2f}", f"{peer_gb:.2f}"],
        ],
    )


if __name__ == "__main__":
    main()
