"""Decoding a stack's voxels."""

import struct
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal

import numpy as np
from pydicom.encaps import generate_frames
from pydicom.uid import UncompressedTransferSyntaxes

from gliomaseg.contract.errors import InvalidInput, UnreadableFile, UnsupportedFormat
from gliomaseg.core.image import Image, Mask
from gliomaseg.core.read.dicom.codecs import CODECS, Pixels
from gliomaseg.core.read.dicom.instance import Frame, Instance, parsing
from gliomaseg.core.read.dicom.stack import Stack
from gliomaseg.core.read.limits import check_voxel_count

_MAX_PADDING_BYTES = 128
_UNDEFINED_LENGTH = 0xFFFF_FFFF


def read_voxels(stack: Stack, name: str) -> Image:
    """The rescaled values: in their stored type if that changes nothing, or else float32."""
    places: dict[Instance, dict[int, int]] = defaultdict(dict)
    for place, frame in enumerate(stack.frames):
        places[frame.instance][frame.index] = place
    with parsing(name):
        rescales = [_rescale(frame) for frame in stack.frames]
        dtypes = {_stored_type(instance, name) for instance in places}
    as_stored = len(dtypes) == 1 and set(rescales) == {(1, 0)}
    planes = np.empty(stack.grid.shape[::-1], dtypes.pop() if as_stored else np.float32)
    padded: list[tuple[int, Mask]] = []
    for instance, wanted in places.items():
        with parsing(f"The pixel data of {name} in {instance.file.name}"):
            for index, pixels in zip(
                range(instance.frame_count), _frames(instance, name), strict=True
            ):
                if index in wanted:
                    slope, intercept = rescales[wanted[index]]
                    planes[wanted[index]] = pixels if as_stored else pixels * slope + intercept
                    if limits := _padding(stack.frames[wanted[index]]):
                        padded.append(
                            (wanted[index], (limits[0] <= pixels) & (pixels <= limits[1]))
                        )
    if not as_stored and not np.isfinite(planes).all():
        raise UnreadableFile(f"{name} has a RescaleSlope or RescaleIntercept that is out of range.")
    if stack.frames[0].get("PhotometricInterpretation") == "MONOCHROME1":  # least is brightest
        planes = planes.astype(np.float32)
        for place, padding in padded:
            planes[place][padding] = np.nan
        planes = np.nanmax(planes) - planes
    for place, padding in padded:
        planes[place][padding] = 0
    return Image(planes.T, stack.grid)


def _padding(frame: Frame) -> tuple[float, float] | None:
    """The stored values that are no part of the image (PS3.3 C.7.5.1.1.2)."""
    with suppress(InvalidInput):  # it is only a hint, and its VR is often wrong
        ends = (*frame.numbers("PixelPaddingValue"), *frame.numbers("PixelPaddingRangeLimit"))
        if frame.get("PixelRepresentation"):
            ends = tuple(end - 65536 if end > 32767 else end for end in ends)
        return (min(ends), max(ends)) if any(ends) else None
    return None


def _rescale(frame: Frame) -> tuple[float, float]:
    slope, intercept = frame.numbers("RescaleSlope"), frame.numbers("RescaleIntercept")
    # Some exports write a slope of zero for none.
    return (slope[0] if slope else 0.0) or 1.0, intercept[0] if intercept else 0.0


def _stored_type(instance: Instance, name: str) -> np.dtype[Any]:
    summary = instance.summary
    if (
        not summary.PhotometricInterpretation.startswith("MONOCHROME")
        or summary.SamplesPerPixel != 1
    ):
        raise UnsupportedFormat(f"{name} is a colour picture, not MR intensities.")
    if summary.BitsAllocated not in (8, 16, 32):
        raise UnsupportedFormat(f"{name} has {summary.BitsAllocated}-bit pixels, not 8, 16 or 32.")
    return np.dtype(f"{'i' if summary.PixelRepresentation else 'u'}{summary.BitsAllocated // 8}")


def _frames(instance: Instance, name: str) -> Iterator[Pixels]:
    summary, syntax, count = instance.summary, instance.syntax, instance.frame_count
    if syntax not in CODECS and syntax not in UncompressedTransferSyntaxes:
        raise UnsupportedFormat(f"{name} is stored as {syntax.name}, which is not supported.")
    dtype, shape = _stored_type(instance, name), (summary.Rows, summary.Columns)
    check_voxel_count(name, (*shape, count))  # with the frames that the stack leaves out
    size = count * shape[0] * shape[1] * dtype.itemsize
    order: Literal["<", ">"] = "<" if syntax.is_little_endian else ">"
    # Noise grows when it is compressed.
    element = instance.pixel_element((2 * size if syntax in CODECS else size) + (1 << 16))
    start = 12 if element[4:6] in (b"OB", b"OW", b"UN") else 8
    (length,) = struct.unpack_from(f"{order}I", element, start - 4)
    if length == _UNDEFINED_LENGTH:
        streams = generate_frames(element[start:], number_of_frames=count)
        frames: Any = (CODECS[syntax](stream, shape, dtype) for stream in streams)
    elif 0 <= length - size <= _MAX_PADDING_BYTES:
        stored = np.frombuffer(element, dtype.newbyteorder(order), size // dtype.itemsize, start)
        frames = stored.reshape(count, *shape)
    else:
        raise ValueError("not the header's size")
    # The bits above BitsStored may hold anything, and JPEG knows nothing of signs.
    unused = 8 * dtype.itemsize - (summary.get("BitsStored") or 8 * dtype.itemsize)
    if not 0 <= unused < 8 * dtype.itemsize:
        raise ValueError("more bits stored than allocated")
    for pixels in frames:
        yield pixels.astype(dtype, copy=False) << unused >> unused
