"""The flags that a visit gets from its place in a timeline."""

from collections.abc import Iterator, Sequence

from gliomaseg.contract import FlagCode, NoteCode, Remark
from gliomaseg.contract.course import Course, day_of
from gliomaseg.contract.report import remark
from gliomaseg.core.follow.visits import Visit
from gliomaseg.core.measure import measuring_plane

_PSEUDOPROGRESSION_DAYS = 12 * 7


def treatment_flags(course: Course, visits: Sequence[Visit], index: int) -> Iterator[Remark]:
    """Any visit but the first may follow treatment, unless the caller says that there was none."""
    visit, end = visits[index], day_of(course.radiotherapy_end)
    is_certain = any(one.facts.post_operative for one in visits[: index + 1]) or bool(
        end and visit.day and visit.day >= end
    )
    if report := visit.report:
        is_accepted = any(note["code"] == NoteCode.MASK_ACCEPTED for note in report["notes"])
        is_ours = "source" not in report["model"] and not is_accepted
    else:
        is_ours = visit.segmentation.has_our_header
    if is_ours and (is_certain or (index and not course.untreated)):
        message = (
            f"It {'follows' if is_certain else 'may follow'} treatment, and the shipped model has "
            "seen no treated brain; check the mask for cavity and treatment effect, and accept it."
        )
        yield remark(FlagCode.AFTER_TREATMENT, message)


def method_flags(baseline: Visit, visit: Visit) -> Iterator[Remark]:
    if not (baseline.report and visit.report):
        return
    differences = {
        "another model": baseline.report["model"]["hash"] != visit.report["model"]["hash"],
        "other sequences": set(baseline.report["sequences"]) != set(visit.report["sequences"]),
        "slices in another plane": measuring_plane(baseline.space)[0]
        != measuring_plane(visit.space)[0],
    }
    if named := [name for name, differs in differences.items() if differs]:
        message = f"It has {' and '.join(named)} than the baseline, which can look like a change."
        yield remark(FlagCode.UNLIKE_BASELINE, message)


def progression_flags(course: Course, visit: Visit) -> Iterator[Remark]:
    end = day_of(course.radiotherapy_end)
    if end and visit.day and 0 <= (visit.day - end).days <= _PSEUDOPROGRESSION_DAYS:
        message = (
            "Growth within 12 weeks of radiotherapy may be its effect; confirm it by a later scan."
        )
        yield remark(FlagCode.NEEDS_CONFIRMING, message)
