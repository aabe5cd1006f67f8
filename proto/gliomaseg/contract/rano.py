"""RANO's rules for one kind of disease, enhancing or not, as docs/timeline.md gives them."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeAlias

from gliomaseg.contract.report import Diameters

# Per cent: progression against the nadir, then response against the baseline.
PRODUCT_THRESHOLDS = (25, -50)
VOLUME_THRESHOLDS = (40, -65)
MINOR_THRESHOLD = -25
LEAST_NEW_ML = 0.3
SPECK_ML = 0.05


@dataclass(frozen=True)
class Repeatability:
    """By how much a volume may differ when the same head is scanned again."""

    share: float
    ml: float

    def is_change(self, before_ml: float, after_ml: float) -> bool:
        return abs(after_ml - before_ml) > max(self.share * before_ml, self.ml)


WHOLE_REPEATABILITY = Repeatability(0.1, 0.1)
INNER_REPEATABILITY = Repeatability(0.2, 0.75)  # faint enhancement comes and goes


class Response(StrEnum):
    BASELINE = "baseline"
    COMPLETE = "complete"
    PARTIAL = "partial"
    MINOR = "minor"
    STABLE = "stable"
    PROGRESSION = "progression"
    NOT_ASSESSABLE = "not assessable"


class Rule(StrEnum):
    """Why a visit has its response."""

    BASELINE = "baseline"
    BEFORE_BASELINE = "before_baseline"
    NOT_ASSESSED = "not_assessed"
    NOT_ALL_SCANNED = "not_all_scanned"
    NEW_LESION = "new_lesion"
    REAPPEARED = "reappeared"
    PRODUCTS_GREW = "products_grew"
    VOLUME_GREW = "volume_grew"
    GONE = "gone"
    PRODUCTS_SHRANK = "products_shrank"
    VOLUME_SHRANK = "volume_shrank"
    WITHIN_REPEATABILITY = "within_repeatability"
    WITHIN_THRESHOLDS = "within_thresholds"
    NOT_MEASURABLE = "not_measurable"


@dataclass(frozen=True, eq=False)
class Piece:
    """A lesion, or an enhancing focus, at one visit."""

    visit: int
    volume_ml: float
    extent_ml: float  # with any necrosis that it encloses, as its diameters are
    diameters: Diameters
    site: str = ""
    lesion: int = 0  # the number, at its visit, of the lesion that it is or lies in


Touching: TypeAlias = Callable[[Piece, Piece], bool]  # of pieces at two visits


@dataclass(frozen=True)
class Track:
    """One lesion over time, with all that it split into or merged with."""

    pieces: list[Piece]

    def at(self, visit: int) -> list[Piece]:
        """Measurable ones first, then by size."""
        return sorted(
            (piece for piece in self.pieces if piece.visit == visit),
            key=lambda one: (one.diameters["measurable"], one.diameters["product_mm2"]),
            reverse=True,
        )

    @property
    def measured(self) -> int:
        """The most pieces that were measurable at any one visit."""
        visits = [piece.visit for piece in self.pieces if piece.diameters["measurable"]]
        return max(map(visits.count, visits), default=0)

    def product(self, visit: int) -> float:
        """Of as many pieces at each visit, or one that shrank to 9 mm would seem to have gone."""
        return sum(one.diameters["product_mm2"] for one in self.at(visit)[: self.measured or 1])

    def volume(self, visit: int) -> float:
        return sum(piece.volume_ml for piece in self.at(visit))

    def extent(self, visit: int) -> float:
        return sum(piece.extent_ml for piece in self.at(visit))


@dataclass(frozen=True)
class Assessment:
    response: Response
    rule: Rule
    percent: float | None = None  # that the rule went by
    nadir: int | None = None
    products: dict[int, float] = field(default_factory=dict)  # their sum, by visit
    new: list[Track] = field(default_factory=list)  # absent at the baseline
    is_measurable: bool = False  # something was, at the baseline


def tracks_of(pieces: Sequence[Piece], touching: Touching) -> list[Track]:
    """In the order of their first pieces."""
    groups: list[list[Piece]] = []
    for piece in pieces:
        joined = [
            group
            for group in groups
            if any(other.visit != piece.visit and touching(other, piece) for other in group)
        ]
        if not joined:
            groups.append([piece])
            continue
        for group in joined[1:]:
            groups.remove(group)
            joined[0] += group
        joined[0].append(piece)
    return list(map(Track, groups))


def percent_change(before: float | None, after: float | None) -> float | None:
    return round(100 * (after - before) / before, 6) if before and after is not None else None


def assess(
    tracks: Sequence[Track],
    visits: Sequence[int],
    *,
    enhancing: bool,
    new_lesions: Collection[int] = (),
) -> Assessment:
    """The last of `visits`. The first is the baseline, and `tracks` hold only their pieces.

    Args:
        new_lesions: The numbers of the whole lesions that are new, where less enhancement counts.
    """
    limits = INNER_REPEATABILITY if enhancing else WHOLE_REPEATABILITY
    is_change = limits.is_change
    baseline, now = visits[0], visits[-1]
    targets = [track for track in tracks if track.measured]
    products, volumes, extents = (
        {visit: sum(size(track, visit) for track in targets) for visit in visits}
        for size in (Track.product, Track.volume, Track.extent)
    )
    nadir = min(visits[:-1], key=products.__getitem__)
    least_ml = min(volumes[visit] for visit in visits[:-1])
    new = [
        track
        for track in tracks
        if not track.at(baseline)
        and track.extent(now) >= LEAST_NEW_ML
        and (
            is_change(0, track.extent(now))
            or any(p.diameters["measurable"] or p.lesion in new_lesions for p in track.at(now))
        )
    ]
    was_measurable = any(p.diameters["measurable"] for one in targets for p in one.at(baseline))

    def verdict(response: Response, rule: Rule, percent: float | None = None) -> Assessment:
        return Assessment(response, rule, percent, nadir, products, new, was_measurable)

    if new:
        return verdict(Response.PROGRESSION, Rule.NEW_LESION)
    # Diameters alone also change with the tilt of the head, so the volume must agree.
    grew = extents[now] > extents[nadir] and is_change(extents[nadir], extents[now])
    shrank = extents[now] < extents[baseline] and is_change(extents[baseline], extents[now])
    rise = percent_change(products[nadir], products[now])
    fall = percent_change(products[baseline], products[now]) or 0
    volume_rise = percent_change(least_ml, volumes[now]) or 0
    volume_fall = percent_change(volumes[baseline], volumes[now]) or 0
    if grew and rise is None and extents[now] >= LEAST_NEW_ML:
        return verdict(Response.PROGRESSION, Rule.REAPPEARED)
    if grew and rise and rise >= PRODUCT_THRESHOLDS[0]:
        return verdict(Response.PROGRESSION, Rule.PRODUCTS_GREW, rise)
    if grew and volume_rise >= VOLUME_THRESHOLDS[0]:
        return verdict(Response.PROGRESSION, Rule.VOLUME_GREW, volume_rise)
    if not was_measurable:
        return verdict(Response.STABLE, Rule.NOT_MEASURABLE)
    if not any(track.at(now) for track in tracks):
        return verdict(Response.COMPLETE, Rule.GONE)
    if shrank and fall <= PRODUCT_THRESHOLDS[1]:
        return verdict(Response.PARTIAL, Rule.PRODUCTS_SHRANK, fall)
    if shrank and volume_fall <= VOLUME_THRESHOLDS[1]:
        return verdict(Response.PARTIAL, Rule.VOLUME_SHRANK, volume_fall)
    if shrank and not enhancing and fall <= MINOR_THRESHOLD:
        return verdict(Response.MINOR, Rule.PRODUCTS_SHRANK, fall)
    changed = grew or shrank
    return verdict(
        Response.STABLE, Rule.WITHIN_THRESHOLDS if changed else Rule.WITHIN_REPEATABILITY
    )
