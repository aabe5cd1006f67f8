"""Dividing cases so that no patient is on both sides."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from gliomaseg.contract import InvalidInput
from gliomaseg.core.cases import Case


class Split(NamedTuple):
    training: list[Case]
    validation: list[Case]


def hold_out(cases: Sequence[Case], share: float, seed: int) -> Split:
    patients = _shuffled_patients(cases, seed)
    return _split(cases, patients[: min(round(share * len(patients)), len(patients) - 1)])


def folds(cases: Sequence[Case], count: int, seed: int) -> list[Split]:
    patients = _shuffled_patients(cases, seed)
    if len(patients) < count:
        raise InvalidInput(f"{count} folds need as many patients, and there are {len(patients)}.")
    return [_split(cases, patients[fold::count]) for fold in range(count)]


def given_split(training: Sequence[Case], validation: Sequence[Case]) -> Split:
    if both := {case.patient for case in training} & {case.patient for case in validation}:
        raise InvalidInput(f"The patient {min(both)} is among both training and validation cases.")
    return Split(list(training), list(validation))


def _shuffled_patients(cases: Sequence[Case], seed: int) -> list[str]:
    patients = sorted({case.patient for case in cases})
    random.Random(seed).shuffle(patients)
    return patients


def _split(cases: Sequence[Case], held_out: list[str]) -> Split:
    return Split(
        [case for case in cases if case.patient not in held_out],
        [case for case in cases if case.patient in held_out],
    )
