"""Checks that a scan's header places it in the patient's own millimetres, the right way round."""

from collections.abc import Iterator

import numpy as np

from gliomaseg.contract import FlagCode, Remark
from gliomaseg.contract.report import remark
from gliomaseg.core.image import RAS, Affine, Grid, Study
from gliomaseg.core.image.geometry import turn_degrees
from gliomaseg.core.read.nifti import FIRST_TEMPLATE_CODE, is_scaled_into_template, sform_rescales

_SQUARE_DEGREES = 20  # the tumour network learnt from heads that are tilted by this much and more
_TURNED_DEGREES = 60


def is_square_to(grid: Grid, pose: Affine) -> bool:
    """Whether the grid's axes, in some order, run nearly along the head's."""
    cosines = np.abs(pose[:3, :3].T @ (grid.affine[:3, :3] / grid.spacing))
    return bool(cosines.max(axis=0).min() > np.cos(np.radians(_SQUARE_DEGREES)))


def placement_flags(study: Study) -> Iterator[Remark]:
    scan = study.scans[study.anchor]
    for code, message in _doubts(scan.image.grid, scan.source):
        yield remark(code, message, sequence=study.anchor)
    if (degrees := turn_degrees(study.pose)) > _TURNED_DEGREES:
        message = (
            f"The head in {scan.source} is turned by {degrees:.0f}° from how its header places it. "
            "A lesion's side follows the anatomy, and is wrong if the image is also mirrored; the "
            "pictures' letters follow the header."
        )
        yield remark(FlagCode.ORIENTATION_IN_DOUBT, message, sequence=study.anchor)


def _doubts(grid: Grid, source: str) -> Iterator[tuple[FlagCode, str]]:
    if np.array_equal(grid.affine, RAS):
        yield (
            FlagCode.ORIENTATION_IN_DOUBT,
            f"{source} has the identity for its affine, as a bare array is saved, so check the "
            "tumour's side and the voxel size.",
        )
    if (header := grid.header) is None or is_scaled_into_template(header):
        return
    # A qform is a rotation and positive voxel sizes, mirrored if pixdim[0] is negative.
    mirrored = (header["pixdim"][0] < 0) != (np.linalg.det(header.get_sform()) < 0)
    if header["qform_code"] and header["sform_code"] and mirrored:
        yield (
            FlagCode.HANDEDNESS,
            f"The qform and sform of {source} are mirror images, so programs will disagree about "
            "left and right; the sform was used.",
        )
    codes = [int(header[form]) for form in ("qform_code", "sform_code") if header[form]]
    if min(codes) >= FIRST_TEMPLATE_CODE:
        yield (
            FlagCode.SCALE_IN_DOUBT,
            f"{source} lies in a template's space; if it was scaled to fit, so are the volumes.",
        )
    elif header["qform_code"] and sform_rescales(header):
        yield (
            FlagCode.SCALE_IN_DOUBT,
            f"The qform and sform of {source} give different voxel sizes; the volumes follow the "
            "sform.",
        )
