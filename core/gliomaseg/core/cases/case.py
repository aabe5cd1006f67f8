"""One study in a tree of many."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from gliomaseg.contract import Convention, InvalidInput, Job, SourceFile
from gliomaseg.core.cases.references import references_among
from gliomaseg.core.read import expanded


@dataclass(frozen=True)
class Case:
    name: str  # its place in the tree, with forward slashes
    files: tuple[SourceFile, ...]
    references: tuple[SourceFile, ...] = ()  # its likeliest label map, or those that tie
    patient: str = ""  # `find_cases` tells it from all the names

    @classmethod
    def of(cls, name: str, home: Path, paths: Iterable[Path]) -> "Case":
        files = tuple(SourceFile(name_within(home, path), path) for path in paths)
        return cls(name, files, references_among(files))

    @contextmanager
    def unzipped(self) -> Iterator["Case"]:
        """With each zip replaced by its files, which exist until the block ends."""
        with expanded(Job(self.files)) as job:
            yield replace(
                self, files=job.files, references=self.references or references_among(job.files)
            )

    def labelled_job(self, labels: str | None = None) -> Job:
        if len(self.references) != 1:
            found = ", ".join(file.name for file in self.references) or "none"
            raise InvalidInput(f"The case needs one label map, such as *_seg; found {found}.")
        convention = Convention.parse(labels) if labels else None
        return Job(self.files, reference=self.references[0], labels=convention)


def name_within(home: Path, path: Path) -> str:
    """As `relative_to` gives it, many times quicker."""
    return "/".join(path.parts[len(home.parts) :])
