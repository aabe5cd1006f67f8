"""What the page works on: dropped files in a private folder, and the one study that is open."""

import re
import shutil
import threading
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from gliomaseg.client.api import Client
from gliomaseg.client.viewer.review import Review
from gliomaseg.client.viewer.source import Source
from gliomaseg.client.viewer.worklist import Worklist
from gliomaseg.contract import IMAGE_SUFFIXES, GliomasegError, InvalidInput, Json, OnProgress, stem
from gliomaseg.contract.names import is_safe_name

_ANOTHER_STUDY = "Another study has been opened since; reload this page."


class Workspace:
    def __init__(
        self,
        client: Client,
        scratch: Path,
        out: Path,
        source: Source | None,
        worklist: Worklist | None = None,
    ) -> None:
        self.out = out
        self._client, self._scratch, self._worklist = client, scratch, worklist
        self._unopened = source  # the latest, until it opens
        self._review: Review | None = None
        self._ahead: dict[str, Future[Review]] = {}  # the worklist's next case
        self._background = ThreadPoolExecutor(1)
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
            review, worklist = self._review, self._worklist
            name = review.source.name if review and review.source.case else None
            return {
                "study": review and review.describe(),
                "unopened": self._unopened and self._unopened.choices(),
                "worklist": worklist
                and {"cases": worklist.describe(), "next": worklist.after(name)},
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

    def open(self, order: Json, on_progress: OnProgress) -> None:
        """Open a study. The one that is open stays until that has worked.

        Args:
            order: A "batch" of dropped files, a "case" of the worklist, or the id of a "source",
                with any sequences "chosen" for it. "discard" is the revision whose unsaved edits
                the user has agreed to lose.
        """
        with self._lock:
            known = {
                one.id: one for one in (self._unopened, self._review and self._review.source) if one
            }
            if not (order.get("batch") or order.get("case") or order.get("source") in known):
                raise InvalidInput(_ANOTHER_STUDY)
            if self.unsaved not in (None, order.get("discard")):
                raise InvalidInput(
                    "The open study has unsaved edits; reload this page to see them."
                )
            if case := order.get("case"):
                self._show(self._open_case(case, on_progress))
                return
            if batch := order.get("batch"):
                source = self._dropped(batch)
            else:
                source = known[order["source"]]
            if "chosen" in order:
                source.chosen, source.trust_names = order["chosen"], bool(order.get("trustNames"))
                source.mask = source.saved_in = None
            try:
                self._show(self._segment(source, on_progress))
            finally:
                if batch:
                    shutil.rmtree(self._batch_folder(batch), ignore_errors=True)

    def save(self, review: Review, decision: str | None = None) -> Path:
        """`decision` is "accept" or "exclude", for a case of the worklist."""
        if not (review.source.case and self._worklist):
            return review.save()
        folder = review.save_for_cohort(decision)
        try:
            self._worklist.note(review.source.name)
        except OSError as error:
            raise GliomasegError(
                f"Saved, but the table of cases is not: {error.strerror}."
            ) from None
        return folder

    def close(self) -> None:
        self._background.shutdown(cancel_futures=True)

    def _dropped(self, batch: str) -> Source:
        folder = self._batch_folder(batch)
        if not folder.is_dir():
            raise InvalidInput("What was dropped holds no files.")
        if self._unopened:
            self._unopened.close()
        self._unopened = Source(folder, _name_of(folder))
        return self._unopened

    def _open_case(self, name: str, on_progress: OnProgress) -> Review:
        if not (worklist := self._worklist):
            raise InvalidInput("There is no worklist.")

        def segment(name: str, on_progress: OnProgress = lambda stage: None) -> Review:
            source = worklist.source(name)
            try:
                return self._segment(source, on_progress)
            except GliomasegError:
                source.close()
                raise

        ready = self._ahead.pop(name, None)
        review = ready.result() if ready else segment(name, on_progress)
        following = worklist.after(name)
        for passed_over in set(self._ahead) - {following}:
            self._ahead.pop(passed_over).add_done_callback(_close_unseen)
        if following and not self._ahead:
            self._ahead[following] = self._background.submit(segment, following)
        return review

    def _segment(self, source: Source, on_progress: OnProgress) -> Review:
        try:
            source.keep_in(self._scratch)
            review = Review(self._client, source, self.out, on_progress)
        except GliomasegError as error:
            source.series = error.series or source.series
            raise
        source.series = review.report["series"]
        return review

    def _show(self, review: Review) -> None:
        if self._review:
            self._review.recovery.remove()
        for source in (self._unopened, self._review and self._review.source):
            if source and source is not review.source:
                source.close()
        self._review, self._unopened = review, None

    def _batch_folder(self, batch: str) -> Path:
        if not re.fullmatch(r"[0-9a-f-]{1,64}", batch):
            raise InvalidInput("The upload has no valid name.")
        return self._scratch / batch


def _close_unseen(opened: Future[Review]) -> None:
    if not (opened.cancelled() or opened.exception()):
        opened.result().source.close()


def _name_of(folder: Path) -> str:
    """The dropped folder's or zip's name, or the words that the files' names start with."""
    names = [stem(path.name, (".zip", *IMAGE_SUFFIXES)) for path in folder.iterdir()]
    shared = []
    for words in zip(*(re.split(r"(?=[-_. ])", name) for name in names), strict=False):
        if len(set(words)) > 1:
            break
        shared.append(words[0])
    return "".join(shared) or "study"
