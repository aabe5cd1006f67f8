"""Key images: sections through the tumour with each region's outline."""

import textwrap

import numpy as np
from PIL import Image as Picture
from PIL import ImageDraw

from gliomaseg.contract import MriSequence, Report
from gliomaseg.contract.anatomy import key_sequences
from gliomaseg.contract.report import Diameters, Point, flag_summary
from gliomaseg.core import in_threads
from gliomaseg.core.image import Segmentation, Study
from gliomaseg.core.measure import Plane, measuring_plane
from gliomaseg.core.write.drawing import font, framing, grey, outlined, window_of, write_text
from gliomaseg.core.write.sections import Section

SIZE = 400  # pixels a side
WARNING_COLOUR = (255, 170, 0)
_WARNING_LETTERS = 50  # a line


def draw_key_images(
    study: Study, segmentation: Segmentation, report: Report
) -> list[Picture.Image]:
    """Four labelled RGB pictures of `SIZE` pixels a side, in radiological convention.

    The first shows the largest lesion's diameters on the FLAIR, and the second those of the
    largest enhancing focus on the T1c. The last two cut the other planes. A missing sequence
    gives way to another, and without a tumour the sections pass through the brain's centre.
    """
    lesions, grid = report["lesions"], segmentation.grid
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
    scans = {sequence: study.aligned(sequence) for sequence in (contrast, fluid)}
    windows = {sequence: window_of(scan) for sequence, scan in scans.items()}

    def draw(view: tuple[MriSequence, Plane, Point, Diameters | None]) -> Picture.Image:
        sequence, plane, at, diameters = view
        section = Section.through(at, plane, grid, centre, width_mm, SIZE)
        pixels = grey(section.sample(scans[sequence]), windows[sequence])
        labels = section.sample(segmentation.labels, nearest=True)
        picture = outlined(pixels, labels, segmentation.regions)
        if diameters:
            _draw_diameters(picture, section, diameters, slice_name(study, diameters))
        _label(picture, section, sequence, report)
        return picture

    return in_threads(draw, views)


def slice_name(study: Study, diameters: Diameters) -> str:
    """Where they were measured, as a PACS or an image viewer numbers the slices."""
    index, series = diameters["slice"], study.series
    if not series:
        return f"{diameters['plane']} slice {index + 1}"
    if diameters["axis"] != 2:  # across the source's images, so it is none of them
        return f"{diameters['plane']} reformat"
    image = f"image {series.stack.numbers[index]}"
    return image if series.number is None else f"series {series.number}, {image}"


def _middle(diameters: Diameters) -> Point:
    return list(np.mean(diameters["perpendicular_ends"], axis=0).tolist())


def _draw_diameters(
    picture: Picture.Image, section: Section, diameters: Diameters, where: str
) -> None:
    draw = ImageDraw.Draw(picture)
    for ends in (diameters["longest_ends"], diameters["perpendicular_ends"]):
        line = [section.pixel_of(end) for end in ends]
        draw.line(line, "black", 3)
        draw.line(line, "white", 1)
    size = f"{diameters['longest_mm']:.1f} x {diameters['perpendicular_mm']:.1f} mm"
    write_text(picture, (8, SIZE - 8), size, "ld")
    write_text(picture, (SIZE - 8, SIZE - 8), where, "rd")


def _label(picture: Picture.Image, section: Section, sequence: MriSequence, report: Report) -> None:
    write_text(picture, (8, 8), f"{sequence.display_name}, {section.plane}", "la")
    if report["edited"]:
        write_text(picture, (SIZE - 8, 8), "edited", "ra")
    warning = textwrap.fill(flag_summary(report), _WARNING_LETTERS)
    ImageDraw.Draw(picture).text(
        (8, 26), warning, WARNING_COLOUR, font(), stroke_width=2, stroke_fill="black"
    )
    places = ((8, SIZE / 2), (SIZE - 8, SIZE / 2), (SIZE / 2, 8), (SIZE / 2, SIZE - 8))
    for letter, place, anchor in zip(
        section.letters, places, ("lm", "rm", "ma", "md"), strict=True
    ):
        write_text(picture, place, letter, anchor)
