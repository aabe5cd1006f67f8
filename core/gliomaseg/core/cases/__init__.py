"""Finding the cases in a tree."""

from gliomaseg.core.cases.layouts import Case, find_cases

__all__ = ["Case", "find_cases"]
