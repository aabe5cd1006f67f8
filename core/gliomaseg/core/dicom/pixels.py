"""Decoding a stack's voxels."""

from collections import defaultdict
from typing import Any

import numpy as np
from pydicom.pixels import as_pixel_options, get_decoder

from gliomaseg.core.dicom.instance import Instance, blaming
from gliomaseg.core.dicom.stack import Stack
from gliomaseg.core.errors import InputError
from gliomaseg.core.image import Image


def read_voxels(stack: Stack, name: str) -> Image:
    """The rescaled values: in their stored type if that changes nothing, or else float32."""
    places: dict[Instance, list[int]] = defaultdict(list)
    for place, frame in enumerate(stack.frames):
        places[frame.instance].append(place)
    planes: list[Any] = [None] * len(stack.frames)
    for instance, own in places.items():
        with blaming(f"{name} has pixel data in {instance.file.name} that"):
            decoded = _decode(instance, name)
        for place in own:
            frame = stack.frames[place]
            slope = next(iter(frame.numbers("RescaleSlope")), 1.0)
            intercept = next(iter(frame.numbers("RescaleIntercept")), 0.0)
            planes[place] = decoded[frame.index]
            if (slope, intercept) != (1, 0):
                planes[place] = (planes[place] * slope + intercept).astype(np.float32)
    return Image(np.stack(planes).T, stack.grid)


def _decode(instance: Instance, name: str) -> Any:
    options = as_pixel_options(instance.summary, pixel_keyword="PixelData")
    if options["photometric_interpretation"] != "MONOCHROME2":
        raise InputError(f"{name} is a colour or inverted picture, not MR intensities.")
    shape = (instance.frame_count, options["rows"], options["columns"])
    element = instance.pixel_element(4 * int(np.prod(shape)) + 65536)
    content = element[12 if element[4:6] in (b"OB", b"OW") else 8 :]
    return get_decoder(instance.syntax).as_array(content, **options)[0].reshape(shape)
