"""A frequency map in axial sections, on a drawing of the brain."""

import numpy as np
from nibabel.affines import apply_affine
from PIL import Image as Picture

from gliomaseg.contract import NOTICE
from gliomaseg.contract.names import counted
from gliomaseg.core.image import Image, Volume
from gliomaseg.core.image.geometry import largest_piece
from gliomaseg.core.measure import Plane
from gliomaseg.core.model.anatomy import Zone, anatomy_at, standard_to_mni
from gliomaseg.core.write.drawing import write_text
from gliomaseg.core.write.sections import Section

_LEVELS_MM = range(-30, 61, 10)
_COLUMNS, _SIZE, _LEGEND_HEIGHT, _BAR_WIDTH = 5, 200, 36, 200
_GREYS = {Zone.BRAIN: 105, Zone.CORTEX: 80, Zone.VENTRICLE: 35}
_RAMP = np.array([(90, 20, 110), (200, 55, 80), (250, 150, 20), (252, 255, 165)])


def frequency_picture(shares: Image, cases: int) -> Picture.Image:
    rows, highest = len(_LEVELS_MM) // _COLUMNS, float(shares.array.max()) or 1.0
    sheet = Picture.new("RGB", (_COLUMNS * _SIZE, rows * _SIZE + _LEGEND_HEIGHT))
    for index, level in enumerate(_LEVELS_MM):
        section = Section.through([0, 0, level], Plane.AXIAL, shares.grid, [0, -18, 0], 200, _SIZE)
        values = section.sample(shares, nearest=True)[..., None]
        pixels = np.where(values > 0, _colours(values[..., 0] / highest), _drawing(section))
        picture = Picture.fromarray(pixels.astype(np.uint8))
        write_text(picture, (4, 4), f"z = {level}")
        write_text(picture, (4, _SIZE - 4), section.letters[0], "ld")
        write_text(picture, (_SIZE - 12, _SIZE - 4), section.letters[1], "rd")
        sheet.paste(picture, (index % _COLUMNS * _SIZE, index // _COLUMNS * _SIZE))
    y = sheet.height - _LEGEND_HEIGHT // 2
    bar = _colours(np.tile(np.linspace(0, 1, _BAR_WIDTH), (12, 1)))
    sheet.paste(Picture.fromarray(bar.astype(np.uint8)), (40, y - 6))
    write_text(sheet, (34, y), "0%", "rm")
    legend = f"{highest:.0%} of {counted(cases, 'case')}: whole tumour in MNI space"
    write_text(sheet, (46 + _BAR_WIDTH, y), legend, "lm")
    write_text(sheet, (sheet.width - 8, y), NOTICE, "rm")
    return sheet


def _colours(fractions: Volume) -> Volume:
    stops = np.linspace(0, 1, len(_RAMP))
    return np.stack([np.interp(fractions, stops, channel) for channel in _RAMP.T], axis=-1)


def _drawing(section: Section) -> Volume:
    points = section.corner + np.indices((_SIZE, _SIZE)).reshape(2, -1).T @ section.steps
    zones = anatomy_at(apply_affine(np.linalg.inv(standard_to_mni()), points)).zones
    greys = np.zeros(len(points))
    for zone, grey in _GREYS.items():
        greys[zones[zone]] = grey
    drawing = greys.reshape(_SIZE, _SIZE, 1)
    return drawing * largest_piece(drawing > 0)  # far outside the brain the network was not taught
