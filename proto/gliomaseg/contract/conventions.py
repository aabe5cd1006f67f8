"""What the values of a label map mean, as tables."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from gliomaseg.contract.anatomy import Label, Region
from gliomaseg.contract.errors import InvalidInput


class Tissue(StrEnum):
    """Where segments overlap, a later one of these lies on top."""

    OTHER = "other"  # no tumour, such as a label for the brain
    TUMOUR = "tumour"  # the whole tumour, or what the other labels leave of it
    OEDEMA = "oedema"
    CORE = "core"  # likewise
    NECROSIS = "necrosis"  # with cysts and non-enhancing core
    ENHANCING = "enhancing"
    CAVITY = "cavity"

    @property
    def label(self) -> int:
        """Its value in our own label maps."""
        shared = {Tissue.TUMOUR: Tissue.OEDEMA, Tissue.CORE: Tissue.NECROSIS}
        return 0 if self is Tissue.OTHER else Label[shared.get(self, self).name]


@dataclass(frozen=True)
class Convention:
    name: str
    tissues: Mapping[int, Tissue]

    @classmethod
    def of(cls, tissues: Mapping[int, Tissue]) -> "Convention":
        """Named by its table, in the form that `parse` reads."""
        return cls(",".join(f"{value}={tissues[value]}" for value in sorted(tissues)), tissues)

    @classmethod
    def parse(cls, text: str) -> "Convention":
        """A built-in convention by its name, or a table.

        Raises:
            InvalidInput: It is neither.

        Example:
            Convention.parse("1=oedema, 2=necrosis, 3=enhancing, 9=other")
        """
        text = text.lower()
        for name, known in CONVENTIONS.items():
            if name.replace("-", "") == re.sub(r"[-_\s]", "", text):
                return known
        pairs = [re.fullmatch(_PAIR, part.strip()) for part in re.split("[,;]", text)]
        tissues = {int(pair[1]): _SPELLINGS.get(pair[2]) for pair in pairs if pair}
        table = {value: tissue for value, tissue in tissues.items() if tissue}
        if len(table) < len(pairs) or not cls.of(table).regions:
            raise InvalidInput(
                f"{text!r:.80} is not a known label convention: {', '.join(CONVENTIONS)}, or a "
                f"table such as 1=oedema,2=core, with each value once, of {', '.join(Tissue)}."
            )
        return cls.of(table)

    @property
    def regions(self) -> tuple[Region, ...]:
        """Those that it can express. The others are not assessed, which is not being empty."""
        has = set(self.tissues.values())
        expressed = {
            Region.WHOLE_TUMOUR: Tissue.TUMOUR in has or Tissue.OEDEMA in has,
            Region.TUMOUR_CORE: Tissue.CORE in has or {Tissue.NECROSIS, Tissue.ENHANCING} <= has,
            Region.ENHANCING_TUMOUR: Tissue.ENHANCING in has,
        }
        return tuple(region for region in Region if expressed[region])


_PAIR = r"([1-9][0-9]{0,4}) *[=:] *([a-z]+)"
_SPELLINGS = {tissue.value: tissue for tissue in Tissue} | {
    "tumor": Tissue.TUMOUR,
    "edema": Tissue.OEDEMA,
}
# The tissues of the values 1, 2, 3 and 4.
_TABLES = {
    "brats2015": "necrosis oedema necrosis enhancing",
    "brats2021": "necrosis oedema - enhancing",
    "brats2023": "necrosis oedema enhancing",
    "brats2024": "necrosis oedema enhancing cavity",
    "brats-ped": "enhancing necrosis necrosis oedema",
    "decathlon": "oedema necrosis enhancing",
    "hd-glio": "tumour enhancing",
    "outline": "tumour",
}
CONVENTIONS = {
    name: Convention(name, {n: Tissue(t) for n, t in enumerate(table.split(), 1) if t != "-"})
    for name, table in _TABLES.items()
}
