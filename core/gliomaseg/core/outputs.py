"""The files that a segmented study yields."""

from importlib import import_module

import numpy as np

from gliomaseg.core.anatomy import Region
from gliomaseg.core.findings import Findings
from gliomaseg.core.image import Image
from gliomaseg.core.job import Output
from gliomaseg.core.naming import SEGMENTATION
from gliomaseg.core.nifti import encode_nifti
from gliomaseg.core.threads import in_threads

# Each takes Findings and gives {file name: bytes}. Loaded on use, as some import slowly.
_WRITERS = {
    Output.OVERLAY: ("overlay", "overlay_files"),
    Output.HTML: ("html_report", "html_files"),
    Output.PROBABILITIES: ("maps", "probability_files"),
    Output.UNCERTAINTY: ("maps", "uncertainty_files"),
    Output.IMAGES: ("maps", "image_files"),
    Output.RTSTRUCT: ("dicom.rtstruct", "rtstruct_files"),
    Output.FEATURES: ("features", "feature_files"),
}
_DICOM_WRITER = ("dicom.results", "result_files")


def output_files(findings: Findings, outputs: frozenset[Output]) -> dict[str, bytes]:
    """The masks, DICOM results for a DICOM study, and what was asked for."""
    files = _mask_files(findings)
    writers = [_WRITERS[output] for output in sorted(outputs)]
    if findings.study.scans[findings.study.anchor].dicom_files:
        writers.append(_DICOM_WRITER)
    for module, function in writers:
        files |= getattr(import_module(f"gliomaseg.core.{module}"), function)(findings)
    return files


def _mask_files(findings: Findings) -> dict[str, bytes]:
    segmentation = findings.segmentation

    def encode(region: Region | None) -> tuple[str, bytes]:
        if region is None:
            return SEGMENTATION, segmentation.encode()
        mask = Image(segmentation.mask(region).view(np.uint8), segmentation.grid)
        return f"{region}.nii.gz", encode_nifti(mask, f"gliomaseg {region}")

    return dict(in_threads(encode, (None, *segmentation.regions)))
