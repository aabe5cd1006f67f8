import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gliomaseg.client import Client
from gliomaseg.contract import InvalidInput
from gliomaseg.contract.gesture import NEVER, Paint
from gliomaseg.core.phantom import make_phantom
from tests.images import dice
from tests.small_model import small_model

CENTRE, RIM = (32, 14, 12), (44, 14, 12)


@pytest.fixture(scope="module")
def truth():
    return make_phantom(spacing=2)


@pytest.fixture(scope="module")
def corrector(truth, tmp_path_factory):
    with Client.local(small_model()) as client:
        study = truth.save(tmp_path_factory.mktemp("study"))
        yield client.corrector(client.segment(study, outputs=["guide"]))


def best_dice(proposal, mask, truth, label):
    applied = (proposal.applied(mask, strength) for strength in np.linspace(0, 1, 21))
    return max(dice(one == label, truth == label) for one in applied)


@pytest.mark.parametrize("tool", ["reach", "threshold", "grow"])
def test_one_gesture_brings_back_missed_enhancement(corrector, truth, tool):
    labels = truth.truth.labels.array
    missed = np.where(labels == 3, 1, labels)
    assert best_dice(corrector.propose(missed, "enhancing", [RIM], tool), missed, labels, 3) > 0.88


@pytest.mark.parametrize("tool", ["reach", "threshold", "grow", "watershed"])
def test_each_tool_works_on_an_empty_mask(corrector, truth, tool):
    labels = truth.truth.labels.array
    proposal = corrector.propose(labels * 0, "enhancing", [RIM], tool)
    assert best_dice(proposal, labels * 0, labels, 3) > 0.7


def test_filling_between_slices_follows_a_moving_outline(corrector, truth):
    grid, mask = truth.truth.grid, np.zeros(truth.truth.grid.shape, np.uint8)
    mask[20:26, 30:36, 30] = mask[32:38, 30:36, 36] = 2
    points = [grid.affine[:3] @ (*voxel, 1) for voxel in ((22, 32, 30), (34, 32, 36))]
    filled = corrector.propose(mask, "oedema", points, "interpolate").applied(mask)
    assert (filled[26:32, 30:36, 33] == 2).all() and np.count_nonzero(filled) == 7 * 36
    with pytest.raises(InvalidInput, match="two or more slices"):
        corrector.propose(mask, "oedema", points[:1], "interpolate")


@settings(max_examples=8)
@given(st.sampled_from(Paint), st.tuples(*[st.integers(-35, 35)] * 3))
def test_a_gesture_changes_only_near_voxels_that_are_not_yet_its_tissue(
    corrector, truth, tissue, point
):
    labels = truth.truth.labels
    proposal = corrector.propose(labels.array, tissue, [point])
    assert not (labels.array[proposal.box][proposal.levels != NEVER] == tissue.label).any()
    changed = np.argwhere(proposal.applied(labels.array, 1) != labels.array)
    places = changed @ labels.grid.affine[:3, :3].T + labels.grid.affine[:3, 3]
    assert (np.linalg.norm(places - point, axis=1) < 54).all()


@pytest.mark.parametrize(
    ("tissue", "points", "cause"),
    [
        ("bone", [CENTRE], "not a known tissue"),
        ("core", CENTRE, "list of"),
        ("core", [(0, 0, np.nan)], "needs 1 to"),
        ("core", [(900, 0, 0)], "outside"),
    ],
)
def test_a_bad_gesture_is_explained(corrector, truth, tissue, points, cause):
    with pytest.raises(InvalidInput, match=cause):
        corrector.propose(truth.truth.labels.array, tissue, points)
