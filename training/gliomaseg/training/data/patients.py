"""A run's record of which cases it takes for one patient's."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from gliomaseg.core.cases import Case
from gliomaseg.core.cases.patients import patient_in
from gliomaseg.core.tables import write_csv
from gliomaseg.training.data.splits import Split

PATIENTS = "patients.csv"


def write_patients(run: Path, split: Split) -> None:
    rows = [
        {"case": case.name, "patient": case.patient, "use": use}
        for use, cases in split._asdict().items()
        for case in cases
    ]
    run.mkdir(parents=True, exist_ok=True)
    with (run / PATIENTS).open("wb") as stream:
        ascii_only = all(row["case"].isascii() for row in rows)
        write_csv(stream, ("case", "patient", "use"), rows, ascii_only=ascii_only)


def as_begun(run: Path, cases: Sequence[Case]) -> list[Case]:
    """A run of 0.1.0 has no record, and resumes only with the split that it began with."""
    if (run / PATIENTS).exists() or not any(run.glob("**/checkpoint.pt")):
        return list(cases)
    return [replace(case, patient=patient_in(case.name)) for case in cases]
