"""Raw studies with skull, from the client's first byte to its last, against the MONAI bundle."""

import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from benchmarks.harness import data_parser, machine, print_table, run_peer, run_process, warm_peer
from benchmarks.scanner_studies import write_scanner_like
from gliomaseg.client import Client
from gliomaseg.core.cases import find_cases
from tests.load import PeakMemory
from tests.service import GLIOMASEG, running_service

_HEAD_FILES = ("flair.nii.gz", "t1.nii.gz", "t1c.nii.gz")


def warm(studies: Sequence[Path]) -> tuple[float, float, dict[str, float]]:
    """Median seconds after the first study, peak GB, and each stage's seconds."""
    seconds, stages = [], []
    with (
        running_service() as service,
        Client(service.address) as client,
        PeakMemory(service) as memory,
    ):
        for study in studies:
            start = time.perf_counter()
            report = client.segment(study, outputs=("overlay",)).report
            seconds.append(time.perf_counter() - start)
            stages.append(report["timings"])
            assert report["had_skull"]
    each = {stage: median(one[stage] for one in stages[1:]) for stage in stages[0]}
    return median(seconds[1:]), memory.peak / 1e9, each


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--studies", type=int, default=5)
    arguments = parser.parse_args()

    # One more than asked, to warm the service with a study that is not timed.
    cases = find_cases(arguments.data / "val")[: arguments.studies + 1]
    heads = sorted((arguments.data / "heads/low-grade/val").glob("*/"))
    heads = [head for head in heads if all((head / name).exists() for name in _HEAD_FILES)]
    with tempfile.TemporaryDirectory() as scratch:
        dicom = [Path(scratch, case.name) for case in cases]
        for case, folder in zip(cases, dicom, strict=True):
            write_scanner_like(case, folder, skull=True)
        runs = {"DICOM, four series": warm(dicom)}
        if heads:
            runs["NIfTI, three sequences"] = warm(heads[: len(cases)])
        out = Path(scratch, "out")
        cold = [run_process(*GLIOMASEG, "segment", study, "-o", out) for study in dicom[:3]]
    prepared = [case.files[0].path.parent for case in cases[:2]]
    (peer, peer_gb), cold_peer = warm_peer("bundle", prepared), run_peer("bundle", prepared[0])

    def row(name: str, seconds: float, gb: float, theirs: float) -> list[str]:
        return [name, f"{seconds:.1f}", f"{theirs / seconds:.1f}", f"{gb:.2f}"]

    print(f"{machine()}. The bundle is given a prepared study.\n")
    print_table(
        ["Study", "Seconds", "Times as fast as the bundle", "Peak GB"],
        [
            *(row(f"{name}, warm", seconds, gb, peer) for name, (seconds, gb, _) in runs.items()),
            row("MONAI bundle, warm", peer, peer_gb, peer),
            row(
                "DICOM, cold `gliomaseg segment`",
                median(run.seconds for run in cold),
                max(run.peak_gb for run in cold),
                cold_peer.seconds,
            ),
            row("MONAI bundle, cold", cold_peer.seconds, cold_peer.peak_gb, cold_peer.seconds),
        ],
    )
    print_table(
        ["Seconds", *next(iter(runs.values()))[2]],
        [[name, *(f"{s:.2f}" for s in stages.values())] for name, (*_, stages) in runs.items()],
    )


if __name__ == "__main__":
    main()
