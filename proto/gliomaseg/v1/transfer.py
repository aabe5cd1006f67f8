"""Files as chunks, in either direction."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

from gliomaseg.contract import GliomasegError
from gliomaseg.v1.segmentation_pb2 import Chunk, File

CHUNK_BYTES = 512 << 10
MAX_MESSAGE_BYTES = 8 << 20  # that the service takes


def chunks(name: str, stream: BinaryIO) -> Iterator[Chunk]:
    offset = 0
    while data := stream.read(CHUNK_BYTES):
        yield Chunk(name=name, offset=offset, data=data)
        offset += len(data)


class ChunkChecker:
    """Checks that the chunks received make up exactly the files that were listed."""

    def __init__(self, files: Iterable[File], error: type[GliomasegError]) -> None:
        self._error = error
        self._sizes: dict[str, int] = {}
        for file in files:
            if file.name in self._sizes:
                raise error(f"{file.name} is listed twice.")
            self._sizes[file.name] = file.size
        self._received = dict.fromkeys(self._sizes, 0)

    def accept(self, chunk: Chunk) -> bytes:
        """The chunk's bytes, if they come next in their file."""
        name, data = chunk.name, chunk.data
        if name not in self._sizes:
            raise self._error(f"A chunk belongs to {name!r:.200}, which is not a listed file.")
        if not data:
            raise self._error(f"A chunk of {name} is empty.")
        if chunk.offset != self._received[name]:
            raise self._error(
                f"A chunk of {name} starts at byte {chunk.offset}, where byte "
                f"{self._received[name]} is due; chunks are missing, repeated or out of order."
            )
        self._received[name] += len(data)
        if self._received[name] > self._sizes[name]:
            raise self._error(f"{name} is longer than its listed {self._sizes[name]} bytes.")
        return data

    def close(self) -> None:
        for name, size in self._sizes.items():
            if self._received[name] < size:
                raise self._error(
                    f"{name} ended after {self._received[name]} of its listed {size} bytes."
                )
