"""Cohorts: throughput beside the MONAI bundle, memory, planning, and the speed of features."""

import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from benchmarks.cohort_features import compare_features
from benchmarks.harness import (
    Finished,
    data_parser,
    machine,
    print_table,
    run_process,
    seconds_of,
    warm_peer,
)
from gliomaseg.core.cases import Case, find_cases

FEW = 10


def batch(cases: Sequence[Case], folder: Path) -> Finished:
    """The whole command from a cold start, with overlays, scores, tables and the contact sheet."""
    (folder / "cohort").mkdir(parents=True, exist_ok=True)
    for index, case in enumerate(cases):
        if not (link := folder / "cohort" / f"{index:03}").exists():
            link.symlink_to(case.files[0].path.parent)
    command = ("batch", folder / "cohort", "-o", folder / "out")
    return run_process(sys.executable, "-m", "gliomaseg.client", *command)


def planning_seconds(case: Case, rows: int, folder: Path) -> float:
    """From a manifest to the list of what is to do, which looks at every file."""
    from gliomaseg.server.cohort.listing import list_entries, refuse_inputs_in
    from gliomaseg.server.cohort.run import CohortRun
    from gliomaseg.server.cohort.store import Store
    from gliomaseg.server.cohort.work import CohortConfig

    study, reference = case.files[0].path.parent, case.references[0].path
    lines = ["case,study,reference", *(f'{row},"{study}","{reference}"' for row in range(rows))]
    (folder / "manifest.csv").write_text("\n".join(lines))

    def plan() -> None:
        entries = list_entries(folder / "manifest.csv")
        refuse_inputs_in(folder / "out", entries)
        run = CohortRun(entries, folder, Store(folder / "out", CohortConfig("", ("overlay",))))
        assert len(run.to_do) == rows

    return seconds_of(plan)


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--cases", type=int, help="the first so many; by default all")
    parser.add_argument("--peer-cases", type=int, default=2, help="the first only warms it up")
    parser.add_argument("--feature-cases", type=int, default=5)
    parser.add_argument("--rows", type=int, default=10_000)
    arguments = parser.parse_args()
    cases = find_cases(arguments.data)[: arguments.cases]

    print(f"{machine()}.\n")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        few = batch(cases[:FEW], folder / "few")
        whole, again = batch(cases, folder / "all"), batch(cases, folder / "all")
        runs = [
            (f"batch, {len(cases[:FEW])} cases", few.seconds / len(cases[:FEW]), few.peak_gb),
            (f"batch, {len(cases)} cases", whole.seconds / len(cases), whole.peak_gb),
        ]
        if arguments.peer_cases:
            studies = [case.files[0].path.parent for case in cases[: arguments.peer_cases]]
            runs.append(("MONAI bundle, warm", *warm_peer("bundle", studies)))
        print_table(
            ["Run", "Seconds a case", f"Throughput against {runs[-1][0]}", "Peak GB"],
            [[name, f"{s:.2f}", f"{runs[-1][1] / s:.1f}×", f"{gb:.2f}"] for name, s, gb in runs],
        )
        planning = planning_seconds(cases[0], arguments.rows, folder)
        print(f"A second run, which finds every case done: {again.seconds:.1f} s.")
        print(f"Planning a manifest of {arguments.rows:,} rows: {planning:.1f} s.\n")

    chosen = cases[:: max(len(cases) // arguments.feature_cases, 1)][: arguments.feature_cases]
    seconds, agreement = compare_features(chosen)
    rows = [[tool, f"{wall:.2f}", f"{cpu:.2f}"] for tool, (wall, cpu) in seconds.items()]
    ratios = seconds["gliomaseg"] / seconds["pyradiomics"]
    print_table(
        [f"Features, mean of {len(chosen)} cases", "Seconds", "CPU seconds"],
        [*rows, ["Ratio", *(f"{ratio:.2f}" for ratio in ratios)]],
    )
    print(f"{agreement:.1%} of the values, kurtosis aside, are within 1% of pyradiomics'.")


if __name__ == "__main__":
    main()
