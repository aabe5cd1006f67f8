"""The private folders where uploads lie while their call lasts."""

import asyncio
import errno
import os
import shutil
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

from gliomaseg.contract import InvalidInput
from gliomaseg.contract.errors import Full
from gliomaseg.contract.names import is_safe_name

_LONGEST_NAME, _DEEPEST = 1024, 32


@asynccontextmanager
async def call_folder(root: Path) -> AsyncIterator[Path]:
    with _explained("The upload"):
        folder = Path(tempfile.mkdtemp(dir=root))
    try:
        yield folder
    finally:
        await asyncio.shield(asyncio.to_thread(shutil.rmtree, folder, ignore_errors=True))


def place_of(name: str, folder: Path) -> Path:
    """Where a file of this name goes. It cannot be outside the folder."""
    parts = name.split("/")
    if len(name) > _LONGEST_NAME or not is_safe_name(name):
        raise InvalidInput(f"{name!r:.200} is not a relative file name with forward slashes.")
    if len(parts) > _DEEPEST:
        raise InvalidInput(f"{name} lies more than {_DEEPEST} folders deep.")
    return folder.joinpath("upload", *parts)


def append(path: Path, name: str, data: bytes, *, first: bool) -> None:
    with _explained(name):
        if first:
            path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb" if first else "ab") as stream:
            stream.write(data)


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = f"{name} cannot be stored: {os.strerror(error.errno or errno.EIO)}."
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EMFILE):
            raise Full(message) from None
        if error.errno in (errno.EEXIST, errno.ENOTDIR, errno.EISDIR, errno.ENAMETOOLONG):
            raise InvalidInput(message) from None
        raise
