from dataclasses import replace

import numpy as np
import pytest
import torch
from nibabel.affines import apply_affine

from gliomaseg.contract import MriSequence
from gliomaseg.core.image import RAS, Image, Study, moved
from gliomaseg.core.model import head
from gliomaseg.core.model.head_views import OVERVIEW, UPRIGHT
from gliomaseg.core.phantom import make_phantom
from gliomaseg.training.heads.atlas import Atlas
from gliomaseg.training.heads.examples import Examples
from gliomaseg.training.heads.fitting import fit
from gliomaseg.training.heads.midlines import BentSlabs, Slab
from gliomaseg.training.heads.networks import RECIPES
from gliomaseg.training.heads.shipping import ship
from gliomaseg.training.heads.subjects import Source, Subject
from tests.images import affine_of, bent, saved

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def images():
    return make_phantom(spacing=3).images


@pytest.fixture(scope="module")
def subjects(images):
    return [
        Subject.of(source, sequence, image, Image((image.array > 0).astype("f4"), image.grid), RAS)
        for sequence, image in images.items()
        for source in (Source.HEAD, Source.STRIPPED)
    ]


def test_the_atlas_undoes_a_known_move(images, tmp_path):
    t1 = images[MriSequence.T1]
    motion = affine_of((1.08, 0.95, 1), (12, 0, 0), (30, -50, 20))
    found = Atlas(saved(t1, tmp_path / "atlas.nii").path).register(moved(t1, motion))
    points = t1.points()[::50]
    assert np.linalg.norm(apply_affine(found @ motion, points) - points, axis=1).mean() < 3


@pytest.mark.parametrize("view", [OVERVIEW, UPRIGHT])
def test_an_examples_brain_lies_where_its_coordinates_say(subjects, view):
    batch = Examples(subjects, view).batch(12, [0])
    reach = (batch.place / torch.tensor([66, 82, 60]).view(3, 1, 1, 1)).norm(dim=1, keepdim=True)
    assert batch.brain.sum() > 0 and reach[batch.brain > 0.5].max() < 1.15


def test_the_sequence_network_resumes_exactly(subjects, tmp_path, monkeypatch):
    monkeypatch.setattr("gliomaseg.training.heads.fitting._STEPS_PER_RECORD", 3)
    recipe, records = replace(RECIPES[-1], batch_size=8, steps=9), []
    subjects = Examples(subjects, recipe.view)
    whole = fit(recipe, subjects, tmp_path / "whole", records.append)
    assert [record["step"] for record in records] == [3, 6, 9]

    def interrupt(record):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fit(recipe, subjects, tmp_path / "broken", interrupt)
    resumed = fit(recipe, subjects, tmp_path / "broken", records.append)
    torch.testing.assert_close(resumed.state_dict(), whole.state_dict())


def test_serving_runs_what_training_ships(subjects, tmp_path, monkeypatch):
    monkeypatch.setattr("gliomaseg.training.heads.shipping._CALIBRATION_SAMPLES", 4)
    monkeypatch.setattr(head, "HEADS", tmp_path)
    recipes = [replace(recipe, batch_size=2, steps=1) for recipe in RECIPES[::2]]
    for recipe in recipes:
        examples = Examples(subjects, recipe.view)
        network = fit(recipe, examples, tmp_path / recipe.view.name, print)
        ship(recipe, network, examples, tmp_path)
        image = examples.batch(4, [0, 1]).image[:1]
        served = head._runtime.__wrapped__(recipe.view)(image[0].numpy())
        assert np.corrcoef(served.ravel(), network(image).detach().ravel())[0, 1] > 0.98


def test_symmetry_finds_a_bent_midline_and_examples_keep_it(phantom):
    study = bent(Study({}, {"t2": phantom.images["t2"]}), 5)
    slab = Slab.of(study)
    assert slab.midline_mm[40:56].max() == pytest.approx(5, abs=1)
    batch = BentSlabs([slab]).batch(8, [0])
    # The phantom's fissure is bright on T2, and lies in front of its ventricles.
    rows, columns = batch.image[:, 0, :, 70:76, 8], batch.columns[:, 70:76, 8].round().long()
    assert rows.gather(1, columns[:, None]).mean() > 1.2 * rows[:, 20:44].median()
