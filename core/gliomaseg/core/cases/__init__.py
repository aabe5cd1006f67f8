"""Finding the cases in a tree."""

from gliomaseg.core.cases.case import Case
from gliomaseg.core.cases.layouts import find_cases
from gliomaseg.core.cases.patients import patients_of

__all__ = ["Case", "find_cases", "patients_of"]
