import json

import numpy as np
import pytest
import torch

from gliomaseg.contract.errors import ModelError
from gliomaseg.core.intake.classifier import CLASSES, DESCRIPTION_FILE, SequenceClassifier
from gliomaseg.core.phantom import make_phantom
from gliomaseg.training.sequence_classifier.fitting import fit
from gliomaseg.training.sequence_classifier.variants import examples


def test_training_learns_and_numpy_gives_the_same_answers(tmp_path):
    made = list(examples(make_phantom(spacing=3).images, 2, np.random.default_rng(0)))
    features = torch.from_numpy(np.stack([points for _, points in made]))
    classes = torch.tensor([CLASSES.index(name) for name, _ in made])
    network = fit(features, classes, steps=60, seed=0)
    with torch.no_grad():
        expected = network(features).log_softmax(dim=1)
    assert (expected.argmax(dim=1) == classes).float().mean() > 0.8

    network.save(tmp_path, {})
    classifier = SequenceClassifier(tmp_path)
    found = [list(classifier(points).values()) for _, points in made]
    np.testing.assert_allclose(found, expected, atol=0.01)


def test_a_later_format_is_refused(tmp_path):
    (tmp_path / DESCRIPTION_FILE).write_text(json.dumps({"format_version": 2}))
    with pytest.raises(ModelError, match="format 2"):
        SequenceClassifier(tmp_path)
