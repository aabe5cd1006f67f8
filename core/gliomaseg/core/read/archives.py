"""Expanding the zip files among a job's files."""

import errno
import io
import re
import shutil
import stat
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from gliomaseg.contract import Job, SourceFile, is_hidden
from gliomaseg.contract.errors import AmbiguousStudy, OverLimit, UnreadableFile, UnsupportedFormat
from gliomaseg.contract.limits import MAX_FILES, MAX_STUDY_BYTES
from gliomaseg.contract.scratch import scratch_folder

MAX_RATIO = 100  # scans shrink 2 to 30 times, and a bomb 1,000 times
_ANY_RATIO_BYTES = 256 << 20
_MAX_DEPTH = 2  # a study's zip may hold a zip for each series
_MAX_INDEX_BYTES = 16 << 20
# zipfile expands the other methods' blocks whole, whatever size the archive declares.
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


@contextmanager
def expanded(job: Job) -> Iterator[Job]:
    """The job with each zip replaced by its files, which exist until the block ends.

    Raises:
        InvalidInput: A zip is damaged, unsafe to unpack, or past a limit.
    """
    archives = [file for file in job.files if _is_zip(file, alone=len(job.files) == 1)]
    if not archives:
        yield job
        return
    packed_bytes = sum(file.path.stat().st_size for file in archives if file.path.is_file())
    limit = min(MAX_STUDY_BYTES, max(_ANY_RATIO_BYTES, MAX_RATIO * packed_bytes))
    with scratch_folder("zip") as folder:
        expansion = _Expansion(folder, limit)
        files = [file for file in job.files if file not in archives]
        for archive in archives:
            files += expansion.expand(archive)
        yield replace(job, files=tuple(files))


def _is_zip(file: SourceFile, *, alone: bool = False) -> bool:
    """By name, as stray office documents are zips too; a lone download may have lost its suffix."""
    if file.name.lower().endswith(".zip"):
        return not is_hidden(file.name)
    if not (alone and file.path.is_file()):
        return False
    try:
        with file.path.open("rb") as stream:
            return stream.read(4) == b"PK\x03\x04"
    except OSError:
        return False  # the image reader reports this


class _SmallReads(io.BufferedReader):
    """zipfile loads an archive's whole index in one read, before it can be counted."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size is not None and size > _MAX_INDEX_BYTES:
            raise OverflowError
        return super().read(size)


@dataclass
class _Expansion:
    """One job's archives, which share the limits."""

    folder: Path
    byte_limit: int
    byte_count: int = 0
    file_count: int = 0

    def expand(self, archive: SourceFile, depth: int = 1) -> list[SourceFile]:
        if depth > _MAX_DEPTH:
            raise OverLimit(f"{archive.name} is a zip inside {_MAX_DEPTH} others; unpack it.")
        try:
            with _SmallReads(io.FileIO(archive.path)) as stream, zipfile.ZipFile(stream) as opened:
                self._admit(archive.name, opened.infolist())
                files = list(self._extract(archive.name, opened))
        except OverflowError:
            raise _too_many_files(archive.name) from None
        except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError):
            raise UnreadableFile(f"{archive.name} is truncated, damaged or not a zip.") from None
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT):
                raise  # no fault of the input, and worth a retry
            raise UnreadableFile(f"{archive.name} cannot be unpacked: {error.strerror}.") from None
        return [
            inner
            for file in files
            for inner in (self.expand(file, depth + 1) if _is_zip(file) else [file])
        ]

    def _admit(self, name: str, members: list[zipfile.ZipInfo]) -> None:
        """Judge the archive by its index; zipfile gives no more bytes than that declares."""
        self.file_count += len(members)
        self.byte_count += sum(member.file_size for member in members)
        if self.file_count > MAX_FILES:
            raise _too_many_files(name)
        if self.byte_count > self.byte_limit:
            raise OverLimit(
                f"{name} expands to {self.byte_count >> 20:,} MiB, and the limit for a zip of "
                f"its size is {self.byte_limit >> 20:,} MiB."
            )
        for member in members:
            path = _member_path(member)
            absolute = path.is_absolute() or re.match(r"[A-Za-z]:/", str(path))
            if absolute or ".." in path.parts or stat.S_ISLNK(member.external_attr >> 16):
                raise UnsupportedFormat(
                    f"{name} holds {member.filename[:200]!r}, a link or a path that leaves the "
                    "archive."
                )
            if member.flag_bits & 1:
                raise UnsupportedFormat(f"{name} is protected by a password; unpack it first.")
            if member.compress_type not in _BOUNDED_METHODS:
                raise UnsupportedFormat(
                    f"{name} is compressed by a method other than deflate; unpack it."
                )

    def _extract(self, name: str, opened: zipfile.ZipFile) -> Iterator[SourceFile]:
        # Neighbours stay together, for detached headers, but the archive picks no folder's name.
        folders: dict[PurePosixPath, Path] = {}
        for member in opened.infolist():
            path = _member_path(member)
            if member.filename.endswith(("/", "\\")) or is_hidden(str(path)):
                continue
            if path.parent not in folders:
                folders[path.parent] = Path(tempfile.mkdtemp(dir=self.folder))
            target = folders[path.parent] / path.name
            if target.exists():
                raise AmbiguousStudy(f"{name} holds two files named {str(path)!r}.")
            with opened.open(member) as source, target.open("xb") as sink:
                shutil.copyfileobj(source, sink, 1 << 20)
            yield SourceFile(f"{name}/{path}", target)


def _member_path(member: zipfile.ZipInfo) -> PurePosixPath:
    return PurePosixPath(member.filename.replace("\\", "/"))  # as PowerShell writes them


def _too_many_files(name: str) -> OverLimit:
    return OverLimit(f"{name} holds too many files; the limit is {MAX_FILES:,} a study.")
