"""Writing the head networks as the graphs that serving loads."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from torch import nn

from gliomaseg.core.model import head
from gliomaseg.core.model.head_views import SECTIONS
from gliomaseg.training.export.graph import quantised, serialised, traced
from gliomaseg.training.heads.examples import Examples
from gliomaseg.training.heads.networks import Recipe
from gliomaseg.training.heads.subjects import Subject

_CALIBRATION_SAMPLES = 32


def ship(networks: Mapping[Recipe, nn.Module], subjects: Sequence[Subject], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for recipe, network in networks.items():
        view = recipe.view
        samples = Examples(subjects, view).batch(_CALIBRATION_SAMPLES, [0, 1]).image.numpy()
        graph = traced(network, samples.shape[1:])
        # The sequence network is quick enough in full precision.
        graph = graph if view is SECTIONS else quantised(graph, list(samples))
        for name, content in serialised(graph).items():
            (folder / name).with_stem(view.name).write_bytes(content)
    description = {
        "format_version": head.FORMAT_VERSION,
        "scans": dict(sorted(Counter(subject.source for subject in subjects).items())),
        "networks": {
            recipe.view.name: {
                "batch_size": recipe.batch_size,
                "steps": recipe.steps,
            }
            for recipe in networks
        },
    }
    (folder / head.DESCRIPTION).write_text(json.dumps(description, indent=2) + "\n", "utf-8")
