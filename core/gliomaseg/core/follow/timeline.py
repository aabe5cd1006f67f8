"""The content of `timeline.json`."""

from collections.abc import Iterator, Mapping, Sequence

from gliomaseg.contract import NOTICE, FlagCode, InvalidInput, Region, Remark
from gliomaseg.contract.course import (
    TIMELINE_VERSION,
    Changes,
    ClinicalState,
    Course,
    Disease,
    NewLesion,
    Steroids,
    Timeline,
    TimelineLesion,
    TimelineVisit,
    VisitFacts,
    day_of,
)
from gliomaseg.contract.names import counted
from gliomaseg.contract.rano import (
    Assessment,
    Response,
    Rule,
    Track,
    percent_change,
)
from gliomaseg.contract.report import Volumes, remark
from gliomaseg.core.follow.disease import Kind, Lesions
from gliomaseg.core.follow.doubts import method_flags, progression_flags, treatment_flags
from gliomaseg.core.follow.visits import Visit

_DAYS_A_MONTH = 365.25 / 12
_REASONS = {
    Rule.BASELINE: "this is the baseline",
    Rule.BEFORE_BASELINE: "this visit comes before the baseline",
    Rule.NOT_ASSESSED: "it was not assessed, here or at the baseline",
    Rule.NOT_ALL_SCANNED: "the tumour was not all scanned, here or at the baseline",
    Rule.NEW_LESION: "there is a lesion where the baseline had none",
    Rule.REAPPEARED: "it has come back after it had gone",
    Rule.PRODUCTS_GREW: "the sum of products is {:+.0f}% against the nadir",
    Rule.VOLUME_GREW: "the measurable lesions' volume is {:+.0f}% against the nadir",
    Rule.GONE: "none is left",
    Rule.PRODUCTS_SHRANK: "the sum of products is {:+.0f}% against the baseline",
    Rule.VOLUME_SHRANK: "the measurable lesions' volume is {:+.0f}% against the baseline",
    Rule.WITHIN_REPEATABILITY: "any change is within what a repeated scan would show",
    Rule.WITHIN_THRESHOLDS: "the change reaches no threshold",
    Rule.NOT_MEASURABLE: "nothing was measurable at the baseline",
}
_IMAGING_ONLY = (
    "These are imaging responses. A RANO response also needs the steroid dose and the clinical "
    "state, and a partial or complete one must last for four weeks."
)


def timeline_of(course: Course, visits: Sequence[Visit]) -> Timeline:
    lesions, baseline = Lesions(visits), _baseline(course, visits)
    tracks = [(kind, one) for kind in Kind for one in lesions.tracks(kind, range(len(visits)))]
    listed: list[TimelineVisit] = []
    for index, visit in enumerate(visits):
        found = {kind: lesions.assess(kind, baseline, index) for kind in Kind}
        deciding = _deciding(found, lesions.has(Kind.ENHANCING, baseline))
        response, flags = found[deciding].response, [*visit.flags]
        flags += treatment_flags(course, visits, index)
        if index > baseline:
            flags += method_flags(visits[baseline], visit)
            flags += progression_flags(course, visit) if response is Response.PROGRESSION else ()
            flags += _too_small_to_call(lesions, baseline, index)
        used = {index, baseline, *(one.nadir for one in found.values() if one.nadir is not None)}
        doubted = [
            n + 1
            for n in sorted(used)
            if (flags if n == index else n < index and listed[n]["flags"])
        ]
        diseases = {kind: _disease(kind, one, baseline, index) for kind, one in found.items()}
        caution = f" This rests on a flagged mask, at visit {' and '.join(map(str, doubted))}."
        listed.append(
            TimelineVisit(
                number=index + 1,
                given_as=visit.given_as,
                name=visit.name,
                date=visit.day.isoformat() if visit.day else None,
                model=visit.report["model"] if visit.report else None,
                edited=visit.is_edited,
                to_first=visit.to_first.round(6).tolist(),
                registration_quality=visit.quality,
                volumes_ml={
                    region: _volume_changes(lesions.volumes, region, baseline, index)
                    for region in Region
                },
                growth_ml_per_month=_growth(visits, lesions.volumes, index),
                resected_percent=_resected(lesions.volumes, index)
                if visit.facts.post_operative
                else None,
                enhancing=diseases[Kind.ENHANCING],
                non_enhancing=diseases[Kind.NON_ENHANCING],
                imaging_response=response,
                rule=found[deciding].rule,
                reason=diseases[deciding]["reason"] + (caution if doubted else ""),
                response=_with_clinical_facts(response, visit.facts),
                new_lesions=list(_new_lesions(lesions, tracks, baseline, index)),
                rests_on_flagged=doubted,
                flags=flags,
            )
        )
    return Timeline(
        format_version=TIMELINE_VERSION,
        notice=NOTICE,
        baseline=baseline + 1,
        needs_review=any(visit["flags"] for visit in listed),
        visits=listed,
        lesions=[
            TimelineLesion(
                number=number,
                kind=kind,
                site=track.pieces[0].site,
                centre_mm=lesions.centre(track),
                visits=list(lesions.history(kind, track)),
            )
            for number, (kind, track) in enumerate(tracks, 1)
        ],
        notes=[*course.notes, _IMAGING_ONLY, *_order_notes(visits)],
        files=[],
    )


def _baseline(course: Course, visits: Sequence[Visit]) -> int:
    """The chosen one, or the later of the first after radiotherapy and the last after surgery."""
    indexed, end = list(enumerate(visits)), day_of(course.radiotherapy_end)
    if end and not all(visit.day for visit in visits):
        raise InvalidInput("The end of radiotherapy is of use only if every visit has a date.")
    chosen = [index for index, visit in indexed if visit.facts.baseline]
    irradiated = [index for index, visit in indexed if end and visit.day and visit.day >= end]
    operated = [index for index, visit in indexed if visit.facts.post_operative]
    return chosen[0] if chosen else max([*irradiated[:1], *operated, 0])


def _deciding(found: Mapping[Kind, Assessment], had_contrast: bool) -> Kind:
    """Progression of either kind; else enhancing disease, unless there was none to measure."""
    for kind, assessment in found.items():
        if assessment.response is Response.PROGRESSION:
            return kind
    enhancing = found[Kind.ENHANCING]
    is_lacking = had_contrast and enhancing.rule is Rule.NOT_ASSESSED
    return Kind.ENHANCING if enhancing.is_measurable or is_lacking else Kind.NON_ENHANCING


def _with_clinical_facts(imaging: Response, facts: VisitFacts) -> Response | None:
    if not (facts.steroids and facts.clinical):
        return None
    if imaging in (Response.BASELINE, Response.NOT_ASSESSABLE, Response.PROGRESSION):
        return imaging
    if facts.clinical == ClinicalState.WORSE:
        return Response.PROGRESSION
    if facts.steroids == Steroids.INCREASED:
        return Response.STABLE
    needs_steroids = imaging is Response.COMPLETE and facts.steroids != Steroids.NONE
    return Response.PARTIAL if needs_steroids else imaging


def _disease(kind: Kind, found: Assessment, baseline: int, now: int) -> Disease:
    reason = _REASONS[found.rule].format(found.percent)
    is_general = found.rule in (Rule.BASELINE, Rule.BEFORE_BASELINE, Rule.NOT_ALL_SCANNED)
    sentence = reason if is_general else f"{kind.replace('_', '-')} disease: {reason}"
    return Disease(
        response=found.response,
        rule=found.rule,
        reason=f"{sentence.capitalize()}.",
        nadir=None if found.nadir is None else found.nadir + 1,
        sum_of_products_mm2=_changes(found.products, baseline, now),
    )


def _volume_changes(volumes: Sequence[Volumes], region: Region, baseline: int, now: int) -> Changes:
    known = {n: ml for n, own in enumerate(volumes) if (ml := own[region]) is not None}
    return _changes(known, baseline, now)


def _changes(sizes: Mapping[int, float], baseline: int, now: int) -> Changes:
    size, earlier = sizes.get(now), [visit for visit in sizes if visit < now]

    def against(before: float | None) -> float | None:
        percent = percent_change(before, size)
        return None if percent is None else round(percent, 1)

    return Changes(
        value=None if size is None else round(size, 3),
        against_baseline=against(sizes.get(baseline) if now > baseline else None),
        against_previous=against(sizes[max(earlier)] if earlier else None),
        against_nadir=against(min((sizes[n] for n in earlier if n >= baseline), default=None)),
    )


def _growth(visits: Sequence[Visit], volumes: Sequence[Volumes], now: int) -> Volumes:
    first, last = visits[max(now - 1, 0)].day, visits[now].day
    months = (last - first).days / _DAYS_A_MONTH if first and last else 0
    return {
        region: round((after - before) / months, 3)
        if months
        and (after := volumes[now][region]) is not None
        and (before := volumes[now - 1][region]) is not None
        else None
        for region in Region
    }


def _resected(volumes: Sequence[Volumes], now: int) -> Volumes:
    changes = {
        r: percent_change(volumes[now - 1][r] if now else None, volumes[now][r]) for r in Region
    }
    return {r: None if percent is None else round(-percent, 1) for r, percent in changes.items()}


def _new_lesions(
    lesions: Lesions, tracks: Sequence[tuple[Kind, Track]], baseline: int, now: int
) -> Iterator[NewLesion]:
    """Those that no earlier visit has listed. One that enhances is listed once, as that."""
    numbers = {piece: n for n, (_, track) in enumerate(tracks, 1) for piece in track.pieces}
    enhancing: set[int] = set()
    for kind in Kind:
        earlier = (lesions.assess(kind, baseline, visit).new for visit in range(now))
        listed = {piece for new in earlier for track in new for piece in track.pieces}
        for track in lesions.assess(kind, baseline, now).new:
            piece = track.at(now)[0]
            if kind is Kind.ENHANCING:
                enhancing.add(piece.lesion)
            elif piece.lesion in enhancing:
                continue
            if listed.isdisjoint(track.pieces):
                yield NewLesion(
                    lesion=numbers[piece],
                    kind=kind,
                    site=piece.site,
                    volume_ml=round(track.volume(now), 3),
                    longest_mm=piece.diameters["longest_mm"],
                    perpendicular_mm=piece.diameters["perpendicular_mm"],
                    measurable=piece.diameters["measurable"],
                )


def _too_small_to_call(lesions: Lesions, baseline: int, now: int) -> Iterator[Remark]:
    for kind in (kind for kind in Kind if lesions.has(kind, baseline)):
        called = {piece for one in lesions.assess(kind, baseline, now).new for piece in one.pieces}
        if spots := sum(
            bool(track.at(now)) and not track.at(baseline) and called.isdisjoint(track.pieces)
            for track in lesions.tracks(kind, range(baseline, now + 1))
        ):
            message = (
                f"{kind.region.display_name}: {counted(spots, 'small spot')} where the baseline "
                "had none; look for a new lesion."
            )
            yield remark(FlagCode.POSSIBLE_NEW_LESION, message, kind.region)


def _order_notes(visits: Sequence[Visit]) -> Iterator[str]:
    if len({visit.day for visit in visits} - {None}) < len(visits):
        yield "Visits without a date of their own are in the order in which they were given."
