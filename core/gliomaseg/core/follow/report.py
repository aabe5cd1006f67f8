"""A timeline's files."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from gliomaseg.contract import Job, Output, Region
from gliomaseg.contract.course import Changes, Timeline, TimelineLesion, TimelineVisit
from gliomaseg.contract.names import TIMELINE
from gliomaseg.contract.report import encode_report
from gliomaseg.core.follow.disease import Kind
from gliomaseg.core.follow.pictures import LINES, chart, same_slice
from gliomaseg.core.follow.visits import Visit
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
from gliomaseg.core.write.report import patient_facts

_TITLES = {Kind.ENHANCING: "Enhancing foci", Kind.NON_ENHANCING: "Whole lesions"}
_NEW_LESIONS_SHOWN = 3
_COLOURS = (
    "Pink has come, and green has gone, since the visit before. Whole lesions include oedema or "
    "non-enhancing tumour, and stand for non-enhancing disease."
)


def timeline_files(job: Job, visits: Sequence[Visit], timeline: Timeline) -> dict[str, bytes]:
    document = _document(job, visits, timeline)
    files = {"timeline.html": as_html(document)}
    if Output.PDF in job.outputs:
        files["timeline.pdf"] = as_pdf(document)
    timeline["files"] = [*files, TIMELINE]
    return files | {TIMELINE: encode_report(timeline)}


def _document(job: Job, visits: Sequence[Visit], timeline: Timeline) -> Document:
    listed, latest = timeline["visits"], visits[-1].report
    facts = patient_facts(latest["identifiers"] if latest else None)
    facts += [("Case", job.case)] if job.case else []
    blocks = [
        Facts([*facts, ("Report date", f"{datetime.now():%Y-%m-%d %H:%M}")]),
        Paragraph(_impression(listed[-1]), "lead"),
        *_flags(listed),
        *map(Paragraph, timeline["notes"]),
        *_visits(listed),
        *_lesions(visits, timeline),
    ]
    return Document("Glioma timeline", ", ".join(value for _, value in facts[:2]), blocks)


def _impression(visit: TimelineVisit) -> str:
    overall = f" With the clinical facts: {visit['response']}." if visit["response"] else ""
    return (
        f"Imaging response at visit {visit['number']}: {visit['imaging_response']}. "
        f"{visit['reason']}{overall}"
    )


def _flags(listed: Sequence[TimelineVisit]) -> Iterator[Block]:
    numbers: dict[str, list[str]] = {}
    for visit in listed:
        for flag in visit["flags"]:
            numbers.setdefault(flag["message"], []).append(str(visit["number"]))
    for message, own in numbers.items():
        yield Paragraph(f"Visit {', '.join(own)}: {message}", "warning")


def _visits(listed: Sequence[TimelineVisit]) -> Iterator[Block]:
    yield Heading("Visits")
    yield Table(
        ["Visit and rule", "Date", "Imaging response"],
        [
            [
                f"{v['number']}. {v['name']}: {v['reason']}{_extras(v)}",
                v["date"] or "",
                v["imaging_response"],
            ]
            for v in listed
        ],
    )
    yield Heading("Sizes, with the change against baseline / previous visit / nadir")
    yield Table(
        ["Visit", "Enhancing, ml", "Its products, mm²", "Whole tumour, ml", "Its products, mm²"],
        [
            [
                str(visit["number"]),
                _sized(visit["volumes_ml"][Region.ENHANCING_TUMOUR], 1),
                _sized(visit["enhancing"]["sum_of_products_mm2"], 0),
                _sized(visit["volumes_ml"][Region.WHOLE_TUMOUR], 1),
                _sized(visit["non_enhancing"]["sum_of_products_mm2"], 0),
            ]
            for visit in listed
        ],
    )


def _extras(visit: TimelineVisit) -> str:
    sentences = [
        f"New: {one['site']} {one['kind'].replace('_', '-')} lesion of {one['longest_mm']:.0f} × "
        f"{one['perpendicular_mm']:.0f} mm."
        for one in visit["new_lesions"]
    ]
    # Swelling after surgery can make the whole tumour larger than it was.
    resected = {r: one for r, one in (visit["resected_percent"] or {}).items() if (one or 0) >= 0}
    for name, values, form in (
        ("Resected", resected, "{:.0f}%"),
        (
            "Growth a month",
            {} if visit["resected_percent"] else visit["growth_ml_per_month"],
            "{:+.1f} ml",
        ),
    ):
        known = [
            f"{kind.region.display_name.lower()} {form.format(value)}"
            for kind in Kind
            if (value := values.get(kind.region)) is not None
        ]
        sentences += [f"{name}: {', '.join(known)}."] if known else []
    sentences += [f"With the clinical facts: {visit['response']}."] if visit["response"] else []
    return "".join(f" {sentence}" for sentence in sentences)


def _sized(changes: Changes, decimals: int) -> str:
    if changes["value"] is None:
        return "\N{EN DASH}"
    against = changes["against_baseline"], changes["against_previous"], changes["against_nadir"]
    percents = " / ".join("\N{EN DASH}" if one is None else f"{one:+.0f}%" for one in against)
    return f"{changes['value']:,.{decimals}f}" + (
        f" ({percents})" if set(against) != {None} else ""
    )


def _lesions(visits: Sequence[Visit], timeline: Timeline) -> Iterator[Block]:
    def peak(lesion: TimelineLesion) -> float:
        return max(at["volume_ml"] for at in lesion["visits"] if at)

    by_size = sorted(timeline["lesions"], key=peak, reverse=True)
    shown = {k: own[: len(LINES)] for k in Kind if (own := [x for x in by_size if x["kind"] == k])}
    if not shown:
        return
    yield Heading("Each lesion over time")
    yield Pictures(
        [
            (_TITLES[k], Pictures.jpeg(chart(timeline, visits, own, _TITLES[k])))
            for k, own in shown.items()
        ]
    )
    new = [one["lesion"] for visit in timeline["visits"] for one in visit["new_lesions"]]
    numbers = dict.fromkeys(
        [*(own[0]["number"] for own in shown.values()), *new[:_NEW_LESIONS_SHOWN]]
    )
    for lesion in (timeline["lesions"][number - 1] for number in numbers):
        kind = Kind(lesion["kind"])
        noun = "enhancing focus" if kind is Kind.ENHANCING else "whole lesion"
        title = f"Lesion {lesion['number']}: {lesion['site']} {noun}"
        yield Heading(title)
        pictures = same_slice(visits, lesion["centre_mm"], kind)
        yield Pictures([(title, Pictures.jpeg(picture)) for picture in pictures], columns=4)
    yield Paragraph(_COLOURS, "small")
