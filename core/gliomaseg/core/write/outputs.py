"""The files that a segmented study yields."""

from collections.abc import Callable
from functools import partial
from itertools import chain

import numpy as np

from gliomaseg.contract import SEGMENTATION, Output, Region
from gliomaseg.contract.names import CAVITY_MASK
from gliomaseg.core import in_threads
from gliomaseg.core.image import Image
from gliomaseg.core.write.features import feature_files
from gliomaseg.core.write.findings import Findings
from gliomaseg.core.write.maps import (
    guide_files,
    image_files,
    probability_files,
    small_brain_files,
    uncertainty_files,
)
from gliomaseg.core.write.mni import mni_files
from gliomaseg.core.write.nifti import encode_nifti, encode_segmentation
from gliomaseg.core.write.overlay import overlay_files
from gliomaseg.core.write.report import html_files, pdf_files

_Writer = Callable[[Findings], dict[str, bytes]]


def output_files(findings: Findings, outputs: frozenset[Output]) -> dict[str, bytes]:
    """The masks, DICOM results for a DICOM study, and `outputs`, by relative name.

    Raises:
        InvalidInput: An output does not apply, such as an RTSTRUCT of a study that is not DICOM.
    """
    writers: list[_Writer] = [_mask_files]
    if findings.study.scans:
        writers.append(small_brain_files)
    else:
        outputs -= {Output.OVERLAY}
    writers += map(_writer, sorted(outputs))
    # Each of those may hold whole volumes, so they take turns. DICOM's holds little but the GIL.
    queues = [writers]
    if findings.study.series:
        from gliomaseg.core.write.dicom import result_files

        queues.append([partial(result_files, with_pdf=Output.PDF in outputs)])
    written = in_threads(lambda queue: [write(findings) for write in queue], queues)
    return {name: content for files in chain(*written) for name, content in files.items()}


def _writer(output: Output) -> _Writer:
    """Writers whose libraries load slowly are imported on use."""
    match output:
        case Output.PROBABILITIES:
            return probability_files
        case Output.UNCERTAINTY:
            return uncertainty_files
        case Output.IMAGES:
            return image_files
        case Output.GUIDE:
            return guide_files
        case Output.FEATURES:
            return feature_files
        case Output.OVERLAY:
            return overlay_files
        case Output.HTML:
            return html_files
        case Output.PDF:
            return pdf_files
        case Output.MNI:
            return mni_files
        case Output.OVERLAY_SERIES:
            from gliomaseg.core.write.dicom.captures import overlay_series_files

            return overlay_series_files
        case Output.RTSTRUCT:
            from gliomaseg.core.write.dicom.rtstruct import rtstruct_files

            return rtstruct_files
        case Output.IDENTIFIERS:  # they are in the report
            return lambda findings: {}


def _mask_files(findings: Findings) -> dict[str, bytes]:
    segmentation = findings.segmentation

    def encode(region: Region | None) -> tuple[str, bytes]:
        if region is None:
            return SEGMENTATION, encode_segmentation(segmentation)
        mask = Image(segmentation.mask(region).view(np.uint8), segmentation.grid)
        return f"{region}.nii.gz", encode_nifti(mask, f"gliomaseg {region}")

    files = dict(in_threads(encode, (None, *segmentation.regions)))
    if segmentation.cavity is not None and segmentation.has_cavity:
        cavity = Image(segmentation.cavity.view(np.uint8), segmentation.grid)
        files[CAVITY_MASK] = encode_nifti(cavity, "gliomaseg resection_cavity")
    return files
