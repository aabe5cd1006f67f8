"""Findings made from known images and labels, with no model."""

from gliomaseg.core.findings import Findings
from gliomaseg.core.measure import measure
from gliomaseg.core.midline import find_midline
from gliomaseg.core.report import Report
from gliomaseg.core.study import Scan, Study


def findings_of(images, segmentation, **fields):
    study = Study({s: Scan(image, f"{s}.nii", "given") for s, image in images.items()}, images)
    plain = {
        "model": {"id": "test-model", "hash": "ab" * 32},
        "edited": False,
        "sequences": {s: {"source": f"{s}.nii", "reason": "given"} for s in images},
        "grid": study.anchor,
        "not_assessed": [],
        "tumour_found": segmentation.box is not None,
        "confidence": {},
        "needs_review": False,
        "scores": None,
        "steps": [],
        "warnings": [],
    }
    measured = dict(measure(segmentation, find_midline(images[study.anchor])))
    return Findings(study, segmentation, None, {}, Report(**measured, **plain | fields))
