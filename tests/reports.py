"""Results from the pipeline, and findings made from known images and labels with no model."""

from gliomaseg.client import Result
from gliomaseg.contract import NOTICE
from gliomaseg.core.image import Scan, Study
from gliomaseg.core.measure import Placement, measure
from gliomaseg.core.write import Findings, impression


def segmented(pipeline, job):
    return Result(pipeline.segment(job))


def report_of(study, segmentation, **fields):
    placement = Placement(study.to_standard, fields.get("midline_shift_mm"))
    report = {
        **measure(segmentation, placement),
        **dict.fromkeys(
            ("study_date", "scanner", "identifiers", "midline_shift_mm", "slice_numbers")
        ),
        "to_mni": placement.to_mni.tolist(),
        "notes": [],
        "format_version": 1,
        "notice": NOTICE,
        "model": {"id": "test-model", "hash": "ab" * 32},
        "edited": False,
        "sequences": {
            name: {"source": scan.source, "reason": scan.reason, "series": None}
            for name, scan in study.scans.items()
        },
        "grid": study.anchor,
        "tumour_found": segmentation.box is not None,
        "confidence": {},
        "absence": {},
        "needs_review": False,
        "flags": [],
        "scores": None,
        "warnings": [] if segmentation.box else ["No tumour was found."],
        **fields,
    }
    return report | {"impression": impression(report)}


def findings_of(images, segmentation, **fields):
    study = Study({s: Scan(image, f"{s}.nii", "given") for s, image in images.items()}, images)
    report = report_of(study, segmentation, **fields)
    return Findings(study, segmentation, None, {}, report)
