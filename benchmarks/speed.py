"""gliomaseg beside its peers, from four `.nii.gz` files to written masks."""

import sys
import tempfile
from pathlib import Path
from statistics import median

import torch

from benchmarks.harness import (
    data_parser,
    machine,
    print_table,
    run_peer,
    run_process,
    seconds_of,
    warm_peer,
)
from gliomaseg.client import Client
from gliomaseg.training.fit.processes import has_bfloat16
from tests.load import PeakMemory
from tests.service import GLIOMASEG, running_service

PEERS = {
    "bundle": "MONAI bundle as published (fp32)",
    "bundle-bf16": "MONAI bundle in bf16",
    "nnunet": "nnU-Net, one fold, no mirroring",
}


def warm(studies: list[Path], out: Path) -> tuple[list[float], dict[str, float], float]:
    """Seconds for each study, none of which the server has seen; stages; and peak memory."""
    timings = []
    with running_service() as service, Client(service.address) as client:

        def segment(study: Path) -> None:
            result = client.segment(study)
            result.save(out)
            timings.append(result.report["timings"])

        with PeakMemory(service) as memory:
            segment(studies[0])
        seconds = [seconds_of(segment, study) for study in studies[1:]]
    stages = {stage: median(t.get(stage, 0) for t in timings[1:]) for stage in timings[0]}
    return seconds, stages, memory.peak / 1e9


def three_visits(studies: list[Path], out: Path) -> float:
    """Median seconds for a timeline of one study given three times. Each visit is done in full."""
    with running_service() as service, Client(service.address) as client:

        def follow(study: Path) -> None:
            client.timeline([study] * 3).save(out / study.name)

        return median([seconds_of(follow, study) for study in studies[:4]][1:])


def main() -> None:
    parser = data_parser(__doc__)
    # Emulated bfloat16 takes many minutes a study.
    usable = [peer for peer in PEERS if "bf16" not in peer or has_bfloat16(torch.device("cpu"))]
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=usable)
    arguments = parser.parse_args()
    studies = sorted((arguments.data / "val").glob("*/"))
    with tempfile.TemporaryDirectory() as out:
        seconds, stages, served_gb = warm(studies, Path(out))
        timeline = three_visits(studies, Path(out))
        cold = [run_process(*GLIOMASEG, "segment", study, "-o", out) for study in studies[:5]]
    ours = median(seconds)
    print(f"{machine()}. The peers have random weights.\n")

    rows = [["gliomaseg, client and service", f"{ours:.3f}", "1", f"{served_gb:.2f}"]]
    rows.append(["a timeline of three visits", f"{timeline:.2f}", f"{timeline / ours:.1f}", ""])
    for peer in arguments.peers:
        theirs, peak_gb = warm_peer(peer, studies[: 2 if peer == "nnunet" else 4])
        rows.append([PEERS[peer], f"{theirs:.2f}", f"{theirs / ours:.1f}", f"{peak_gb:.2f}"])
    print_table(["Warm", "Seconds", "Times ours", "Peak GB"], rows)
    print(f"Our {len(seconds)} studies took {min(seconds):.2f} to {max(seconds):.2f} s.\n")

    stages["checks, transfer and saving"] = ours - sum(stages.values())
    print_table(["Stage", "ms"], [[stage, round(1000 * s)] for stage, s in stages.items()])

    ours, theirs = median(run.seconds for run in cold), run_peer("bundle", studies[0])
    rows = [
        ["`gliomaseg segment`", f"{ours:.2f}", "1", f"{max(run.peak_gb for run in cold):.2f}"],
        [
            "MONAI bundle",
            *(f"{n:.2f}" for n in (theirs.seconds, theirs.seconds / ours, theirs.peak_gb)),
        ],
    ]
    print_table(["Cold process", "Seconds", "Times ours", "Peak GB"], rows)

    starts = {
        "`gliomaseg --help`": [*GLIOMASEG, "--help"],
        "`gliomaseg segment --help`": [*GLIOMASEG, "segment", "--help"],
        "Import and make a `Client`": [
            sys.executable,
            "-c",
            "import gliomaseg.client as c; c.Client()",
        ],
    }
    rows = [
        [name, f"{median(run_process(*command).seconds for _ in range(5)):.2f}"]
        for name, command in starts.items()
    ]
    print_table(["Start", "Seconds"], rows)


if __name__ == "__main__":
    main()
