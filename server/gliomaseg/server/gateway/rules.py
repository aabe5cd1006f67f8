"""Which studies the gateway takes, by their headers."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from gliomaseg.contract import InvalidInput, SourceFile
from gliomaseg.core.read.dicom.circumstances import Circumstances
from gliomaseg.core.read.dicom.instance import Instance


@dataclass(frozen=True)
class Rules:
    """A study whose headers do not say passes a rule on body part or age."""

    take_description: re.Pattern[str] | None = None
    skip_description: re.Pattern[str] | None = None
    body_parts: Collection[str] = ()  # in capitals
    min_age: float | None = None
    max_age: float | None = None

    def objection(self, images: Sequence[Path]) -> str | None:
        """Why the study is not taken. It quotes no header, so it is fit for a log."""
        if self == Rules() or not (study := next(circumstances_of(images), None)):
            return None
        if self.take_description and not self.take_description.search(study.study_description):
            return "Its description is not among those to take."
        if self.skip_description and self.skip_description.search(study.study_description):
            return "Its description is among those to skip."
        if (age := study.age_years) and not (self.min_age or 0) <= int(age) <= (
            self.max_age or age
        ):
            return "The patient's age is outside the range to take."
        if self.body_parts and shows(images, self.body_parts) is False:
            return "Its body part is not among those to take."
        return None


def shows(images: Sequence[Path], body_parts: Collection[str]) -> bool | None:
    """Whether any image is of one of these parts. None if no header names a part."""
    answer = None
    for one in circumstances_of(images):
        if one.body_part in body_parts:
            return True
        answer = False if one.body_part else answer
    return answer


def circumstances_of(images: Sequence[Path]) -> Iterator[Circumstances]:
    for instance in readable(images):
        with suppress(InvalidInput):
            yield Circumstances.of(instance.top_level(), instance.syntax)


def readable(images: Sequence[Path]) -> Iterator[Instance]:
    for path in images:
        with suppress(InvalidInput):
            if instance := Instance.read(SourceFile.at(path)):
                yield instance
