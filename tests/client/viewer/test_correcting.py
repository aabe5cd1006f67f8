"""The correcting tools and the worklist, on the page."""

import csv

import pytest
from playwright.sync_api import expect

from gliomaseg.client.viewer import Worklist
from gliomaseg.contract import InvalidInput
from gliomaseg.core.cases import find_cases
from gliomaseg.core.phantom import make_phantom
from tests.client.viewer.reading import ask, drag, measured, place_of, use
from tests.service import gliomaseg
from tests.small_model import small_model

pytestmark = pytest.mark.slow
CENTRE, ELSEWHERE = (32, 20, 14), (-30, -30, 10)


def dice(page, region):
    measured(page)
    return ask(page, "study.report.scores")[region]["dice"]


def test_the_classical_tools_draw_a_tumour_from_nothing(blank):
    page = blank
    page.keyboard.press("2")
    use(page, "grow", "enhancing")
    drag(page, place_of(page, (32 + 11, 20, 14)), (100, 0))
    assert dice(page, "enhancing_tumour") > 0.7
    use(page, "watershed", "core")
    drag(page, place_of(page, CENTRE), (3, 0))
    page.click("#tissues [value=healthy]")
    drag(page, place_of(page, (32 + 11, 20, 14)), (0, 2))
    assert dice(page, "tumour_core") > 0.8

    before = measured(page)["whole_tumour"]
    use(page, "brush", "oedema")
    expect(page.locator("#diameter")).to_have_text("6 mm")
    for height in (4, 20):
        drag(page, place_of(page, (-30, -30, height)), (20, 0))
    drawn = measured(page)["whole_tumour"] - before
    page.click("#fill-between")
    expect(page.locator("#lesion-count")).to_have_text("2")
    assert measured(page)["whole_tumour"] - before == pytest.approx(4.5 * drawn, rel=0.15)


def test_a_cohort_is_worked_through_and_batch_and_train_read_the_verdicts(
    visit, serve, client, tmp_path
):
    for name, seed in (("=a", 1), ("b", 2), ("postop-c", 3)):
        study = make_phantom(spacing=2, seed=seed).save(tmp_path / "cohort" / name)
    (study / "synthetic_t1.nii.gz").rename(study / "synthetic_postop_t1.nii.gz")
    results = tmp_path / "results"

    def table():
        with (results / "cases.csv").open(newline="") as stream:
            return {row["case"].lstrip("'"): row for row in csv.DictReader(stream)}

    def batch():
        done = gliomaseg(
            "batch", tmp_path / "cohort", "-o", results, "--model", small_model(), "--jobs", 1
        )
        assert done.returncode == 0, done.stderr
        return table()

    before = batch()
    page = visit(serve(worklist=Worklist(results, client.model()["hash"])))
    names = page.locator("#cases b").all_inner_texts()
    flagged = [before[name]["needs_review"] for name in names]
    assert flagged == sorted(flagged, reverse=True)
    expect(page.locator("#cases [value=postop-c]")).to_contain_text("surgery")
    use(page, "brush")
    drag(page, place_of(page, ELSEWHERE), (30, 0))
    corrected = measured(page)["whole_tumour"]
    for name, decision in zip(names, ("accept", "exclude", "accept"), strict=True):
        expect(page.locator("body[data-state=ready] #name")).to_have_text(name)
        page.click(f"#decisions [value={decision}]")
    expect(page.locator("#progress")).to_have_text("3 of 3")
    assert table()[names[1]]["verdict"] == "excluded"
    page.click(f"#cases [value='{names[0]}']")
    expect(page.locator("body[data-state=ready] #name")).to_have_text(names[0])
    assert measured(page)["whole_tumour"] == corrected

    after = batch()
    assert [after[name]["verdict"] for name in names] == ["corrected", "excluded", "accepted"]
    assert float(after[names[0]]["whole_tumour_ml"]) == corrected
    assert {case.name for case in find_cases(results / "_reviewed")} == {names[0], names[2]}

    make_phantom(spacing=2, seed=9).save(tmp_path / "cohort" / names[0])
    with pytest.raises(InvalidInput, match="scans have changed"):
        Worklist(results, "").source(names[0])
