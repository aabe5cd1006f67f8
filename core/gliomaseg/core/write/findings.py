"""Everything known about a segmented study, from which each output file is made."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from PIL import Image as Picture

from gliomaseg.contract import Region, Report
from gliomaseg.core.image import Image, Segmentation, Study
from gliomaseg.core.model.confidence import Evidence
from gliomaseg.core.write.key_images import draw_key_images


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

    @cached_property
    def key_images(self) -> list[Picture.Image]:
        """Drawn once for the overlay, the reports and DICOM, none of which may change them."""
        return draw_key_images(self.study, self.segmentation, self.report)
