"""A MONAI bundle's config as plain data. MONAI's own parser would evaluate its expressions."""

import re
from dataclasses import dataclass
from typing import Any

from gliomaseg.contract.errors import ModelError

_ON_A_DEVICE = re.compile(r"\$(@[\w#:]+)\.to\(@\w+\)")
_BOOKKEEPING = ("_target_", "_desc_", "_requires_", "_disabled_", "_mode_")


@dataclass(frozen=True)
class Component:
    """A class that the config names, with its arguments."""

    name: str
    arguments: dict[str, Any]  # as written
    config: "BundleConfig"

    def get(self, argument: str, default: Any = None) -> Any:
        return self.config.plain(self.arguments.get(argument, default), f"{self.name}'s {argument}")


@dataclass(frozen=True)
class BundleConfig:
    content: dict[str, Any]

    def components(self, entry: Any, what: str) -> list[Component]:
        """The enabled ones, in order, with lists and `Compose` opened."""
        entry = self._followed(entry, what)
        if isinstance(entry, list):
            return [one for item in entry for one in self.components(item, what)]
        if str(self._followed(entry.get("_disabled_"), what)).lower() == "true":
            return []
        name = re.sub(r"^monai(\.\w+)*\.", "", entry["_target_"])
        if name == "Compose":
            return self.components(entry["transforms"], what)
        arguments = {key: value for key, value in entry.items() if key not in _BOOKKEEPING}
        return [Component(name, arguments, self)]

    def plain(self, entry: Any, what: str) -> Any:
        entry = self._followed(entry, what)
        if isinstance(entry, dict):
            return {key: self.plain(value, what) for key, value in entry.items()}
        return [self.plain(item, what) for item in entry] if isinstance(entry, list) else entry

    def _followed(self, entry: Any, what: str) -> Any:
        if not (isinstance(entry, str) and entry.startswith(("@", "%", "$"))):
            return entry
        if moved := _ON_A_DEVICE.fullmatch(entry):
            entry = moved[1]
        if entry.startswith("$"):
            raise ModelError(
                f"The bundle gives {what} as the expression {entry!r:.120}, and importing "
                "evaluates none; write its value into the config."
            )
        found: Any = self.content
        for key in re.split("#|::", entry[1:]):
            found = found[int(key) if isinstance(found, list) else key]
        return self._followed(found, what)
