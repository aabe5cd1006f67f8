import json
import signal
import subprocess
from contextlib import closing
from http.client import HTTPConnection
from unittest.mock import Mock
from urllib.parse import urlencode, urlsplit

import nibabel
import numpy as np
import pytest

from gliomaseg.client.viewer import Source, Workspace
from gliomaseg.contract import MriSequence, Unavailable
from gliomaseg.core.cases import find_cases
from gliomaseg.core.phantom import make_phantom
from tests.browser import running_viewer
from tests.dicom_fixtures import write_series, write_study
from tests.service import gliomaseg


def call(url, route, body=None, headers=None, **query):
    parts = urlsplit(url)
    with closing(HTTPConnection(parts.netloc)) as connection:
        path = f"{parts.path}{route}?{urlencode(query)}"
        connection.request("GET" if body is None else "POST", path, body, headers or {})
        response = connection.getresponse()
        return response.status, response.read()


def state(url):
    return json.loads(call(url, "state")[1])


def open_study(url, **order):
    now = state(url)
    order = {"source": (now["unopened"] or now["study"]["choices"])["source"]} | order
    return json.loads(call(url, "open", json.dumps(order))[1].splitlines()[-1])


def change(url, route, body, study):
    """As a tab that shows the latest revision."""
    return call(url, route, body, study=study, revision=state(url)["study"]["revision"])


def without_tumour(url, study):
    return bytes(len(call(url, "mask", study=study)[1]))


@pytest.fixture(scope="module")
def coarse():
    return make_phantom(spacing=2)


def test_only_the_page_with_the_token_is_answered(serve):
    url = serve()
    host = urlsplit(url).netloc
    assert host.startswith("127.0.0.1:")
    assert call(url, "state", headers={"Origin": f"http://{host}"})[0] == 200
    for route in ("", "state", "main.js", "mask"):
        assert call(f"http://{host}/", route)[0] == 403
        assert call(f"http://{host}/{'x' * 32}/", route)[0] == 403
        assert call(url, route, headers={"Host": "other.invalid"})[0] == 403
        for origin in ("http://other.invalid", "http://127.0.0.1:1", "null"):
            assert call(url, route, b"", headers={"Origin": origin})[0] == 403
    assert b"import" not in call(url, "../server.py")[1]


@pytest.mark.parametrize("name", ["../up", "/root", "a/../../up", "..\\up", "C:up", "a//b"])
def test_a_dropped_file_cannot_leave_its_folder(serve, tmp_path, name):
    status, answer = call(serve(), "file", b"x", batch="1", name=name)
    assert status == 400 and b"cannot be used as a file name" in answer
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_each_kind_of_fault_has_its_own_status(serve, monkeypatch):
    url = serve()
    assert call(url, "absent")[0] == 404
    assert call(url, "mask", study="earlier")[0] == 400
    for error, status in ((Unavailable("Down."), 503), (KeyError("private"), 500)):
        monkeypatch.setattr(Workspace, "describe", Mock(side_effect=error))
        answer = call(url, "state")
        assert answer[0] == status and b"private" not in answer[1]


def test_a_refused_dicom_study_still_offers_all_its_series(serve, coarse, tmp_path):
    write_series(coarse.images["t1c"], tmp_path / "in/a", number=1, SeriesDescription="series 9 (")
    write_series(coarse.images["t2"], tmp_path / "in/b", number=2, SeriesDescription="DWI")
    url = serve(Source(tmp_path / "in", "case"))
    refused = open_study(url)
    assert "neither a T2" in refused["error"]
    assert refused["unopened"]["options"] == [
        ["none", "None"],
        ["1", "series 1 (series 9 ()"],
        ["2", "series 2 (DWI)"],
    ]
    assert (
        open_study(url, chosen={"t2": "2"})["study"]["report"]["sequences"]["t2"]["series"] == "2"
    )


def test_an_oversized_file_is_refused_by_its_length(serve):
    length = {"Content-Length": str(5 << 30)}
    assert b"limit" in call(serve(), "file", b"", length, batch="1", name="big.zip")[1]


def test_edits_stay_with_their_study_and_saves_never_share_a_folder(serve, coarse, tmp_path):
    url = serve(Source(coarse.save(tmp_path / "in"), "case"))
    first = open_study(url)["study"]["id"]
    empty = without_tumour(url, first)
    assert b"does not fit" in change(url, "mask", empty[1:], first)[1]
    assert json.loads(change(url, "mask", empty, first)[1])["report"]["lesions"] == []
    assert "unsaved edits" in open_study(url)["error"]
    change(url, "save", b"", first)

    second = open_study(url)["study"]["id"]
    assert b"Another study" in change(url, "mask", empty, first)[1]
    change(url, "save", b"", second)
    assert sorted(path.name for path in (tmp_path / "out/case-2").iterdir()) == ["model"]
    assert [case.name for case in find_cases(tmp_path / "out")] == ["case"]


def test_an_old_tab_neither_overwrites_nor_saves_another_tabs_mask(serve, coarse, tmp_path):
    url = serve(Source(coarse.save(tmp_path / "in"), "case"))
    old = open_study(url)["study"]
    empty = without_tumour(url, old["id"])
    change(url, "mask", empty, old["id"])
    for route, body in (("mask", b"\2" + empty[1:]), ("save", b""), ("accept", b"")):
        status, answer = call(url, route, body, study=old["id"], revision=old["revision"])
        assert status == 400 and b"Another tab" in answer
    assert "unsaved edits" in open_study(url, discard=old["revision"])["error"]
    assert "Another study" in open_study(url, source="earlier")["error"]
    assert call(url, "mask", study=old["id"])[1] == empty


def test_edits_have_a_copy_until_they_are_saved_even_if_the_study_moves(serve, coarse, tmp_path):
    url = serve(Source(coarse.save(tmp_path / "in"), "case"))
    study = open_study(url)["study"]["id"]
    (tmp_path / "in").rename(tmp_path / "moved")
    change(url, "mask", without_tumour(url, study), study)
    (copy,) = (tmp_path / "out/unsaved").iterdir()
    assert not np.any(nibabel.load(copy).dataobj)
    assert change(url, "save", b"", study)[0] == 200
    assert not np.any(nibabel.load(tmp_path / "out/case/edited_seg.nii.gz").dataobj)
    assert not copy.exists()


@pytest.mark.slow
def test_a_corrected_dicom_study_is_one_case_to_train_on_and_reopens(serve, coarse, tmp_path):
    images = {s: coarse.images[s] for s in (MriSequence.T1C, MriSequence.FLAIR)}
    url = serve(Source(write_study(images, tmp_path / "in"), "case"))
    study = open_study(url)["study"]["id"]
    edited = np.frombuffer(call(url, "mask", study=study)[1], np.uint8).copy()
    edited[np.flatnonzero(edited)[:200]] = 0
    change(url, "mask", edited.tobytes(), study)
    change(url, "save", b"", study)
    (case,) = find_cases(tmp_path / "out")
    assert list((tmp_path / "out/case/edited/dicom").iterdir())

    url = serve(Source(tmp_path / "out" / case.name, "case"))
    reopened = open_study(url)["study"]
    assert reopened["report"]["edited"] and not reopened["unsaved"]
    assert call(url, "mask", study=reopened["id"])[1] == edited.tobytes()
    change(url, "mask", without_tumour(url, reopened["id"]), reopened["id"])
    assert change(url, "save", b"", reopened["id"])[0] == 200
    (case,) = find_cases(tmp_path / "out")
    assert not np.any(nibabel.load(case.labelled_job().reference.path).dataobj)


@pytest.mark.slow
def test_the_command_asks_before_losing_edits_and_leaves_nothing(coarse, tmp_path, monkeypatch):
    study = coarse.save(tmp_path / "in")
    (tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    reference = study / "synthetic_truth.nii.gz"

    def heed_interrupts():
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # background jobs inherit SIG_IGN

    with running_viewer(
        *(study, "--reference", reference, "-o", tmp_path / "out"),
        stderr=subprocess.PIPE,
        preexec_fn=heed_interrupts,
    ) as (url, process):
        opened = open_study(url)["study"]
        assert opened["report"]["scores"]["whole_tumour"]["dice"] > 0
        (scratch,) = (tmp_path / "temporary").glob("gliomaseg-view-*")
        assert scratch.stat().st_mode & 0o077 == 0
        change(url, "mask", without_tumour(url, opened["id"]), opened["id"])
        process.send_signal(signal.SIGINT)
        assert any("unsaved edits" in line for line in process.stderr)
        change(url, "mask", b"\2" + without_tumour(url, opened["id"])[1:], opened["id"])
        process.send_signal(signal.SIGINT)
        assert any("unsaved edits" in line for line in process.stderr)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 0
        copy = process.stderr.read().split()[-1]
    assert not scratch.exists()
    assert np.count_nonzero(nibabel.load(copy).dataobj) == 1


def test_results_are_never_saved_inside_the_study(tmp_path):
    assert "outside STUDY" in gliomaseg("view", tmp_path, "-o", tmp_path / "out").stderr
