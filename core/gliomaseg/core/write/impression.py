"""The findings in one sentence, as a radiologist would dictate them."""

from gliomaseg.contract import Region, Report
from gliomaseg.contract.anatomy import Lobe, Structure
from gliomaseg.contract.names import counted
from gliomaseg.contract.rano import SPECK_ML
from gliomaseg.contract.report import Lesion, is_lower_bound

OEDEMA = "oedema or non-enhancing tumour"
LEAST_SHIFT_MM = 3  # healthy brains measure up to about this
_SECOND_LOBE_SHARE = 0.25
_STEMS = {
    Lobe.FRONTAL: "fronto",
    Lobe.TEMPORAL: "temporo",
    Lobe.PARIETAL: "parieto",
    Lobe.OCCIPITAL: "occipito",
    Lobe.INSULA: "insulo",
}


def impression(report: Report) -> str:
    if not report["lesions"]:
        outside = "Tumour was found only beyond the mask's slices."
        return outside if report["tumour_found"] else "No tumour was found."
    lesion, *rest = report["lesions"]
    others = sum((one["volumes_ml"][Region.WHOLE_TUMOUR] or 0) >= SPECK_ML for one in rest)
    if others == len(rest):  # then those that are not listed may be no specks either
        others = report["lesion_count"] - 1
    size, volumes = lesion["diameters"], lesion["volumes_ml"]
    whole, core, enhancing = (volumes[region] for region in Region)
    at_least = "at least " if is_lower_bound(report) else ""
    parts = [
        f"{site_of(lesion)} lesion of {at_least}{size['longest_mm']:.0f} × "
        f"{size['perpendicular_mm']:.0f} mm and {_ml(whole or 0)}"
    ]
    if enhancing and whole and core:
        parts += [f"with {_ml(enhancing)} of enhancing tumour and {_ml(whole - core)} of {OEDEMA}"]
    else:
        parts += ["enhancement not assessed" if enhancing is None else "with no enhancement found"]
    if lesion["location"] and lesion["location"]["crosses_midline"]:
        parts += ["crossing the midline"]
    if abs(shift := report["midline_shift_mm"] or 0) >= LEAST_SHIFT_MM:
        parts += [f"shifting the midline {shift_text(shift)}"]
    further = f"; {counted(others, 'smaller lesion')}" if others else ""
    sentence = f"{', '.join(parts)}{further}.".strip()
    return sentence[0].upper() + sentence[1:]


def site_of(lesion: Lesion) -> str:
    """As in "right frontotemporal"."""
    if not (location := lesion["location"]):
        return lesion["side"] or ""
    lobe = Lobe(location["lobe"])
    beside = [
        other
        for name, share in location["shares"].items()
        if (other := Structure(name).lobe) is not lobe and share >= _SECOND_LOBE_SHARE
    ]
    named = [one for one in _STEMS if one in (lobe, *beside[:1])] if lobe in _STEMS else [lobe]
    last = "insular" if named[-1] is Lobe.INSULA else named[-1]
    stem = _STEMS[named[0]] if len(named) > 1 else ""
    return f"{lesion['side']} {stem}{'-' if stem and last[0] in 'io' else ''}{last}"


def shift_text(shift_mm: float) -> str:
    return f"{abs(shift_mm):.0f} mm to the {'right' if shift_mm > 0 else 'left'}"


def _ml(volume: float) -> str:
    return "under 0.1 ml" if volume < 0.05 else f"{volume:.{int(volume < 9.95)}f} ml"
