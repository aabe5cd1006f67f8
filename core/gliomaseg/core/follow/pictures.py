"""A timeline's chart, and the same slice at each visit."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from PIL import Image as Picture
from PIL import ImageDraw, ImageFont
from scipy import ndimage

from gliomaseg.contract.course import Timeline, TimelineLesion
from gliomaseg.core.follow.disease import Kind
from gliomaseg.core.follow.visits import Visit
from gliomaseg.core.image import moved, region_mask
from gliomaseg.core.measure import Plane
from gliomaseg.core.write.drawing import framing, grey, outlined, window_of, write_text
from gliomaseg.core.write.sections import Section

GROWN, GONE = (255, 90, 200), (0, 190, 130)
LINES = ((0, 114, 178), (213, 94, 0), (0, 158, 115), (204, 121, 167), (230, 159, 0), (90, 90, 90))
_SIZE, _FIELD_MM = 260, 200
_CHART, _PLOT = (900, 520), (90, 60, 850, 420)  # the plot's left, top, right and bottom


def chart(
    timeline: Timeline, visits: Sequence[Visit], lesions: Sequence[TimelineLesion], title: str
) -> Picture.Image:
    """Each lesion's volume, over the days if all visits have their own, and else evenly spaced."""
    days = [visit.day.toordinal() for visit in visits if visit.day]
    is_dated = len(set(days)) == len(visits)
    times = np.array(days if is_dated else range(len(visits)), float)
    left, top, right, bottom = _PLOT
    xs = left + (right - left) * (times - times[0]) / (times[-1] - times[0])
    highest = max(at["volume_ml"] for lesion in lesions for at in lesion["visits"] if at)
    unit = 10.0 ** math.floor(math.log10(highest / 2))
    step = next(unit * factor for factor in (0.5, 1, 2, 5) if highest <= 5 * unit * factor)
    picture = Picture.new("RGB", _CHART, "white")
    draw, font = ImageDraw.Draw(picture), ImageFont.load_default(26)
    draw.text((left, 10), f"{title}, ml", "black", font)
    for tick in range(6):
        y = bottom - (bottom - top) * tick / 5
        draw.line((left, y, right, y), (215, 215, 215), 2)
        draw.text((left - 14, y), f"{tick * step:g}", "black", font, "rm")
    labelled = -math.inf
    for x, visit in zip(xs.tolist(), timeline["visits"], strict=True):
        if x - labelled > 34:
            draw.text((labelled := x, bottom + 16), str(visit["number"]), "black", font, "ma")
    span = f", over {days[-1] - days[0]} days" if is_dated else ""
    draw.text(((left + right) / 2, bottom + 54), f"Visit{span}", "black", font, "ma")
    for lesion, colour in zip(lesions, LINES, strict=False):
        points = [
            (x, bottom - (bottom - top) * at["volume_ml"] / (5 * step))
            for x, at in zip(xs.tolist(), lesion["visits"], strict=True)
            if at
        ]
        draw.line(points, colour, 4)
        for x, y in points:
            draw.ellipse((x - 7, y - 7, x + 7, y + 7), colour)
        draw.text((points[-1][0] + 14, points[-1][1]), str(lesion["number"]), colour, font, "lm")
    return picture


def same_slice(visits: Sequence[Visit], point: list[float], kind: Kind) -> Iterator[Picture.Image]:
    """Through `point` of the first visit's space, with the change since the visit before."""
    first = visits[0]
    centre, width_mm = (
        framing(first.small_brains[0])
        if first.small_brains
        else (first.space.corners().mean(axis=0).tolist(), _FIELD_MM)
    )
    section = Section.through(point, Plane.AXIAL, first.space, centre, width_mm, _SIZE)
    before = None
    for number, visit in enumerate(visits, 1):
        scan = visit.scan(enhancing=kind is Kind.ENHANCING)
        pixels = (
            grey(section.sample(scan), window_of(scan))
            if scan
            else np.zeros((_SIZE, _SIZE), np.uint8)
        )
        labels = section.sample(moved(visit.segmentation.labels, visit.to_first), nearest=True)
        coloured = np.array(outlined(pixels, labels, [kind.region]))
        is_assessed = kind.region in visit.segmentation.regions
        now = region_mask(labels, kind.region) if is_assessed else None
        if before is not None and now is not None:
            for change, colour in ((now & ~before, GROWN), (before & ~now, GONE)):
                shown = ndimage.binary_opening(change)  # a pixel's width is only resampling
                coloured[shown] = (coloured[shown] + np.array(colour) * 2) // 3
        picture = Picture.fromarray(coloured)
        write_text(
            picture, (5, 4), f"{number}  {visit.day or ''}{'' if is_assessed else '  not assessed'}"
        )
        write_text(picture, (5, _SIZE / 2), section.letters[0], "lm")
        write_text(picture, (_SIZE - 5, _SIZE / 2), section.letters[1], "rm")
        yield picture
        before = now
