"""Correcting a mask in 3D. A gesture gives a proposal, of which the user takes more or less."""

from gliomaseg.core.correct.guide import Guide
from gliomaseg.core.correct.proposal import propose

__all__ = ["Guide", "propose"]
