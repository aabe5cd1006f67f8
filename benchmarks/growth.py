"""`timeline` and `outcome`, from a cold start, with few, usual and ten times as many inputs."""

import shutil
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.harness import Finished, data_parser, print_table, run_process
from tests.service import GLIOMASEG

VISITS, PATIENTS, FEATURES = (2, 4, 40), (25, 100, 1000), 1143


def timeline(result: Path, visits: int, folder: Path) -> Finished:
    """Of results, as segmenting each visit would hide the rest."""
    copies = [shutil.copytree(result, folder / f"{visits}-{number}") for number in range(visits)]
    return run_process(*GLIOMASEG, "timeline", *copies, "-o", folder / f"timeline-{visits}")


def outcome(target: str, patients: int, folder: Path) -> Finished:
    """Of random tables."""
    random, cases = np.random.default_rng(0), [f"p{number:04}" for number in range(patients)]
    features = pd.DataFrame(random.normal(size=(patients, FEATURES)), cases).add_prefix("f")
    clinical = {
        "survival_days": random.exponential(450, patients).round(),
        "died": (random.random(patients) < 0.8).astype(int),
        "grade": np.resize(["HGG", "HGG", "LGG"], patients),
    }
    tables = folder / "features.csv", folder / "clinical.csv"
    for table, path in zip((features, pd.DataFrame(clinical, cases)), tables, strict=True):
        table.to_csv(path, index_label="case")
    return run_process(*GLIOMASEG, "outcome", *tables, "-o", folder / target, "--target", target)


def cell(run: Finished) -> str:
    return f"{run.seconds:.0f} s, {run.peak_gb:.2f} GB"


def main() -> None:
    study = max((data_parser(__doc__).parse_args().data / "val").glob("*/"))
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        run_process(*GLIOMASEG, "segment", study, "-o", folder / "result")
        row = [cell(timeline(folder / "result", visits, folder)) for visits in VISITS]
        print_table(["Visits", *map(str, VISITS)], [["`timeline`", *row]])
        rows = [
            [f"`outcome`, {target}", *(cell(outcome(target, n, folder)) for n in PATIENTS)]
            for target in ("survival", "grade")
        ]
        print_table(["Patients", *map(str, PATIENTS)], rows)


if __name__ == "__main__":
    main()
