"""What all pictures of a scan share: grey levels, outlines, text and framing."""

from collections.abc import Iterable
from functools import cache

import numpy as np
from nibabel.affines import apply_affine
from PIL import Image as Picture
from PIL import ImageDraw, ImageFont
from scipy import ndimage

from gliomaseg.contract import Region
from gliomaseg.contract.report import Point
from gliomaseg.core.image import Image, Volume, foreground, region_mask, sparse

TEXT_COLOUR = (225, 225, 225)
_MARGIN = 1.25


def framing(brain: Image) -> tuple[Point, float]:
    """The centre and width of a picture that holds the whole brain."""
    sample = sparse(brain)
    points = apply_affine(sample.grid.affine, np.argwhere(foreground(sample.array)))
    if len(points) < 2:
        points = brain.grid.corners()
    low, high = points.min(axis=0), points.max(axis=0)
    return ((low + high) / 2).tolist(), _MARGIN * float((high - low).max())


def outlined(pixels: Volume, labels: Volume, regions: Iterable[Region]) -> Picture.Image:
    """Grey pixels, with each region's outline in its colour."""
    coloured = np.repeat(pixels[..., None], 3, axis=2)
    for region in regions:
        inside = region_mask(labels, region)
        coloured[inside & ~ndimage.minimum_filter(inside, 3)] = region.colour
    return Picture.fromarray(coloured)


def window_of(scan: Image) -> tuple[float, float]:
    """The values that are shown as black and as white."""
    values = sparse(scan).array
    values = values[np.isfinite(values)]
    tissue = values[values != np.median(values)]
    low = float(np.percentile(values, 1))
    return low, float(np.percentile(tissue, 99.8)) if tissue.size else low


def grey(values: Volume, window: tuple[float, float]) -> np.typing.NDArray[np.uint8]:
    low, high = window
    scaled = (values - low) * (255 / ((high - low) or 1))
    return np.asarray(np.nan_to_num(scaled).clip(0, 255), np.uint8)


def write_text(
    picture: Picture.Image, at: tuple[float, float], text: str, anchor: str = "la"
) -> None:
    draw = ImageDraw.Draw(picture)
    draw.text(at, text, TEXT_COLOUR, font(), anchor, stroke_width=1, stroke_fill="black")


@cache
def font() -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(15)
