"""Reading other people's label maps, whose values mean different things."""

import re
from dataclasses import replace

import numpy as np

from gliomaseg.contract import Convention, Label, Region, SourceFile, assessable_regions, stem
from gliomaseg.contract.errors import BadLabels
from gliomaseg.core.image import Grid, Image, Segmentation, bounding_box
from gliomaseg.core.image.segmentation import HEADER_MARK, NOT_ASSESSED_MARK
from gliomaseg.core.read import decathlon
from gliomaseg.core.read.volumes import read_image

_MEANINGS = {
    Convention.BRATS2021: {1: Label.NECROSIS, 2: Label.OEDEMA, 4: Label.ENHANCING},
    Convention.BRATS2023: {1: Label.NECROSIS, 2: Label.OEDEMA, 3: Label.ENHANCING},
    Convention.DECATHLON: {2: Label.NECROSIS, 1: Label.OEDEMA, 3: Label.ENHANCING},
}
_BRATS_NAMES = {
    Convention.BRATS2021: re.compile(r".+_seg( \(\d+\))?", re.IGNORECASE),
    Convention.BRATS2023: re.compile(r".+-seg( \(\d+\))?", re.IGNORECASE),
}
_ROUNDING_TOLERANCE = 0.01  # of labels that were saved as scaled integers
_USE_THE_FLAG = f"say which it follows with --labels {'|'.join(Convention)}"


def read_segmentation(
    file: SourceFile,
    convention: Convention | None = None,
    description: SourceFile | None = None,
) -> Segmentation:
    """Read a label map into our convention.

    The meaning of its values comes from the first of: our own header, `convention`, a
    `dataset.json` given as `description`, and a BraTS file name.

    Raises:
        BadLabels: None of those applies, or a value does not belong to the convention.
    """
    image = read_image(file)
    note = "" if image.grid.header is None else str(image.grid.header["descrip"].item())
    regions = assessable_regions(()) if NOT_ASSESSED_MARK in note else tuple(Region)
    labels = np.zeros(image.grid.shape, np.uint8, order="F")
    if box := bounding_box(image.array):
        known = Convention.BRATS2023 if HEADER_MARK in note else convention
        origin, meanings = _meanings(file, known, description)
        values = image.array[box]
        if values.dtype.kind == "f":
            whole = np.rint(values)
            values = np.where(np.abs(values - whole) < _ROUNDING_TOLERANCE, whole, values)
        for value, label in meanings.items():
            labels[box][values == value] = label
        if (unknown := values[(labels[box] == 0) & (values != 0)]).size:
            raise BadLabels(
                f"{file.name} holds the value {unknown[0]:g}, which is not a label of {origin}; "
                f"{_USE_THE_FLAG}."
            )
    return Segmentation(Image(labels, image.grid), regions, HEADER_MARK in note)


def on_grid(segmentation: Segmentation, grid: Grid, name: str, grid_name: str) -> Segmentation:
    """The same voxels in `grid`'s axis order. A mask is never interpolated to make it fit."""
    turned = segmentation.labels.oriented_like(grid.affine)
    if not turned.grid.matches(grid):
        raise BadLabels(
            f"{name} is not on the grid of {grid_name}: their shapes are {turned.grid.shape} and "
            f"{grid.shape}, and their corners lie up to "
            f"{np.abs(turned.grid.corners() - grid.corners()).max():.1f} mm apart."
        )
    return replace(segmentation, labels=Image(turned.array, grid))


def _meanings(
    file: SourceFile, convention: Convention | None, description: SourceFile | None
) -> tuple[str, dict[int, Label]]:
    if convention:
        return convention, _MEANINGS[convention]
    if description:
        return description.name, decathlon.label_meanings(description)
    for named, pattern in _BRATS_NAMES.items():
        if pattern.fullmatch(stem(file.name)):
            return named, _MEANINGS[named]
    raise BadLabels(f"The label convention of {file.name} is unclear; {_USE_THE_FLAG}.")
