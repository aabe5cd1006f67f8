"""Courses with known answers, as label maps in one space."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gliomaseg.contract import InvalidInput, Job, Region, SourceFile
from gliomaseg.contract.course import Course, VisitFacts
from gliomaseg.contract.rano import Piece, Response, assess, tracks_of
from gliomaseg.core.follow import read_visits, timeline_of
from gliomaseg.core.image import Image, Segmentation
from gliomaseg.core.measure import measure
from gliomaseg.core.write import encode_segmentation
from tests.images import balls


@pytest.fixture
def follow(tmp_path):
    def run(*masks, facts=None, **settings):
        files = []
        for place, mask in enumerate(masks, 1):
            (path := tmp_path / f"{place}.nii.gz").write_bytes(encode_segmentation(mask))
            files.append(SourceFile(f"{place}/mask.nii.gz", path))
        known = tuple(VisitFacts(**(facts or {}).get(n + 1, {})) for n in range(len(masks)))
        course = Course(known, **settings)
        return timeline_of(course, read_visits(Job(tuple(files), course=course)))

    return run


def verdicts(timeline):
    return [(visit["imaging_response"], visit["rule"]) for visit in timeline["visits"][1:]]


def codes(visit):
    return {flag["code"] for flag in visit["flags"]}


@pytest.mark.parametrize(
    ("diameter", "label", "verdict"),
    [
        (30.5, 3, ("stable", "within_repeatability")),
        (33, 3, ("stable", "within_thresholds")),
        (35, 3, ("progression", "products_grew")),
        (24, 3, ("stable", "within_thresholds")),
        (24, 2, ("minor", "products_shrank")),
        (20, 3, ("partial", "products_shrank")),
        (20, 2, ("partial", "products_shrank")),
        (0, 3, ("complete", "gone")),
    ],
)
def test_a_lesion_of_30_mm(follow, diameter, label, verdict):
    course = follow(*(balls((30, size), label=label) for size in (30, diameter)))
    assert verdicts(course) == [verdict]


def test_a_new_lesion_outweighs_a_response_and_is_listed_once(follow):
    course = follow(balls((30, 30)), *[balls((30, 18), (80, 12))] * 2)
    assert verdicts(course) == [("progression", "new_lesion")] * 2
    (new,), later = (visit["new_lesions"] for visit in course["visits"][1:])
    assert (new["kind"], new["measurable"], later) == ("enhancing", True, [])
    history = course["lesions"][new["lesion"] - 1]["visits"]
    assert [at["event"] for at in history] == [None, "new", None]


def test_a_speck_is_flagged_until_it_has_grown(follow):
    course = follow(balls((30, 30)), *(balls((30, 30), (80, size)) for size in (6, 11)))
    assert [response for response, _ in verdicts(course)] == ["stable", "progression"]
    assert "possible_new_lesion" in codes(course["visits"][1])
    assert [len(visit["new_lesions"]) for visit in course["visits"]] == [0, 0, 1]


def test_regrowth_is_judged_against_the_nadir(follow):
    course = follow(*(balls((30, size)) for size in (32, 19, 26, 0, 14)))
    assert [rule for _, rule in verdicts(course)] == [
        *("products_shrank", "products_grew", "gone", "reappeared")
    ]
    products = course["visits"][2]["enhancing"]["sum_of_products_mm2"]
    assert products["against_baseline"] == pytest.approx(-34, abs=4)
    assert products["against_nadir"] == pytest.approx(87, abs=10)


def test_merging_and_splitting_make_no_new_lesion(follow):
    two = balls((30, 18), (56, 18))
    course = follow(two, balls((30, 28), (56, 28)), two)
    assert [at["event"] for at in course["lesions"][0]["visits"]] == [None, "merged", "split"]
    assert [response for response, _ in verdicts(course)] == ["progression", "stable"]
    assert not any(visit["new_lesions"] for visit in course["visits"])


def test_enhancing_disease_is_not_judged_without_contrast(follow):
    course = follow(balls((30, 30)), balls((30, 15), label=1, regions=tuple(Region)[:2]))
    assert verdicts(course) == [("not assessable", "not_assessed")]


def test_dates_surgery_radiotherapy_and_clinical_facts(follow):
    facts = {
        1: {"date": "2030-05-20"},
        2: {"date": "2030-01-01"},
        3: {"date": "2030-01-31", "post_operative": True},
        4: {"date": "2030-04-10"},
        5: {"date": "2030-09-01", "steroids": "stable", "clinical": "stable"},
    }
    masks = [balls((30, size)) for size in (28, 40, 20, 20, 0)]
    course = follow(*masks, facts=facts, radiotherapy_end="2030-04-01")
    first, operated, _, grown, last = course["visits"]
    assert [visit["given_as"] for visit in course["visits"]] == [2, 3, 4, 1, 5]
    assert course["baseline"] == 3 and first["rule"] == "before_baseline"
    assert operated["resected_percent"]["enhancing_tumour"] == pytest.approx(87.5, abs=1)
    assert operated["growth_ml_per_month"]["whole_tumour"] == pytest.approx(-29.7, abs=0.5)
    assert {"needs_confirming", "after_treatment"} <= codes(grown) and not codes(first)
    assert (last["imaging_response"], last["response"], grown["response"]) == (
        "complete",
        "partial",
        None,
    )
    assert last["rests_on_flagged"] == [3, 5] and "flagged mask" in last["reason"]


def test_what_cannot_be_ordered_or_placed_is_refused(follow):
    mask = balls((30, 20))
    with pytest.raises(InvalidInput, match="not given oldest first"):
        follow(*[mask] * 3, facts={1: {"date": "2031-01-01"}, 3: {"date": "2030-01-01"}})
    with pytest.raises(InvalidInput, match="different grids"):
        follow(mask, Segmentation(Image.from_affine(mask.labels.array, 2 * np.eye(4))))


def test_what_is_measurable():
    def focus(labels, thickness=1, cavity=None):
        image = Image.from_affine(labels, np.diag([1, 1, thickness, 1]))
        found = measure(Segmentation(image, cavity=cavity))
        return found["lesions"][0]["enhancing_foci"][0]["diameters"]

    ball = balls((30, 13)).labels.array
    assert focus(ball[..., 27:29], 6)["measurable"]
    assert not focus(ball[..., 27:29], 7)["measurable"]
    assert not focus(ball * (np.arange(56) == 28).astype("u1"), 5)["measurable"]
    cavity = balls((30, 30)).labels.array[..., 26:30] != 0
    rim = balls((30, 36)).labels.array[..., 26:30] * ~cavity
    assert focus(rim)["measurable"] and not focus(rim, cavity=cavity)["measurable"]


@given(st.lists(st.floats(0, 60), min_size=2, max_size=6), st.floats(0, 20))
def test_a_larger_last_lesion_never_has_a_better_response(sizes, more):
    def response(diameters):
        pieces = [
            Piece(n, *[d**3 / 1910] * 2, {"product_mm2": d * d, "measurable": d >= 10})
            for n, d in enumerate(diameters)
            if d > 1
        ]
        tracks = tracks_of(pieces, lambda first, second: True)
        return list(Response).index(assess(tracks, range(len(sizes)), enhancing=False).response)

    assert response([*sizes[:-1], sizes[-1] + more]) >= response(sizes)
