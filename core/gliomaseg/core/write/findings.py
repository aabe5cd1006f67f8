"""Everything known about a segmented study, from which each output file is made."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from gliomaseg.contract import Region, Report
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
