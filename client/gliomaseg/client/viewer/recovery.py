"""A copy of the unsaved edits that outlives the viewer."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Recovery:
    """A folder that cannot be written does not stop the editing; Save reports it."""

    path: Path

    def write(self, content: bytes) -> None:
        partial = self.path.with_name(f".{self.path.name}")
        with suppress(OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            partial.write_bytes(content)
            partial.replace(self.path)

    def remove(self) -> None:
        with suppress(OSError):
            self.path.unlink()
            self.path.parent.rmdir()  # unless it holds others
