"""A study's report for people, from which the HTML page and the PDFs are made."""

from collections.abc import Iterator
from datetime import datetime
from importlib.metadata import version

from gliomaseg.contract import MriSequence, Region, Report
from gliomaseg.contract.report import Diameters, Identifiers, flag_summary, is_lower_bound
from gliomaseg.core.measure.vasari import NAMES
from gliomaseg.core.write.document import (
    Block,
    Document,
    Facts,
    Heading,
    Paragraph,
    Pictures,
    Table,
    as_html,
    as_pdf,
)
from gliomaseg.core.write.findings import Findings
from gliomaseg.core.write.impression import LEAST_SHIFT_MM, OEDEMA, shift_text, site_of
from gliomaseg.core.write.key_images import slice_name

TITLE = "Glioma segmentation"
_LESIONS_SHOWN = 5
_FOCI_SHOWN = 2
_LEAST_SHARE_SHOWN = 0.05
_CONFIDENCE = (
    "Confidence is the overlap (Dice, from 0 to 1) that this outline is expected to have with an "
    "expert's. It is not the probability of a tumour."
)
_MEASURABLE = (
    "Measurable (RANO): both diameters reach 10 mm and twice the slice thickness, on two slices."
)
_UNVALIDATED = (
    "Places come from an atlas that does not follow a mass's push. Contact with a ventricle or "
    "the cortex, crossing the midline, the midline shift and VASARI are unvalidated: they have "
    "not been compared with radiologists' readings."
)


def html_files(findings: Findings) -> dict[str, bytes]:
    return {"report.html": as_html(study_report(findings, findings.report["identifiers"]))}


def pdf_files(findings: Findings) -> dict[str, bytes]:
    return {"report.pdf": as_pdf(study_report(findings, findings.report["identifiers"]))}


def study_report(findings: Findings, identifiers: Identifiers | None) -> Document:
    report = findings.report
    facts = [
        *patient_facts(identifiers),
        *([("Case", findings.case)] if findings.case else []),
        ("Study date", report["study_date"] or "not recorded"),
        ("Report date", f"{datetime.now():%Y-%m-%d %H:%M}"),
    ]
    pictures = [
        (f"Key image {number}", Pictures.jpeg(picture))
        for number, picture in enumerate(findings.key_images, 1)
    ]
    blocks = [
        Facts(facts),
        Paragraph(report["impression"], "lead"),
        *_remarks(report),
        Pictures(pictures, width=0.76),
        *_volumes(report),
        *(_lesions(findings) if report["lesions"] else ()),
        *(_location(report) if report["vasari"] else ()),
        *_sources(report),
    ]
    return Document(TITLE, ", ".join(value for _, value in facts[:-2][:2]), blocks)


def patient_facts(identifiers: Identifiers | None) -> list[tuple[str, str]]:
    if not identifiers:
        return []
    # DICOM's order: family name, given name, middle name, prefix, suffix.
    family, *rest = identifiers["patient_name"].lstrip("=").partition("=")[0].split("^")
    name = ", ".join(filter(None, [family, " ".join(filter(None, rest))]))
    given = {
        "Patient": name,
        "ID": identifiers["patient_id"],
        "Accession": identifiers["accession_number"],
    }
    return [(label, value or "not recorded") for label, value in given.items()]


def _remarks(report: Report) -> Iterator[Block]:
    if report["needs_review"]:
        yield Paragraph(f"{flag_summary(report)}.", "warning")
    yield from (Paragraph(flag["message"], "warning") for flag in report["flags"])
    author = (
        "Edited: the mask was corrected or supplied by the user."
        if report["edited"]
        else "The mask is the model's, unedited."
    )
    notes = [note["message"] for note in report["notes"] if note["message"] != report["impression"]]
    yield Paragraph(" ".join([author, *notes]))


def _volumes(report: Report) -> Iterator[Block]:
    at_least = "at least " if is_lower_bound(report) else ""
    columns = {
        "Region": [region.display_name for region in Region],
        "ml": [_ml(report["volumes_ml"][region], at_least) for region in Region],
    }
    if confidence := report["confidence"]:
        columns["Confidence"] = [f"{confidence[r]:.2f}" if r in confidence else "" for r in Region]
    if scores := report["scores"]:
        dice = [f"{scores[region]['dice']:.3f}" if region in scores else "" for region in Region]
        columns["Dice with reference"] = dice
    colours = {region.display_name: region.colour for region in Region}
    yield Heading("Volumes")
    yield Table(list(columns), list(zip(*columns.values(), strict=True)), (1, 2, 3), colours)
    labels = report["label_volumes_ml"]
    by_label = (
        f"By label, in ml: enhancing {_ml(labels['enhancing'])}; necrosis or non-enhancing core "
        f"{_ml(labels['necrosis'])}; {OEDEMA} {_ml(labels['oedema'])}."
    )
    yield Paragraph(f"{by_label} {_CONFIDENCE}" if confidence else by_label, "small")


def _lesions(findings: Findings) -> Iterator[Block]:
    def row(name: str, ml: float | None, found: Diameters) -> list[str]:
        size = f"{found['longest_mm']} × {found['perpendicular_mm']}"
        return [name, _ml(ml), size, slice_name(findings.study, found), _yes(found["measurable"])]

    lesions, count = findings.report["lesions"][:_LESIONS_SHOWN], findings.report["lesion_count"]
    rows = []
    for lesion in lesions:
        name = f"{lesion['number']}, {site_of(lesion) or 'whole lesion'}"
        rows.append(row(name, lesion["volumes_ml"][Region.WHOLE_TUMOUR], lesion["diameters"]))
        rows += [
            row("\N{EM SPACE}enhancing focus", focus["volume_ml"], focus["diameters"])
            for place, focus in enumerate(lesion["enhancing_foci"])
            if focus["diameters"]["measurable"] or place < _FOCI_SHOWN
        ]
    some = f": the largest {len(lesions)} of {count}" if count > len(lesions) else ""
    yield Heading(f"Lesions{some}")
    yield Table(["Lesion", "ml", "Diameters, mm", "Measured on", "Measurable"], rows, (1, 2))
    grid = MriSequence(findings.report["grid"]).display_name
    yield Paragraph(f"{_MEASURABLE} Slices are the {grid}'s.", "small")


def _location(report: Report) -> Iterator[Block]:
    rows = [
        [
            f"{lesion['number']}: "
            + ", ".join(
                f"{name} {share:.0%}"
                for name, share in where["shares"].items()
                if share >= _LEAST_SHARE_SHOWN
            ),
            *map(_yes, (where["crosses_midline"], where["touches_ventricle"])),
            _yes(where["touches_cortex"]),
            ", ".join(str(round(mm)) for mm in where["centre_mni_mm"]),
        ]
        for lesion in report["lesions"][:_LESIONS_SHOWN]
        if (where := lesion["location"])
    ]
    shift = report["midline_shift_mm"]
    told = "the midline could not be traced; look at the images"
    if shift is not None:
        told = shift_text(shift) if abs(shift) >= LEAST_SHIFT_MM else f"under {LEAST_SHIFT_MM} mm"
    yield Heading("Location")
    yield Table(["Lesion", "Crosses midline", "At ventricle", "At cortex", "MNI, mm"], rows, (4,))
    yield Paragraph(f"Midline shift: {told}.")
    yield Heading("VASARI")
    yield Facts([(f"{key} {NAMES[key]}", value) for key, value in report["vasari"].items()])
    yield Paragraph(_UNVALIDATED, "small")


def _sources(report: Report) -> Iterator[Block]:
    model = report["model"]
    origin = (
        f"Source: {model['source']}. Licence: {model['licence']}."
        if "source" in model
        else "The shipped model knows only pre-operative scans."
    )
    scans = [
        (MriSequence(name).display_name, f"{scan['source']} ({scan['reason']})")
        for name, scan in report["sequences"].items()
    ]
    yield Heading("Images")
    yield Facts(scans, columns=1)
    made_by = f"gliomaseg {version('gliomaseg')}, model {model['id']} ({model['hash'][:12]})."
    yield Paragraph(f"{made_by} {origin}", "small")


def _ml(volume: float | None, prefix: str = "") -> str:
    if volume is None:
        return "not assessed"
    return prefix + ("<0.01" if 0 < volume < 0.01 else f"{volume:.2f}")


def _yes(so: bool) -> str:
    return "yes" if so else "no"
