"""Key images: sections through the tumour with each region's outline."""

import io
import textwrap
from collections.abc import Iterable
from functools import cache

import numpy as np
from nibabel.affines import apply_affine
from PIL import Image as Picture
from PIL import ImageDraw, ImageFont
from scipy import ndimage

from gliomaseg.contract import MriSequence, Region
from gliomaseg.contract.anatomy import key_sequences
from gliomaseg.contract.names import OVERLAY
from gliomaseg.contract.report import Diameters, Point, flag_summary, volume_text
from gliomaseg.core.image import Image, Volume, foreground, region_mask, sparse
from gliomaseg.core.measure import Plane, measuring_plane
from gliomaseg.core.write.findings import Findings
from gliomaseg.core.write.sections import Section

SIZE = 400  # pixels a side
_MARGIN = 1.25
_TEXT = (225, 225, 225)
_LEGEND_HEIGHT = 30
WARNING_COLOUR = (255, 170, 0)
_WARNING_LETTERS = 50  # a line


def overlay_files(findings: Findings) -> dict[str, bytes]:
    """The key images, two a row, above a legend with the volumes."""
    pictures = key_images(findings)
    sheet = Picture.new("RGB", (2 * SIZE, 2 * SIZE + _LEGEND_HEIGHT))
    for index, picture in enumerate(pictures):
        sheet.paste(picture, (index % 2 * SIZE, index // 2 * SIZE))
    draw = ImageDraw.Draw(sheet)
    x, y = 10.0, 2 * SIZE + _LEGEND_HEIGHT // 2
    for region in Region:
        text = f"{region.display_name} {volume_text(findings.report, region, 1, 'ml')}"
        draw.rectangle((x, y - 2, x + 12, y + 1), region.colour)
        write_text(sheet, (x + 18, y), text, "lm")
        x += 28 + _font().getlength(text)
    write_text(sheet, (2 * SIZE - 10, y), "Research use only", "rm")
    content = io.BytesIO()
    sheet.save(content, "PNG", compress_level=1)
    return {OVERLAY: content.getvalue()}


def key_images(findings: Findings) -> list[Picture.Image]:
    """Four labelled RGB pictures of `SIZE` pixels a side, in radiological convention.

    The first shows the largest lesion's diameters on the FLAIR, and the second those of the
    largest enhancing focus on the T1c. The last two cut the other planes. A missing sequence
    gives way to another, and without a tumour the sections pass through the brain's centre.
    """
    study, lesions = findings.study, findings.report["lesions"]
    grid = findings.segmentation.grid
    centre, width_mm = framing(study.brains[study.anchor])
    contrast, fluid = key_sequences(study.scans)

    whole = lesions[0]["diameters"] if lesions else None
    foci = [focus["diameters"] for lesion in lesions for focus in lesion["enhancing_foci"]]
    focus = max(foci, key=lambda diameters: diameters["product_mm2"], default=None)
    main, _ = measuring_plane(grid)
    at_whole = _middle(whole) if whole else centre
    at_focus = _middle(focus) if focus else at_whole
    views = [(fluid, main, at_whole, whole), (contrast, main, at_focus, focus)]
    views += [
        (contrast if focus else fluid, plane, at_focus, None)
        for plane in reversed(Plane)
        if plane is not main
    ]
    return [
        _picture(
            findings, sequence, Section.through(at, plane, grid, centre, width_mm, SIZE), shown
        )
        for sequence, plane, at, shown in views
    ]


def _middle(diameters: Diameters) -> Point:
    return list(np.mean(diameters["perpendicular_ends"], axis=0).tolist())


def framing(brain: Image) -> tuple[Point, float]:
    """The centre and width of a picture that holds the whole brain."""
    sample = sparse(brain)
    points = apply_affine(sample.grid.affine, np.argwhere(foreground(sample.array)))
    if len(points) < 2:
        points = brain.grid.corners()
    low, high = points.min(axis=0), points.max(axis=0)
    return ((low + high) / 2).tolist(), _MARGIN * float((high - low).max())


def _picture(
    findings: Findings, sequence: MriSequence, section: Section, diameters: Diameters | None
) -> Picture.Image:
    scan = findings.study.aligned(sequence)
    labels = section.sample(findings.segmentation.labels, nearest=True)
    picture = outlined(
        grey(section.sample(scan), window_of(scan)), labels, findings.segmentation.regions
    )
    draw = ImageDraw.Draw(picture)
    if diameters:
        for ends in (diameters["longest_ends"], diameters["perpendicular_ends"]):
            line = [section.pixel_of(end) for end in ends]
            draw.line(line, "black", 3)
            draw.line(line, "white", 1)
        size = f"{diameters['longest_mm']:.1f} x {diameters['perpendicular_mm']:.1f} mm"
        write_text(picture, (8, SIZE - 8), size, "ld")
        write_text(picture, (SIZE - 8, SIZE - 8), findings.slice_name(diameters), "rd")
    write_text(picture, (8, 8), f"{sequence.display_name}, {section.plane}", "la")
    if findings.report["edited"]:
        write_text(picture, (SIZE - 8, 8), "edited", "ra")
    warning = textwrap.fill(flag_summary(findings.report), _WARNING_LETTERS)
    draw.text((8, 26), warning, WARNING_COLOUR, _font(), stroke_width=2, stroke_fill="black")
    places = ((8, SIZE / 2), (SIZE - 8, SIZE / 2), (SIZE / 2, 8), (SIZE / 2, SIZE - 8))
    for letter, place, anchor in zip(
        section.letters, places, ("lm", "rm", "ma", "md"), strict=True
    ):
        write_text(picture, place, letter, anchor)
    return picture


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
    draw.text(at, text, _TEXT, _font(), anchor, stroke_width=1, stroke_fill="black")


@cache
def _font() -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(15)
