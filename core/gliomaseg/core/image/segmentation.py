"""A label map in our own convention."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gliomaseg.contract import Label, Region
from gliomaseg.core.image.geometry import Box, Grid, Image, Mask, Volume, bounding_box

HEADER_MARK = "gliomaseg labels v1"
NOT_ASSESSED_MARKS = {
    Region.ENHANCING_TUMOUR: "enhancing not assessed",
    Region.TUMOUR_CORE: "core not assessed",
    Region.WHOLE_TUMOUR: "whole not assessed",
}


def region_mask(labels: Volume, region: Region) -> Mask:
    mask = np.zeros_like(labels, bool)
    for label in region.labels:
        mask |= labels == label.value
    return mask


@dataclass(frozen=True)
class Segmentation:
    labels: Image  # uint8 values of `Label`, for the tumour alone
    regions: tuple[Region, ...] = tuple(Region)  # those that were assessed
    has_our_header: bool = False  # it was read from a file that began as one of ours
    cavity: Mask | None = None  # of a resection, on the same grid; None if it was not assessed
    convention: str | None = None  # by which it was read

    @property
    def grid(self) -> Grid:
        return self.labels.grid

    @cached_property
    def box(self) -> Box | None:
        """Around the tumour, or None if there is none. Work inside it to stay fast."""
        return bounding_box(self.labels.array)

    def with_cavity(self) -> Image:
        """The label map as it is stored."""
        if self.cavity is None:
            return self.labels
        return Image(np.where(self.cavity, np.uint8(Label.CAVITY), self.labels.array), self.grid)

    @property
    def has_cavity(self) -> bool:
        return self.cavity is not None and bool(self.cavity.any())

    def mask(self, region: Region) -> Mask:
        mask = np.zeros(self.grid.shape, bool, order="F")
        if self.box:
            mask[self.box] = region_mask(self.labels.array[self.box], region)
        return mask
