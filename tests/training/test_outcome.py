"""`gliomaseg outcome`, on synthetic tables."""

import json

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from gliomaseg.client.cli import main
from gliomaseg.core.write import encode_segmentation
from gliomaseg.training.outcome.cohort import Columns, Outcomes
from gliomaseg.training.outcome.report import summary
from tests.cohorts import batch
from tests.images import balls

pytestmark = pytest.mark.slow


def outcome(*arguments, status=0):
    run = CliRunner().invoke(main, ["outcome", *map(str, arguments)], catch_exceptions=False)
    assert run.exit_code == status, run.output
    return run.output


def tables(folder, features, **clinical):
    names = [f"p{index:03}" for index in range(len(features))]
    pd.DataFrame(features).add_prefix("f").assign(case=names).to_csv(folder / "f.csv", index=False)
    pd.DataFrame({"case": names, **clinical}).to_csv(folder / "c.csv", index=False)
    return folder / "f.csv", folder / "c.csv", "-o", folder / "out", "--shuffles", 1


def figures(folder):
    return json.loads((folder / "out/outcome.json").read_text())


def test_the_worked_example_from_folders_to_the_page(tmp_path):
    random, lines = (
        np.random.default_rng(0),
        ["Synthetic patients", "Patient ID;Age;Survival days;Died"],
    )
    (tmp_path / "masks").mkdir()
    for index, size in enumerate(random.uniform(12, 40, 30)):
        (tmp_path / f"masks/p{index}_seg.nii.gz").write_bytes(
            encode_segmentation(balls((30, size)))
        )
        days = 12_000 / size * random.uniform(0.8, 1.2)
        age = f"{random.uniform(40, 80):.1f}".replace(".", ",")
        lines.append(f"P{index};{age};{min(days, 700):.0f};{'yes' if days < 700 else 'no'}")
    (tmp_path / "clinical.csv").write_text("\r\n".join([*lines, "P99;NA;5;yes"]), "utf-8-sig")
    batch(tmp_path / "masks", tmp_path / "results", "--features", "--jobs", 1)
    told = outcome(
        tmp_path / "results", tmp_path / "clinical.csv", "-o", tmp_path / "out", "--shuffles", 1
    )
    found = figures(tmp_path)
    assert "P99" in told and found["deaths"] < found["cases"] == 30
    assert found["concordance_interval"][0] > 0.7 > found["age_alone"]["concordance"]
    assert (tmp_path / "out/outcome.html").read_text().count("<img") == 4

    outcome(
        tmp_path / "results", "--apply", tmp_path / "out/outcome-model.json", "-o", tmp_path / "new"
    )
    fitted, unseen = (
        pd.read_csv(tmp_path / f"{name}/outcome-scores.csv") for name in ("new", "out")
    )
    assert np.corrcoef(fitted.iloc[:, 1], unseen.iloc[:, 1])[0, 1] > 0.9


def test_a_thousand_features_of_noise_give_chance_even_with_each_patient_twice(tmp_path):
    random = np.random.default_rng(1)
    twice = np.repeat(np.arange(80), 2)
    grades = random.choice(["<b>", "$\\x$"], 80)[twice]
    arguments = tables(tmp_path, random.normal(size=(80, 1000))[twice], grade=grades, patient=twice)
    assert "not tested against chance" in outcome(*arguments, "--target", "grade")
    found = figures(tmp_path)
    for p, verdict in (0.048, "is better than"), (0.095, "is not shown to be better than"):
        shuffled = {"concordances": [0.5] * 20, "mean": 0.5, "p": p}
        assert verdict in summary(found | {"shuffled": shuffled})[0]
    assert found["patients"] == 80 and abs(found["auc"] - 0.5) < 0.15
    assert "<b>" not in (tmp_path / "out/outcome.html").read_text().partition("</header>")[2]


def test_scaling_within_sites_finds_what_their_offsets_hide(tmp_path):
    random = np.random.default_rng(2)
    signal, sites = random.normal(size=60), np.arange(60) % 3
    features = (signal + 20 * sites)[:, None]
    arguments = tables(tmp_path, features, idh=np.where(signal > 0, "wild", "mutant"), centre=sites)
    aucs = []
    for options in ((), ("--site", "centre")):
        outcome(*arguments, "--target", "IDH", *options)
        aucs.append(figures(tmp_path)["auc"])
    assert aucs[0] < 0.7 and aucs[1] > 0.9
    applying = ["--apply", tmp_path / "out/outcome-model.json", "-o", tmp_path / "new"]
    assert "needs the columns centre" in outcome(arguments[0], *applying, status=1)
    outcome(*arguments[:2], *applying)


def test_a_minus_is_a_class_only_beside_a_plus():
    clinical = Columns("clinical.csv", ["a", "b"], {"idh": ["+", "-"], "grade": ["HGG", "-"]})
    assert (clinical.text("idh"), clinical.text("grade")) == (["+", "-"], ["HGG", ""])


def test_a_censored_patient_has_a_class_only_past_15_months():
    cells = {"survival_days": ["100", "100", "400", "400", "500", ""], "died": list("101001")}
    classes = Outcomes.read(Columns("c.csv", list("abcdef"), cells), "survival-class").classes
    assert classes.tolist() == ["short", "", "medium", "", "long", ""]


@pytest.mark.parametrize(
    ("clinical", "cause"),
    [
        ({"survival_days": 5}, "no column 'died'"),
        ({"survival_days": "long", "died": 1}, "'long' under survival_days is no number"),
        ({"survival_days": 5, "died": 2}, "must be 1 or 0"),
        ({"survival_days": 5, "died": 0}, "needs 10 deaths"),
    ],
)
def test_a_table_that_cannot_be_used_is_explained(tmp_path, clinical, cause):
    assert cause in outcome(*tables(tmp_path, np.eye(25), **clinical), status=1)
    assert not (tmp_path / "out").exists()
