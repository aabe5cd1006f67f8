"""The mask in MNI space."""

from dataclasses import replace

import numpy as np
from nibabel.affines import from_matvec
from nibabel.nifti1 import Nifti1Header

from gliomaseg.contract import InvalidInput
from gliomaseg.contract.names import MNI_SEGMENTATION
from gliomaseg.core.image import LPS_TO_RAS, Grid, Image, moved, resample
from gliomaseg.core.write.findings import Findings
from gliomaseg.core.write.nifti import encode_segmentation


def mni_grid() -> Grid:
    """That of the ICBM 152 2009a template."""
    affine, header = from_matvec(np.eye(3), (-98, -134, -72)), Nifti1Header()
    header.set_qform(affine, code="mni")
    header.set_sform(affine, code="mni")
    header.set_xyzt_units("mm")
    return Grid((197, 233, 189), affine, header)


def mni_files(findings: Findings) -> dict[str, bytes]:
    if not findings.report["to_mni"]:
        raise InvalidInput("A mask without scans can be put into MNI space only from BraTS's grid.")
    to_mni, grid = np.array(findings.report["to_mni"]), mni_grid()
    segmentation = findings.segmentation

    def in_mni(array: np.typing.NDArray[np.uint8]) -> Image:
        return resample(moved(Image(array, segmentation.grid), to_mni), grid, nearest=True)

    cavity = segmentation.cavity
    mask = replace(
        segmentation,
        labels=in_mni(segmentation.labels.array),
        cavity=None if cavity is None else in_mni(cavity.view(np.uint8)).array != 0,
    )
    # ITK's transforms are in LPS, and lead from the target's points to the source's.
    back = LPS_TO_RAS @ np.linalg.inv(to_mni) @ LPS_TO_RAS
    transform = (
        "#Insight Transform File V1.0\n#Transform 0\nTransform: AffineTransform_double_3_3\n"
        f"Parameters: {' '.join(f'{n:.8g}' for n in (*back[:3, :3].flat, *back[:3, 3]))}\n"
        "FixedParameters: 0 0 0\n"
    )
    return {MNI_SEGMENTATION: encode_segmentation(mask), "mni/to_mni.tfm": transform.encode()}
