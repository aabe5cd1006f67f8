"""Enhancing or non-enhancing disease: its lesions matched by place, and its response."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from functools import cache

import numpy as np
from nibabel.affines import apply_affine
from scipy.spatial import KDTree

from gliomaseg.contract import Region
from gliomaseg.contract.course import LesionAtVisit
from gliomaseg.contract.rano import (
    SPECK_ML,
    Assessment,
    Piece,
    Response,
    Rule,
    Track,
    assess,
    tracks_of,
)
from gliomaseg.contract.report import Volumes, is_lower_bound
from gliomaseg.core.follow.visits import Visit
from gliomaseg.core.measure import Placement, measure
from gliomaseg.core.measure.lesions import sampled_lesions
from gliomaseg.core.model.anatomy import standard_to_mni
from gliomaseg.core.write.impression import site_of

_SAME_PLACE_MM = 5  # brain moves by about this as a mass grows or is taken out


class Kind(StrEnum):
    ENHANCING = "enhancing"
    NON_ENHANCING = "non_enhancing"

    @property
    def region(self) -> Region:
        return Region.ENHANCING_TUMOUR if self is Kind.ENHANCING else Region.WHOLE_TUMOUR


class Lesions:
    """Those of all visits, which are numbered from zero here."""

    def __init__(self, visits: Sequence[Visit]) -> None:
        self._visits = visits
        self._pieces: dict[Kind, list[Piece]] = {kind: [] for kind in Kind}
        self._trees: dict[Piece, KDTree] = {}
        self._touching = cache(self._touch)
        self.assess: Callable[[Kind, int, int], Assessment] = cache(self._assess)
        self.volumes = [self._add(index, visit) for index, visit in enumerate(visits)]

    def tracks(self, kind: Kind, visits: Sequence[int]) -> list[Track]:
        pieces = [piece for piece in self._pieces[kind] if piece.visit in visits]
        return tracks_of(pieces, self._touching)

    def has(self, kind: Kind, visit: int) -> bool:
        return self.volumes[visit][kind.region] is not None

    def _assess(self, kind: Kind, baseline: int, now: int) -> Assessment:
        """By what was known at that visit."""
        if now < baseline:
            return Assessment(Response.NOT_ASSESSABLE, Rule.BEFORE_BASELINE)
        if not (self.has(kind, baseline) and self.has(kind, now)):
            return Assessment(Response.NOT_ASSESSABLE, Rule.NOT_ASSESSED)
        if now == baseline:
            total = sum(one.product(now) for one in self.tracks(kind, [now]) if one.measured)
            return Assessment(Response.BASELINE, Rule.BASELINE, products={now: total})
        # A tumour that was not all scanned would make a false nadir.
        between = (v for v in range(baseline + 1, now) if self.has(kind, v) and not self._is_cut(v))
        visits = [baseline, *between, now]
        enhancing = kind is Kind.ENHANCING
        apart = self.assess(Kind.NON_ENHANCING, baseline, now).new if enhancing else []
        numbers = {piece.lesion for track in apart for piece in track.at(now)}
        found = assess(self.tracks(kind, visits), visits, enhancing=enhancing, new_lesions=numbers)
        # What was not scanned can pass for growth at the baseline, and for a response after it.
        grew = found.response is Response.PROGRESSION
        if found.response is not Response.STABLE and self._is_cut(baseline if grew else now):
            return replace(
                found, response=Response.NOT_ASSESSABLE, rule=Rule.NOT_ALL_SCANNED, new=[]
            )
        return found

    def history(self, kind: Kind, track: Track) -> Iterator[LesionAtVisit | None]:
        before = None
        for visit in range(len(self._visits)):
            if not self.has(kind, visit):
                yield None
                continue
            now = len(pieces := track.at(visit))
            event = None
            if before is not None and now != before:
                grew = now > before
                event = ("split" if before else "new") if grew else "merged" if now else "vanished"
            yield LesionAtVisit(
                volume_ml=round(track.volume(visit), 3),
                product_mm2=round(track.product(visit), 1),
                pieces_ml=[round(piece.volume_ml, 3) for piece in pieces],
                event=event,
            )
            before = now

    def centre(self, track: Track) -> list[float]:
        """A point in its largest piece."""
        tree = self._trees[max(track.pieces, key=lambda piece: piece.extent_ml)]
        return list(tree.data[tree.query(tree.data.mean(axis=0))[1]].round(1).tolist())

    def _is_cut(self, visit: int) -> bool:
        report = self._visits[visit].report
        return report is not None and is_lower_bound(report)

    def _add(self, index: int, visit: Visit) -> Volumes:
        """Measured afresh, since the mask may have been corrected after its report."""
        to_mni = visit.report["to_mni"] if visit.report else None
        placement = Placement(np.linalg.inv(standard_to_mni()) @ to_mni) if to_mni else None
        found = measure(visit.segmentation, placement)
        samples = sampled_lesions(visit.segmentation)
        for lesion, (whole, foci) in zip(found["lesions"], samples, strict=True):
            ml = lesion["volumes_ml"][Region.WHOLE_TUMOUR] or 0
            parts = [(Kind.NON_ENHANCING, ml, lesion["diameters"], whole)] if ml >= SPECK_ML else []
            parts += [
                (Kind.ENHANCING, focus["volume_ml"], focus["diameters"], sample)
                for focus, sample in zip(lesion["enhancing_foci"], foci, strict=True)
            ]
            for kind, volume_ml, diameters, sample in parts:
                piece = Piece(
                    index, volume_ml, sample.ml, diameters, site_of(lesion), lesion["number"]
                )
                self._pieces[kind].append(piece)
                self._trees[piece] = KDTree(apply_affine(visit.to_first, sample.points))
        return found["volumes_ml"]

    def _touch(self, first: Piece, second: Piece) -> bool:
        return bool(self._trees[first].count_neighbors(self._trees[second], _SAME_PLACE_MM))
