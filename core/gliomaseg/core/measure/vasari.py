"""The VASARI features that follow from a mask, as docs/location.md defines them."""

from collections.abc import Sequence

from gliomaseg.contract import Label, Region
from gliomaseg.contract.anatomy import Structure
from gliomaseg.contract.report import Lesion
from gliomaseg.core.image import Segmentation, region_mask
from gliomaseg.core.measure.location import Placement, Sample, structure_shares
from gliomaseg.core.measure.midline import midline_of, side_of
from gliomaseg.core.model.anatomy import Zone

NAMES = {
    "F1": "Location",
    "F2": "Side of epicentre",
    "F5": "Enhancing",
    "F6": "Non-enhancing core",
    "F7": "Necrosis",
    "F9": "Multifocal",
    "F14": "Oedema or non-enhancing",
    "F19": "Ependymal invasion",
    "F20": "Cortical involvement",
    "F21": "Deep white matter",
    "F22": "Non-enhancing crosses",
    "F23": "Enhancing crosses",
    "F24": "Satellites",
    "F29": "Length",
    "F30": "Width",
}
_CLASSES = {0.0: "none", 0.055: "<5%", 0.335: "6-33%", 0.675: "34-67%", 0.955: "68-95%", 1: ">95%"}
_DEEP_WHITE_MATTER = (Structure.CORPUS_CALLOSUM, Structure.INTERNAL_CAPSULE, Structure.BRAINSTEM)
_LEAST_ML = 0.5  # of a core that stands for the tumour, or of a second lesion


def vasari_features(
    segmentation: Segmentation, lesions: Sequence[Lesion], placement: Placement
) -> dict[str, str]:
    """Those that need a region that was not assessed are left out."""
    if not (box := segmentation.box):
        return {}
    labels, grid = segmentation.labels.array[box], segmentation.grid.crop(box)
    whole_ml = sum(lesion["volumes_ml"][Region.WHOLE_TUMOUR] or 0 for lesion in lesions)
    # VASARI's tumour is without its oedema. Where a mask has no core, that cannot be told apart.
    core = Sample.of(region_mask(labels, Region.TUMOUR_CORE), grid)
    tumour = core if core.ml >= _LEAST_ML else Sample.of(labels != 0, grid)
    anatomy, size = tumour.anatomy(placement), lesions[0]["diameters"]
    others = [lesion["volumes_ml"][Region.WHOLE_TUMOUR] or 0 for lesion in lesions[1:]]
    features: dict[str, str | bool] = {
        "F1": next(iter(structure_shares(anatomy))),
        "F2": side_of(tumour.points, midline_of(placement.to_standard)),
        "F9": max(others, default=0) >= _LEAST_ML,
        "F19": tumour.reaches(anatomy.zones[Zone.VENTRICLE]),
        "F20": tumour.reaches(anatomy.zones[Zone.CORTEX]),
        "F21": tumour.reaches(anatomy.within(*_DEEP_WHITE_MATTER)),
        "F29": f"{size['longest_mm'] / 10:.1f} cm",
        "F30": f"{size['perpendicular_mm'] / 10:.1f} cm",
    }
    if Region.TUMOUR_CORE in segmentation.regions:
        features["F14"] = _proportion(whole_ml - core.ml, whole_ml)
    if len(segmentation.regions) == len(Region):
        enhancing = Sample.of(labels == Label.ENHANCING.value, grid)
        rest = Sample.of(labels == Label.NECROSIS.value, grid) if tumour is core else tumour
        necrosis_ml = sum(f["enclosed_ml"] for one in lesions for f in one["enhancing_foci"])
        features |= {
            "F5": _proportion(enhancing.ml, whole_ml),
            "F6": _proportion(core.ml - enhancing.ml - necrosis_ml, whole_ml),
            "F7": _proportion(necrosis_ml, whole_ml),
            "F22": rest.crosses_midline(placement),
            "F23": enhancing.crosses_midline(placement),
            "F24": len(lesions[0]["enhancing_foci"]) > 1,
        }
    words: dict[str | bool, str] = {True: "yes", False: "no"}
    return {n: words.get(features[n], str(features[n])) for n in NAMES if n in features}


def _proportion(ml: float, whole_ml: float) -> str:
    share = min(round(ml / whole_ml, 4), 1)
    return next(name for highest, name in _CLASSES.items() if share <= highest)
