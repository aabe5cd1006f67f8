import json

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from gliomaseg.client.cli import main
from gliomaseg.contract import InvalidInput, Region, SourceFile
from gliomaseg.core.cases import find_cases
from gliomaseg.core.image import Image, Segmentation
from gliomaseg.core.phantom import make_phantom
from gliomaseg.core.read import read_image
from gliomaseg.training.data import CachedCases
from gliomaseg.training.labelling import Labelling
from tests.images import saved
from tests.small_model import small_model

OUTLINE = 'file = "drawn*"\nregions = ["whole_tumour"]\nignore_outside_mm = 4\n'


def shells():
    radius = np.linalg.norm(np.indices((41, 41, 41)) - 20, axis=0)
    labels = np.select([radius < 5, radius < 9, radius < 13], [3, 1, 2]).astype(np.uint8)
    depth = np.array([0, 2, 1, 3])[labels]
    return Image.from_affine(labels, np.eye(4)), depth, radius


@given(st.sets(st.sampled_from(Region), min_size=1), st.integers(0, 4), st.integers(0, 4))
def test_the_bounds_hold_the_truth_and_meet_only_for_a_full_exact_label(regions, inside, outside):
    labels, depth, _ = shells()
    labelling = Labelling(ignore_inside_mm=inside, ignore_outside_mm=outside)
    least, most = labelling.depth_bounds(Segmentation(labels, tuple(regions)), labels.grid)
    assert (least <= depth).all() and (depth <= most).all()
    assert (least == most).all() == (len(regions) == 3 and not inside and not outside)


def test_the_band_has_the_stated_width():
    labels, _, radius = shells()
    labelling = Labelling(ignore_inside_mm=2, ignore_outside_mm=4)
    least, most = labelling.depth_bounds(Segmentation(labels, (Region.WHOLE_TUMOUR,)), labels.grid)
    band = radius[(least == 0) & (most > 0)]
    assert (band.min(), band.max()) == pytest.approx((11, 17), abs=0.5)


@pytest.fixture
def site(tmp_path):
    """A fully labelled patient, an outlined one and a healthy one."""
    make_phantom(seed=0, spacing=2).save(tmp_path / "full")
    make_phantom(seed=1, spacing=2).save(folder := tmp_path / "outlined" / "p1")
    truth = read_image(SourceFile.at(folder / "synthetic_truth.nii.gz"))
    (folder / "synthetic_truth.nii.gz").unlink()
    saved(Image((truth.array > 0) * np.uint8(255), truth.grid), folder / "drawn.nii.gz")
    (tmp_path / "outlined" / "labelling.toml").write_text(OUTLINE)
    make_phantom(seed=2, spacing=2, tumour_at=None).save(tmp_path / "healthy")
    (tmp_path / "healthy" / "synthetic_truth.nii.gz").unlink()
    (tmp_path / "healthy" / "labelling.toml").write_text("has_tumour = false")
    return tmp_path


@pytest.mark.slow
def test_each_kind_of_label_is_prepared_and_a_changed_labelling_is_not_served_stale(site):
    def prepared():
        cases = CachedCases(find_cases(site), None, site / ".cache")
        return [cases[index] for index in range(3)]

    full, healthy, outlined = prepared()
    assert full["depth"].max() == 3 and "most_depth" not in full
    assert not healthy["depth"].any() and "most_depth" not in healthy
    assert outlined["depth"].max() == 1 and set(outlined["most_depth"].unique().tolist()) == {0, 3}
    (site / "outlined" / "labelling.toml").write_text(OUTLINE.replace("4", "8"))
    assert prepared()[2]["most_depth"].count_nonzero() > outlined["most_depth"].count_nonzero()


@pytest.mark.slow
@pytest.mark.parametrize("folder", [".", "healthy", "outlined"])
def test_evaluate_scores_what_is_labelled_and_counts_marks_in_the_healthy(site, folder):
    arguments = ["evaluate", str(site / folder), "-o", str(site / "out")]
    arguments += ["--model", str(small_model()), "--model", str(small_model())]
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == 0 and "Paired change" in result.output
    evaluation = json.loads((site / "out" / "evaluation.json").read_text())
    if folder == ".":
        assert [region["cases"] for region in evaluation["summary"].values()] == [2, 1, 1]
        assert evaluation["cases"]["outlined/p1"]["scores"]["whole_tumour"]["dice"] > 0.8
        assert evaluation["counts"]["lesions over 10 ml found"] == [2, 2]
        assert evaluation["counts"]["tumour-free studies with over 1 ml marked"] == [0, 1]
        assert " 0.000 [too few cases]" in result.output


@pytest.mark.slow
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("has_tumour = false", "says that there is no tumour, but the case has a label map"),
        ("has_tumour = false\nfile = 'x'", "only weight can be set"),
        ("labels = 'all'", "not a known label convention"),
        ("regions = ['core']", "regions.0"),
        ("file = 'absent.nii'", "has no absent.nii"),
    ],
)
def test_a_labelling_that_does_not_fit_is_named(tmp_path, content, cause):
    make_phantom(spacing=2).save(tmp_path / "case")
    (tmp_path / "labelling.toml").write_text(content)
    with pytest.raises(InvalidInput, match=cause):
        CachedCases(find_cases(tmp_path), None, tmp_path / ".cache")[0]


@pytest.mark.slow
def test_a_convention_that_the_t1c_speaks_against_must_be_confirmed(tmp_path):
    folder = make_phantom(spacing=2).save(tmp_path / "case")
    truth = read_image(SourceFile.at(folder / "synthetic_truth.nii.gz"))
    (folder / "synthetic_truth.nii.gz").unlink()
    saved(Image(np.uint8([0, 3, 2, 1])[truth.array], truth.grid), folder / "a-seg.nii.gz")
    with pytest.raises(InvalidInput, match=r"in the T1c.*set labels"):
        CachedCases(find_cases(tmp_path), None, tmp_path / ".cache")[0]
    (folder / "labelling.toml").write_text("labels = 'brats2023'")
    assert CachedCases(find_cases(tmp_path), None, tmp_path / ".cache")[0]["depth"].max() == 3
