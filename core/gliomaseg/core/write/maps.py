"""Probability, uncertainty, aligned images and the brain, on the mask's grid; and the guide."""

from functools import reduce

import numpy as np
from scipy.special import entr

from gliomaseg.contract import MriSequence
from gliomaseg.contract.anatomy import key_sequences
from gliomaseg.contract.gesture import GUIDE
from gliomaseg.contract.names import REFERENCE_IMAGE, SMALL_BRAIN
from gliomaseg.core import in_threads
from gliomaseg.core.correct import Guide
from gliomaseg.core.image import Box, Image, averaged, bounding_box, foreground, resample
from gliomaseg.core.image.geometry import background
from gliomaseg.core.write.findings import Findings
from gliomaseg.core.write.nifti import encode_nifti, encode_segmentation, encode_volumes


def probability_files(findings: Findings) -> dict[str, bytes]:
    return {
        f"probability_{region}.nii.gz": _encode_on_mask_grid(probability, findings)
        for region, probability in findings.probabilities.items()
    }


def uncertainty_files(findings: Findings) -> dict[str, bytes]:
    """The binary entropy in bits of each voxel's least certain region."""
    grid, images = findings.segmentation.grid, list(findings.probabilities.values())
    part = grid.crop(grid.box_around(images[0].grid))
    stacked = np.stack([resample(image, part).array for image in images]).clip(0, 1)
    bits = (entr(stacked) + entr(1 - stacked)).max(axis=0) / np.float32(np.log(2))
    return {"uncertainty.nii.gz": _encode_on_mask_grid(Image(bits, part), findings)}


def image_files(findings: Findings) -> dict[str, bytes]:
    study = findings.study
    brains = list(study.brains.values())
    # Stacking them would change the order in memory, which is slow to undo.
    inside = reduce(np.logical_or, (foreground(brain.array) for brain in brains)).astype(np.uint8)
    mask = resample(Image(inside, brains[0].grid), findings.segmentation.grid, nearest=True)
    reference = (
        {REFERENCE_IMAGE: encode_segmentation(findings.reference)} if findings.reference else {}
    )
    return {
        f"images/{sequence}.nii.gz": _encode_on_mask_grid(study.aligned(sequence), findings)
        for sequence in study.scans
    } | {"images/brain_mask.nii.gz": encode_nifti(mask), **reference}


def small_brain_files(findings: Findings) -> dict[str, bytes]:
    """What a timeline registers: the brain at 2 mm, with contrast if it can be, and as a FLAIR."""
    brains = [findings.study.brains[sequence] for sequence in key_sequences(findings.study.scans)]
    box = bounding_box(brains[0].array[::4, ::4, ::4] != background(brains[0].array), margin=3)
    crop = tuple(
        slice(4 * s.start, min(4 * s.stop, n))
        for s, n in zip(box or (), brains[0].grid.shape, strict=True)
    )
    small = [_levels(brain, crop) for brain in brains]
    content = encode_volumes([one.array for one in small], small[0].grid, "gliomaseg brain v1")
    return {SMALL_BRAIN: content}


def _levels(brain: Image, box: Box) -> Image:
    """From 1 to 255 inside the brain."""
    small = averaged(brain.crop(box), 2)
    inside = small.array != background(small.array)
    low, high = np.quantile(small.array[inside][::5], (0.002, 0.998)).tolist()
    levels = ((small.array - low) * (254 / (high - low or 1)) + 1).clip(1, 255) * inside
    return Image(levels.astype(np.uint8), small.grid)


def guide_files(findings: Findings) -> dict[str, bytes]:
    guide = Guide.of(findings.study, findings.probabilities)
    parts = guide.volumes[: len(MriSequence)], guide.volumes[len(MriSequence) :]
    encoded = in_threads(lambda part: encode_volumes(part, guide.grid, "gliomaseg guide v1"), parts)
    return dict(zip(GUIDE, encoded, strict=True))


def _encode_on_mask_grid(image: Image, findings: Findings) -> bytes:
    return encode_nifti(resample(image, findings.segmentation.grid))
