"""Compressed frames, through imagecodecs. GDCM would end the process on a damaged JPEG."""

import struct
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

import imagecodecs
import numpy as np
from numpy.typing import NDArray
from pydicom import uid

from gliomaseg.core.read.dicom.syntaxes import ALWAYS_LOSSY, MAYBE_LOSSY

Pixels: TypeAlias = NDArray[Any]  # (rows, columns)
# Each is told the header's shape and type, and decodes no stream that claims another size.
Codec: TypeAlias = Callable[[bytes, tuple[int, int], np.dtype[Any]], Pixels]

_END_OF_IMAGE = b"\xff\xd9"
_MAX_TILES = 1024


def _jpeg(
    decode: Callable[..., Pixels], stream: bytes, shape: tuple[int, int], dtype: np.dtype[Any]
) -> Pixels:
    # libjpeg makes up the rest of a stream that is cut short.
    if _END_OF_IMAGE not in stream.rstrip(b"\0")[-16:]:
        raise ValueError("no end-of-image marker")
    try:
        return decode(stream, out=np.empty(shape, np.uint16))
    except ValueError:
        return decode(stream, out=np.empty(shape, np.uint8))  # a precision of eight bits or less


def _jpeg_2000(stream: bytes, shape: tuple[int, int], dtype: np.dtype[Any]) -> Pixels:
    size_segment = stream.index(b"\xff\x4f\xff\x51") + 8  # ISO 15444-1 A.5.1
    right, bottom, left, top, tile_width, tile_height, _, _, components = struct.unpack_from(
        ">8IH", stream, size_segment
    )
    if (bottom - top, right - left, components) != (*shape, 1):
        raise ValueError("not the header's size")
    if right * bottom > _MAX_TILES * min(tile_width, right) * min(tile_height, bottom):
        raise ValueError("too many tiles")
    return np.asarray(imagecodecs.jpeg2k_decode(stream))


def _run_length(stream: bytes, shape: tuple[int, int], dtype: np.dtype[Any]) -> Pixels:
    """A PackBits segment for each byte of a pixel, the most significant first (PS3.5 G)."""
    count, *starts = struct.unpack_from(f"<{dtype.itemsize + 1}I", stream)
    if count != dtype.itemsize:
        raise ValueError("not the header's depth")
    size = shape[0] * shape[1]
    planes = np.empty((size, count), np.uint8)
    for index, (start, stop) in enumerate(zip(starts, [*starts[1:], len(stream)], strict=True)):
        segment = imagecodecs.packbits_decode(stream[start:stop], out=size + 128)
        planes[:, index] = np.frombuffer(segment, np.uint8, size)
    return planes.view(dtype.newbyteorder(">")).reshape(shape)


CODECS: dict[str, Codec] = {
    **dict.fromkeys(uid.JPEGTransferSyntaxes, partial(_jpeg, imagecodecs.jpeg8_decode)),
    **dict.fromkeys(uid.JPEGLSTransferSyntaxes, partial(_jpeg, imagecodecs.jpegls_decode)),
    **dict.fromkeys(uid.JPEG2000TransferSyntaxes, _jpeg_2000),
    uid.RLELossless: _run_length,
}


def preference(syntax: uid.UID) -> tuple[bool, ...]:
    """A key that sorts the transfer syntaxes that we decode first, and the lossless before all."""
    is_decoded = syntax in CODECS or syntax in uid.UncompressedTransferSyntaxes
    return not is_decoded, syntax in ALWAYS_LOSSY, syntax in MAYBE_LOSSY
