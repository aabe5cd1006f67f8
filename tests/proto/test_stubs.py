import subprocess
from pathlib import Path

from gliomaseg.contract import CONVENTIONS, Output, Remark, Report, Scores, Stage
from gliomaseg.contract.report import SequenceSource, SeriesName
from gliomaseg.v1 import segmentation_pb2 as pb
from gliomaseg.v1.generate import generate
from tests.programs import require

ROOT = Path(__file__).parents[2]


def test_the_stubs_are_current(tmp_path):
    generate(tmp_path)
    fresh = list(tmp_path.rglob("*.py*"))
    assert len(fresh) == 4
    for path in fresh:
        committed = ROOT / "proto" / path.relative_to(tmp_path)
        assert path.read_text() == committed.read_text(), "run python -m gliomaseg.v1.generate"


def test_buf_finds_no_fault():
    lint = subprocess.run([require("buf"), "lint"], cwd=ROOT, capture_output=True, text=True)
    assert lint.returncode == 0, lint.stdout + lint.stderr


def words(enum):
    return {
        value.name.partition("_")[2].lower() for value in enum.DESCRIPTOR.values if value.number
    }


def test_the_api_and_the_contract_use_the_same_words():
    assert words(pb.Output) == set(Output)
    assert words(pb.Convention) <= set(CONVENTIONS)
    assert words(pb.Stage) == set(Stage)
    assert set(pb.Report.DESCRIPTOR.fields_by_name) <= set(Report.__annotations__)
    for kind in (Scores, Remark, SequenceSource, SeriesName):
        assert set(getattr(pb, kind.__name__).DESCRIPTOR.fields_by_name) == set(
            kind.__annotations__
        )
