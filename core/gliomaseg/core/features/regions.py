"""The regions that features are taken from."""

from collections.abc import Sequence

import numpy as np
from nibabel.affines import from_matvec
from scipy import ndimage

from gliomaseg.contract import Label, Region
from gliomaseg.contract.report import Midline
from gliomaseg.core.image import (
    Grid,
    Image,
    Mask,
    Segmentation,
    bounding_box,
    foreground,
    moved,
    region_mask,
    resample,
)
from gliomaseg.core.measure.lesions import lesion_masks


def region_masks(
    names: Sequence[str], segmentation: Segmentation, brain: Image | None, midline: Midline | None
) -> dict[str, Image]:
    """Each on its own part of the mask's grid. One that is empty or unknown is left out."""
    if not (box := segmentation.box):
        return {}
    labels, whole = segmentation.labels.crop(box), segmentation.grid
    has_core, has_enhancing = (region in segmentation.regions for region in tuple(Region)[1:])
    masks = {str(r): Image(region_mask(labels.array, r), labels.grid) for r in segmentation.regions}
    tumour = Image(masks[Region.WHOLE_TUMOUR].array.view(np.uint8), labels.grid)

    def healthy(grid: Grid) -> Mask:
        assert brain
        inside = resample(
            Image(foreground(brain.array).view(np.uint8), brain.grid), grid, nearest=True
        )
        return np.asarray(
            (inside.array != 0) & (resample(segmentation.with_cavity(), grid).array == 0)
        )

    for name in names:
        if name == "oedema" and has_core:
            masks[name] = Image(labels.array == Label.OEDEMA.value, labels.grid)
        elif name == "necrosis" and has_enhancing:
            masks[name] = Image(labels.array == Label.NECROSIS.value, labels.grid)
        elif name.startswith("ring_") and brain:
            width_mm = int(name.removeprefix("ring_").removesuffix("mm"))
            grid = whole.crop(whole.box_around(labels.grid.grown(width_mm)))
            distance = ndimage.distance_transform_edt(
                resample(tumour, grid).array == 0, grid.spacing
            )
            masks[name] = Image((distance <= width_mm) & healthy(grid), grid)
        elif name == "mirrored" and brain and midline:
            normal = np.array(midline[:3])
            mirrored = moved(
                tumour,
                from_matvec(np.eye(3) - 2 * np.outer(normal, normal), -2 * midline[3] * normal),
            )
            if 0 not in (grid := whole.crop(whole.box_around(mirrored.grid))).shape:
                masks[name] = Image(
                    (resample(mirrored, grid, nearest=True).array != 0) & healthy(grid), grid
                )
        elif name.startswith("lesion_") and "lesion_1" not in masks:
            masks |= {f"lesion_{n}": mask for n, mask in enumerate(lesion_masks(segmentation), 1)}
    boxes = {name: bounding_box(masks[name].array) for name in names if name in masks}
    return {name: masks[name].crop(box) for name, box in boxes.items() if box}
