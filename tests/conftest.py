import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings

from gliomaseg.core.phantom import make_phantom
from tests.small_model import small_model

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"shared_data", "pipeline", "small_pipeline"} & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)
    # Files of quick tests last, so that neither worker is left with a long one at the end.
    with_slow = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(key=lambda item: (item.path not in with_slow, "core" in item.path.parts[-3:]))


def pytest_collection_finish():
    gc.freeze()  # or each full collection would go through all of torch and MONAI


@pytest.fixture(scope="session")
def shared_data():
    """The folder of real cases, which is kept outside the project."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("../shared/data is missing")
    return folder


@pytest.fixture(scope="session")
def phantom():
    """A synthetic 1 mm study with a tumour on the patient's right."""
    return make_phantom()


@pytest.fixture(scope="session")
def phantom_folder(phantom, tmp_path_factory):
    """The phantom as files. Tests must not change it."""
    return phantom.save(tmp_path_factory.mktemp("phantom"))


@pytest.fixture(scope="session")
def pipeline():
    from gliomaseg.core.pipeline import Pipeline

    return Pipeline()


@pytest.fixture(scope="session")
def small_pipeline():
    """For tests that are not about the shipped model."""
    from gliomaseg.core.pipeline import Pipeline

    return Pipeline(small_model())
