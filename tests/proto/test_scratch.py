import os
import shutil
import signal
import subprocess
import zipfile

import pytest

from gliomaseg.contract.scratch import scratch_folder
from tests.service import GLIOMASEG, eventually, gliomaseg


def test_a_new_folder_clears_a_dead_ones_but_not_a_live_ones(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    (tmp_path / "gliomaseg-results").mkdir()
    with scratch_folder("serve") as live:
        shutil.copytree(live, f"{live}-dead")
        with scratch_folder("serve") as new:
            assert set(tmp_path.iterdir()) == {live, new, tmp_path / "gliomaseg-results"}


@pytest.mark.slow
@pytest.mark.parametrize("end", [signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_a_zips_files_do_not_outlast_a_signal(phantom_folder, tmp_path, end):
    with zipfile.ZipFile(tmp_path / "study.zip", "w") as archive:
        for path in phantom_folder.iterdir():
            archive.write(path, path.name)
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    environment = {"TMPDIR": str(temporary)}
    with subprocess.Popen(
        [*GLIOMASEG, "segment", tmp_path / "study.zip", "-o", tmp_path / "out"],
        env=os.environ | environment,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),  # nohup ignores it
    ) as process:
        eventually(lambda: list(temporary.glob("gliomaseg-zip-*/*/*")))
        process.send_signal(end)
    if end == signal.SIGKILL:
        assert list(temporary.glob("gliomaseg-*"))
        gliomaseg("compare", "absent", "absent", env=environment)
    assert not list(temporary.glob("gliomaseg-*"))
