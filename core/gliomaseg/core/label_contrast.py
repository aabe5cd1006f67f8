"""Checking what a label map's values are said to mean against the T1c: enhancement is bright."""

from collections.abc import Mapping

import numpy as np

from gliomaseg.contract import Convention, MriSequence, Tissue
from gliomaseg.core.image import Image, Study, bounding_box, foreground, resample, sparse

_LEAST_MM3 = 300  # a smaller label's brightness says little
# In standard deviations of the brain.
_LEAD, _BRIGHT, _DARK = 0.5, 1.0, -0.5
_NEVER_BRIGHT = {Tissue.OEDEMA, Tissue.NECROSIS}


def brightness_of(values: Image, study: Study) -> dict[int, float]:
    """Each label's median z-score in the T1c. Empty without a T1c."""
    brain, box = study.brains.get(MriSequence.T1C), bounding_box(values.array)
    if not (brain and box):
        return {}
    sample = sparse(brain).array
    sample = sample[foreground(sample)]
    tumour = values.crop(box)
    t1c = resample(brain, tumour.grid).array
    brightness = {}
    for value in np.flatnonzero(np.bincount(tumour.array.ravel()))[::-1].tolist():
        own = t1c[(tumour.array == value) & (t1c != 0)]
        if value and own.size * tumour.grid.voxel_mm3 >= _LEAST_MM3:
            brightness[value] = float((np.median(own) - np.median(sample)) / sample.std())
    return brightness


def is_supported(convention: Convention, brightness: Mapping[int, float]) -> bool:
    """Whether what it calls enhancing is clearly the brightest, or nothing at all is bright."""
    enhancing = [z for v, z in brightness.items() if convention.tissues[v] is Tissue.ENHANCING]
    others = [z for v, z in brightness.items() if convention.tissues[v] is not Tissue.ENHANCING]
    if enhancing:
        return min(enhancing) > max([_LEAD, *others]) + _LEAD
    return bool(others) and max(others) < 0


def contradiction(convention: Convention, brightness: Mapping[int, float]) -> str | None:
    """Part of a sentence, if the T1c clearly speaks against the convention."""
    tissues = {value: convention.tissues[value] for value in brightness}
    enhancing = [brightness[v] for v, tissue in tissues.items() if tissue is Tissue.ENHANCING]
    for value, tissue in tissues.items():
        if tissue is Tissue.ENHANCING and brightness[value] < _DARK:
            return f"the value {value} is enhancing tumour, but it is dark in the T1c"
        if tissue in _NEVER_BRIGHT and brightness[value] > max([0, *enhancing]) + _BRIGHT:
            return f"the value {value} is {tissue}, but it is bright in the T1c"
    return None
