"""A model that knows only phantoms, for tests that are not about accuracy. It is quick to run."""

import atexit
import shutil
import tempfile
from functools import cache
from pathlib import Path

from gliomaseg.core.model import Model
from tests.service import running_service


@cache
def small_model():
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    shutil.unpack_archive(Path(__file__).parent / "released/synthetic-0.1.0.zip", folder)
    model = Model.open(folder / "run")
    description = model.description.model_copy(update={"accepts_missing_sequences": True})
    files = {name: model.read(name) for name in description.files}
    return Model.write(folder / "small", description, files).folder


def small_service(*flags, **options):
    return running_service(*flags, "--model", small_model(), **options)
