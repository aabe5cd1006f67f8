from io import BytesIO

import numpy as np
import pytest
from pydicom import dcmread

from gliomaseg.contract import REPORT, Job, Output, SourceFile
from gliomaseg.core.phantom import make_phantom
from gliomaseg.core.pipeline import Pipeline
from gliomaseg.training.data.scanner_simulation import scanner_like
from tests.dicom_fixtures import write_study
from tests.small_model import small_model


@pytest.mark.slow
def test_a_raw_study_gives_the_same_files_on_one_core_as_on_all(monkeypatch, tmp_path):
    head, _ = scanner_like(make_phantom(spacing=2).images, np.random.default_rng(0), skull=True)
    files = tuple(map(SourceFile.at, write_study(head, tmp_path).glob("*/*")))
    job = Job(files, outputs=frozenset({Output.OVERLAY, Output.IMAGES, Output.PROBABILITIES}))
    on_all = Pipeline(small_model()).segment(job)
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    on_one = Pipeline(small_model()).segment(job)
    assert on_one.keys() == on_all.keys()
    for name in on_all.keys() - {REPORT}:
        if name.endswith(".dcm"):  # they say when they were made
            first, second = (dcmread(BytesIO(files[name])) for files in (on_one, on_all))
            assert first.SOPInstanceUID == second.SOPInstanceUID
            assert first.get("PixelData") == second.get("PixelData")
        else:
            assert on_one[name] == on_all[name], name
