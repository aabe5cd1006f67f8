"""Reading NIfTI: nibabel for the header, ISA-L for gzip."""

import io
import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from isal import igzip, isal_zlib
from nibabel.affines import voxel_sizes
from nibabel.nifti1 import Nifti1Header
from nibabel.nifti2 import Nifti2Header
from nibabel.spatialimages import HeaderDataError
from nibabel.wrapstruct import WrapStructError

from gliomaseg.contract import SourceFile
from gliomaseg.contract.errors import BadGeometry, UnreadableFile, UnsupportedFormat
from gliomaseg.core.image import Grid, Image
from gliomaseg.core.read.limits import check_size

FIRST_TEMPLATE_CODE = 3  # Talairach; 4 is MNI, and 5 any other
_SAME_SIZE = 0.005
_GZIP_MAGIC = b"\x1f\x8b"
_MAX_EXTRA_BYTES = 64 << 20  # header extensions before the voxels, or padding after them
_MM_PER_UNIT_CODE = {1: 1000.0, 3: 0.001}  # metres and microns, in xyzt_units' low three bits


def read_nifti(file: SourceFile) -> list[Image]:
    """Every 3D volume in the file."""
    with _opened(file) as (stream, header):
        grid = _grid(header, file.name)
        voxels = _read_voxels(stream, header, file.name)
    volumes = voxels.reshape((*grid.shape, -1), order="F")
    return [Image(volumes[..., index], grid) for index in range(volumes.shape[3])]


def nifti_shape(file: SourceFile) -> tuple[int, ...]:
    with _opened(file) as (_, header):
        return tuple(header.get_data_shape())


@contextmanager
def _opened(file: SourceFile) -> Iterator[tuple[Any, Nifti1Header]]:
    try:
        with file.path.open("rb") as raw:
            # By content: browsers and archivers often leave the suffix wrong.
            stream: Any = igzip.IGzipFile(fileobj=raw) if raw.peek()[:2] == _GZIP_MAGIC else raw
            yield stream, _read_header(stream, file.name)
    except EOFError:
        raise UnreadableFile(f"{file.name} is truncated: it ends before its last voxel.") from None
    except (igzip.BadGzipFile, isal_zlib.error):  # type: ignore[misc]  # its stub is wrong
        raise UnreadableFile(f"{file.name} is damaged: its gzip stream does not decode.") from None
    except (HeaderDataError, WrapStructError, ValueError, OverflowError) as error:
        raise UnreadableFile(f"{file.name} has an invalid NIfTI header: {error}.") from None


def sform_rescales(header: Nifti1Header) -> bool:
    """Whether the sform gives the voxels other sizes than pixdim, and so the qform, does."""
    sizes = np.abs(header["pixdim"][1:4]), voxel_sizes(header.get_sform())
    return bool(header["sform_code"]) and not np.allclose(*sizes, rtol=_SAME_SIZE, atol=0)


def is_scaled_into_template(header: Nifti1Header) -> bool:
    """Then the qform alone is in the patient's millimetres."""
    in_patient = 0 < header["qform_code"] < FIRST_TEMPLATE_CODE
    return bool(in_patient and header["sform_code"] >= FIRST_TEMPLATE_CODE) and sform_rescales(
        header
    )


def _read_header(stream: io.BufferedIOBase, name: str) -> Nifti1Header:
    block = stream.read(Nifti2Header.sizeof_hdr)
    kinds: tuple[type[Nifti1Header], ...] = (Nifti1Header, Nifti2Header)
    for kind in kinds:
        if kind.may_contain_header(block):
            header = kind(block[: kind.sizeof_hdr])
            if header["magic"] == kind.single_magic:  # not the header of a .hdr and .img pair
                return header
    raise UnreadableFile(f"{name} is not a NIfTI image.")


def _grid(header: Nifti1Header, name: str) -> Grid:
    shape = header.get_data_shape()
    if len(shape) < 3 or min(shape[:3]) < 2 or min(shape) < 1:
        raise UnsupportedFormat(f"{name} is not a 3D volume: its shape is {shape}.")
    if header["qform_code"] and not header.get_sform()[:3, :3].any():
        header["sform_code"] = 0  # declared, but never filled in
    if not (header["sform_code"] or header["qform_code"]):
        raise BadGeometry(
            f"{name} has neither a qform nor an sform, so its orientation is unknown."
        )
    affine = np.array(
        header.get_qform() if is_scaled_into_template(header) else header.get_best_affine(), float
    )
    affine[:3] *= _MM_PER_UNIT_CODE.get(int(header["xyzt_units"]) % 8, 1.0)
    grid = Grid(shape[:3], affine, header)
    if not np.isfinite(affine).all() or grid.voxel_mm3 <= 0.1 * grid.spacing.prod():
        raise BadGeometry(f"{name} has an affine that does not describe a 3D grid.")
    check_size(name, shape, grid.spacing.tolist())
    return grid


def _read_voxels(stream: io.BufferedIOBase, header: Nifti1Header, name: str) -> Any:
    dtype = header.get_data_dtype()
    if dtype.kind not in "iuf":
        raise UnsupportedFormat(f"{name} holds colour or complex voxels, not intensities.")
    if header.get_data_offset() > _MAX_EXTRA_BYTES:
        raise HeaderDataError(f"voxels start at byte {header.get_data_offset()}")
    stream.seek(max(header.get_data_offset(), header.single_vox_offset))  # as nifti1.h says
    voxels = np.empty(math.prod(header.get_data_shape()), dtype)
    buffer = voxels.view(np.uint8).data
    for start in range(0, len(buffer), 1 << 20):
        piece = buffer[start : start + (1 << 20)]
        if stream.readinto(piece) < len(piece):
            raise EOFError
    stream.read(_MAX_EXTRA_BYTES)  # gzip verifies its checksum only at the end
    slope, intercept = header.get_slope_inter()
    if slope is None or (slope, intercept) == (1, 0):
        return voxels.astype(dtype.newbyteorder("="), copy=False)
    scaled = np.multiply(voxels, slope, dtype=np.float32)
    scaled += intercept
    return scaled
