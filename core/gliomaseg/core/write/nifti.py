"""Images and label maps as NIfTI."""

from collections.abc import Sequence

from isal import isal_zlib
from nibabel.nifti1 import Nifti1Header

from gliomaseg.core.image import Grid, Image, Segmentation, Volume
from gliomaseg.core.image.segmentation import HEADER_MARK, NOT_ASSESSED_MARKS

_GEOMETRY_FIELDS = (
    *("qform_code", "quatern_b", "quatern_c", "quatern_d", "qoffset_x", "qoffset_y", "qoffset_z"),
    *("sform_code", "srow_x", "srow_y", "srow_z", "pixdim", "xyzt_units"),
)


def encode_segmentation(segmentation: Segmentation) -> bytes:
    """As `.nii.gz`, with a header that says what the values mean."""
    marks = [mark for r, mark in NOT_ASSESSED_MARKS.items() if r not in segmentation.regions]
    return encode_nifti(segmentation.with_cavity(), ", ".join([HEADER_MARK, *marks]))


def encode_nifti(image: Image, description: str = "") -> bytes:
    """The bytes of a `.nii.gz` file, the same for the same image."""
    return encode_volumes([image.array], image.grid, description)


def encode_volumes(volumes: Sequence[Volume], grid: Grid, description: str = "") -> bytes:
    """As a 4D file, if there are several."""
    header = Nifti1Header()
    header.set_data_dtype(volumes[0].dtype)
    header.set_data_shape((*grid.shape, len(volumes)) if len(volumes) > 1 else grid.shape)
    header.set_data_offset(Nifti1Header.single_vox_offset)
    header.set_slope_inter(1, 0)
    header["descrip"] = description
    if grid.header is None:
        header.set_qform(grid.affine, code="scanner")
        header.set_sform(grid.affine, code="scanner")
        header.set_xyzt_units("mm")
    else:
        for name in _GEOMETRY_FIELDS:
            header[name] = grid.header[name]
    compressor = isal_zlib.compressobj(level=1, wbits=31)
    return b"".join(
        (
            compressor.compress(header.binaryblock.ljust(header.get_data_offset(), b"\0")),
            *(compressor.compress(volume.ravel(order="F").data) for volume in volumes),
            compressor.flush(),
        )
    )
