"""What the page works on: dropped files in a private folder, and the one study that is open."""

import re
import shutil
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from gliomaseg.client.api import Client
from gliomaseg.client.viewer.review import Review
from gliomaseg.client.viewer.source import Source
from gliomaseg.contract import IMAGE_SUFFIXES, GliomasegError, InvalidInput, Json, OnProgress, stem
from gliomaseg.contract.names import is_safe_name

_ANOTHER_STUDY = "Another study has been opened since; reload this page."


class Workspace:
    def __init__(self, client: Client, scratch: Path, out: Path, source: Source | None) -> None:
        self.out = out
        self._client, self._scratch = client, scratch
        self._source = source  # the latest, which may have failed to open
        self._review: Review | None = None
        self._lock = threading.RLock()

    @property
    def unsaved(self) -> str | None:
        """The revision of the open study, if it has unsaved edits."""
        return self._review.revision if self._review and self._review.unsaved else None

    @property
    def recovery_copy(self) -> Path | None:
        review = self._review
        return review.recovery.path if review and review.recovery.path.exists() else None

    def describe(self) -> Json:
        with self._lock:
            return {
                "study": self._review and self._review.describe(),
                "choices": self._source and self._source.choices(),
            }

    @contextmanager
    def review(self, study_id: str, revision: str | None = None) -> Iterator[Review]:
        """By id and revision, so that a tab acts only on the study and the mask that it shows."""
        with self._lock:
            if self._review is None or self._review.id != study_id:
                raise InvalidInput(_ANOTHER_STUDY)
            if revision not in (None, self._review.revision):
                raise InvalidInput("Another tab has changed the mask since; reload this page.")
            yield self._review

    def receive(self, batch: str, name: str, content: IO[bytes]) -> Path:
        """Keep a dropped file under its own relative name, which may say what it is."""
        if not is_safe_name(name) or re.search(r"\\|(^|/)\w:", name):  # or leaves it on Windows
            raise InvalidInput(f"{name!r} cannot be used as a file name; rename it.")
        path = self._batch_folder(batch) / name
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                shutil.copyfileobj(content, file, 1 << 20)
        except FileExistsError:
            raise InvalidInput(f"Two files are named {name}; open one study at a time.") from None
        except OSError as error:
            raise InvalidInput(f"{name} cannot be kept: {error.strerror}.") from None
        return path

    def open(
        self,
        batch: str | None,
        source_id: str | None,
        chosen: Mapping[str, str],
        discard: str | None,
        on_progress: OnProgress,
    ) -> None:
        """Segment a batch of dropped files, or else the source with that id again.

        Args:
            discard: The revision whose unsaved edits the user has agreed to lose.
        """
        with self._lock:
            if not batch and self._source and self._source.id != source_id:
                raise InvalidInput(_ANOTHER_STUDY)
            if self.unsaved not in (None, discard):
                raise InvalidInput(
                    "The open study has unsaved edits; reload this page to see them."
                )
            if batch:
                folder = self._batch_folder(batch)
                if not folder.is_dir():
                    raise InvalidInput("What was dropped holds no files.")
                self._forget(self._source)
                self._source = Source(folder, _name_of(folder))
            if self._source is None:
                raise InvalidInput("Drop a study first.")
            if self._review:
                self._review.recovery.remove()
            self._review = None
            try:
                self._source.keep_in(self._scratch)
                review = Review(
                    self._client, self._source, chosen, self._scratch, self.out, on_progress
                )
            except GliomasegError as error:
                self._source.series = error.series or self._source.series
                raise
            self._source.series = review.report["series"]
            self._review = review

    def _batch_folder(self, batch: str) -> Path:
        if not re.fullmatch(r"[0-9a-f-]{1,64}", batch):
            raise InvalidInput("The upload has no valid name.")
        return self._scratch / batch

    def _forget(self, source: Source | None) -> None:
        if source and source.path.parent == self._scratch:
            shutil.rmtree(source.path, ignore_errors=True)


def _name_of(folder: Path) -> str:
    """The dropped folder's or zip's name, or the words that the files' names start with."""
    names = [stem(path.name, (".zip", *IMAGE_SUFFIXES)) for path in folder.iterdir()]
    shared = []
    for words in zip(*(re.split(r"(?=[-_. ])", name) for name in names), strict=False):
        if len(set(words)) > 1:
            break
        shared.append(words[0])
    return "".join(shared) or "study"
