"""Private temporary folders. They hold patients' images, so not even a kill may leave one."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_MARK = "in-use"


@contextmanager
def scratch_folder(purpose: str) -> Iterator[Path]:
    """A folder that lasts as long as the block, or until the next run if the process is killed."""
    clear_abandoned()
    prefix = f"gliomaseg-{purpose}-"
    with (
        tempfile.TemporaryDirectory(prefix=prefix, ignore_cleanup_errors=True) as folder,
        _locked(Path(folder)),
        Path(folder, _MARK).open("x"),  # only now may others ask whether it is locked
    ):
        yield Path(folder)


def clear_abandoned() -> None:
    for mark in Path(tempfile.gettempdir()).glob(f"gliomaseg-*/{_MARK}"):
        with suppress(OSError), _locked(mark.parent):
            if sys.platform == "win32":
                mark.unlink()  # fails while its owner has it open
            shutil.rmtree(mark.parent)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """The lock ends with the process. It also keeps systemd's cleaner out of an idle folder."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY | os.O_NOFOLLOW)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(descriptor)
