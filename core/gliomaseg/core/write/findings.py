"""Everything known about a segmented study, from which each output file is made."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from gliomaseg.contract import Region, Report
from gliomaseg.contract.report import Diameters
from gliomaseg.core.image import Image, Segmentation, Study
from gliomaseg.core.model.confidence import Evidence


@dataclass(frozen=True)
class Findings:
    study: Study
    segmentation: Segmentation  # on the anchor scan's grid
    reference: Segmentation | None  # on the same grid
    # At 1 mm, in a box around all that may be tumour. They are the model's, whoever made the mask.
    probabilities: Mapping[Region, Image]
    report: Report
    evidence: Mapping[Region, Evidence] = field(default_factory=dict)
    case: str = ""  # what the reports call the study
    feature_settings: str = ""

    def slice_name(self, diameters: Diameters) -> str:
        """Where they were measured, as a PACS or an image viewer numbers the slices."""
        index, series = diameters["slice"], self.study.series
        if not series:
            return f"{diameters['plane']} slice {index + 1}"
        if diameters["axis"] != 2:  # across the source's images, so it is none of them
            return f"{diameters['plane']} reformat"
        image = f"image {series.stack.numbers[index]}"
        return image if series.number is None else f"series {series.number}, {image}"
