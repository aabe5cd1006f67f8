import json

import numpy as np
import pytest
from click.testing import CliRunner

from gliomaseg.client.cli import main
from gliomaseg.client.comparison import compare_reports
from gliomaseg.contract import MriSequence, Region
from gliomaseg.core.image import Image, Segmentation
from tests.images import balls
from tests.reports import findings_of

PRODUCTS = "Enhancing: sum of products"


def report_of_ball(diameter, regions=tuple(Region), **fields):
    radius = np.linalg.norm(np.indices((48, 48, 48)) - 23.7, axis=0)
    labels = Image.from_affine(np.uint8(3 * (radius < diameter / 2)), np.eye(4))
    findings = findings_of({MriSequence.T1C: labels}, Segmentation(labels, regions), **fields)
    return findings.report


def changes(before, after):
    return {change.name: change for change in compare_reports(before, after).changes}


@pytest.mark.parametrize(
    ("diameter", "volume", "products"),
    [(30, None, None), (32, None, None), (36, 40, 25), (24, None, None), (19, -65, -50)],
)
def test_thresholds_from_a_30_mm_ball(diameter, volume, products):
    found = changes(report_of_ball(30), report_of_ball(diameter))
    assert found["Whole tumour"].percent == pytest.approx(100 * (diameter / 30) ** 3 - 100, abs=2)
    assert found[PRODUCTS].percent == pytest.approx(100 * (diameter / 30) ** 2 - 100, abs=4)
    assert found["Whole tumour"].threshold_crossed == volume
    assert found[PRODUCTS].threshold_crossed == products


@pytest.mark.parametrize(("after", "crossed"), [(0.42, 40), (0.4199, None), (0.105, -65)])
def test_reaching_a_threshold_crosses_it(after, crossed):
    reports = [report_of_ball(20), report_of_ball(20)]
    for report, volume in zip(reports, (0.3, after), strict=True):
        report["volumes_ml"]["whole_tumour"] = volume
    assert changes(*reports)["Whole tumour"].threshold_crossed == crossed


def test_a_lesion_that_shrinks_just_below_measurable_has_not_gone():
    found = changes(report_of_ball(11), report_of_ball(9))[PRODUCTS]
    assert found.after > 70 and found.threshold_crossed is None


def test_new_and_unassessed_regions_have_no_percentage():
    new = changes(report_of_ball(0), report_of_ball(20))[PRODUCTS]
    assert (new.percent, new.cells[3]) == (None, "new")
    unknown = changes(report_of_ball(20), report_of_ball(20, tuple(Region)[:2]))
    assert unknown[PRODUCTS].cells[2:] == ("not assessed", "", "")


def test_the_command_gives_changes_and_cautions_but_no_category(tmp_path):
    other = {"id": "other", "hash": "cd"}
    for name, report in (("a", report_of_ball(20)), ("b/edited", report_of_ball(30, model=other))):
        (tmp_path / name).mkdir(parents=True)
        (tmp_path / name / "report.json").write_text(json.dumps(report))
    folders = [str(tmp_path / name) for name in "ab"]
    text = " ".join(CliRunner().invoke(main, ["compare", *folders]).output.split())
    assert all(part in text for part in ("+40%", "+25%", "pre-operative", "different models"))
    assert not any(word in text.lower() for word in ("progress", "partial", "stable"))
    as_json = json.loads(CliRunner().invoke(main, ["compare", *folders, "--json"]).output)
    assert as_json["changes"][0]["threshold_crossed"] == 40


@pytest.mark.parametrize("content", [None, "", "[1]", "{}", '{"format_version": 2}'])
def test_what_is_not_a_result_is_named(tmp_path, content):
    if content is not None:
        (tmp_path / "report.json").write_text(content)
    run = CliRunner().invoke(main, ["compare", *[str(tmp_path)] * 2])
    assert run.exit_code == 1 and str(tmp_path) in run.output


def test_a_new_lesion_elsewhere_is_told_and_leaves_no_response():
    def report(*parts):
        mask = balls(*parts)
        return findings_of({MriSequence.T1C: mask.labels}, mask).report

    comparison = compare_reports(report((30, 32)), report((30, 16), (85, 12)))
    assert "new lesion of 12 × 12 mm" in comparison.notes[0]
    assert comparison.changes[0].percent < -65
    assert not any(change.threshold_crossed for change in comparison.changes)


def test_a_change_within_repeatability_crosses_nothing():
    assert not any(c.threshold_crossed for c in changes(*map(report_of_ball, (4, 5.4))).values())
