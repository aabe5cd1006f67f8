"""The examples of docs/api.md, run as a reader would run them."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from gliomaseg.client import Client
from tests.programs import require
from tests.small_model import small_service
from tests.wire import contents

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def service():
    with small_service() as service:
        yield service


@pytest.mark.parametrize(
    ("language", "script", "programs"),
    [("bash", "segment.sh", ("bash", "grpcurl", "jq")), ("js", "segment.cjs", ("node",))],
)
def test_an_example_segments_a_study(service, phantom_folder, tmp_path, language, script, programs):
    paths = [Path(require(program)) for program in programs]
    if language == "js" and not (ROOT / "node_modules/@grpc/grpc-js").is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("run npm ci")
    (example,) = re.findall(f"```{language}\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.S)
    (tmp_path / script).write_text(example)
    shutil.copy(ROOT / "proto/gliomaseg/v1/segmentation.proto", tmp_path)
    search = os.pathsep.join([*(str(path.parent) for path in paths), os.environ["PATH"]])

    def run(study):
        return subprocess.run(
            [paths[0], script, service.address, study, "out"],
            cwd=tmp_path,
            env={"PATH": search, "NODE_PATH": str(ROOT / "node_modules")},
            capture_output=True,
            text=True,
        )

    (tmp_path / "bad").mkdir()
    (tmp_path / "bad/t2.nii").write_text("no image")
    failed = run("bad")
    assert failed.returncode and "t2.nii is not a NIfTI image" in failed.stderr
    assert not (tmp_path / "out").exists()

    done = run(phantom_folder)
    assert done.returncode == 0, done.stderr
    with Client(service.address) as client:
        expected = client.segment(phantom_folder, outputs=["overlay"])
    assert json.loads(done.stdout)["volumes_ml"] == expected.report["volumes_ml"]
    assert contents(tmp_path / "out") | {"report.json": 0} == expected.files | {"report.json": 0}
