"""A report as rows, the same in a notebook as in a cohort's tables."""

from typing import TypeAlias

from gliomaseg.contract import Region, Report
from gliomaseg.contract.anatomy import Structure
from gliomaseg.contract.report import Diameters

Record: TypeAlias = dict[str, str | float | bool | None]

_TOUCHES = ("crosses_midline", "touches_ventricle", "touches_cortex")
_SIZES = ("longest_mm", "perpendicular_mm", "product_mm2", "measurable")
_MNI = ("mni_x", "mni_y", "mni_z")
SIZE_COLUMNS = ("side", "lobe", *_SIZES, *(f"enhancing_{name}" for name in _SIZES))
LESION_COLUMNS = (
    *("lesion", *(f"{region}_ml" for region in Region), *SIZE_COLUMNS, "enhancing_foci"),
    *(*_TOUCHES, *_MNI, *(f"{one.name.lower()}_share" for one in Structure)),
)


def region_records(report: Report) -> list[Record]:
    scores = report["scores"] or {}
    return [
        {
            "region": region.value,
            "volume_ml": report["volumes_ml"][region],
            "confidence": report["confidence"].get(region),
            **scores.get(region, {}),  # type: ignore[dict-item]
        }
        for region in Region
    ]


def lesion_records(report: Report) -> list[Record]:
    """Each with the diameters of its largest enhancing focus too."""
    records = []
    for lesion in report["lesions"]:
        foci = [focus["diameters"] for focus in lesion["enhancing_foci"]]
        record: Record = dict.fromkeys(LESION_COLUMNS)
        record |= {
            "lesion": lesion["number"],
            "side": lesion["side"],
            **_sizes(lesion["diameters"]),
        }
        record |= {f"{region}_ml": ml for region, ml in lesion["volumes_ml"].items()}
        if lesion["volumes_ml"][Region.ENHANCING_TUMOUR] is not None:
            record["enhancing_foci"] = len(foci)
        if foci:
            record |= _sizes(max(foci, key=lambda one: one["product_mm2"]), "enhancing_")
        if where := lesion["location"]:
            touches = where["crosses_midline"], where["touches_ventricle"], where["touches_cortex"]
            record |= dict(
                zip((*_TOUCHES, *_MNI), (*touches, *where["centre_mni_mm"]), strict=True)
            )
            record |= {
                f"{one.name.lower()}_share": where["shares"].get(one, 0) for one in Structure
            }
            record["lobe"] = where["lobe"]
        records.append(record)
    return records


def _sizes(found: Diameters, prefix: str = "") -> Record:
    values = (
        found["longest_mm"],
        found["perpendicular_mm"],
        found["product_mm2"],
        found["measurable"],
    )
    return {prefix + name: value for name, value in zip(_SIZES, values, strict=True)}
