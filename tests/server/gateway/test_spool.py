import errno
import sqlite3
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gliomaseg.contract import InvalidInput
from gliomaseg.server.gateway.jobs import State, back_off
from gliomaseg.server.gateway.open_series import Sending
from gliomaseg.server.gateway.spool import RECORD_SECONDS, Arrival, open_spool
from gliomaseg.server.gateway.steps import MAX_INTERRUPTIONS, segment_next


@pytest.fixture
def spool(tmp_path):
    with open_spool(tmp_path) as spool:
        yield spool


def add(spool, study_uid, uid="1", content=b"image"):
    sending = Sending()
    spool.add_instance(Arrival(study_uid, "series", uid, "SCANNER", sending), content, wait=0)
    spool.jobs.open_series.note_release(sending)
    return spool.jobs.latest(study_uid)


UIDS = st.sampled_from(["1", "1.0", "..", "../../x", "/", ""])


@given(st.lists(st.tuples(UIDS, UIDS, st.binary(max_size=2)), max_size=8))
def test_the_last_bytes_of_each_instance_are_there_after_a_restart(tmp_path_factory, arrivals):
    folder = tmp_path_factory.mktemp("spool")
    with open_spool(folder) as spool:
        for arrival in arrivals:
            add(spool, *arrival)
    expected = {(study_uid, uid): content for study_uid, uid, content in arrivals}
    with open_spool(folder) as spool:
        spool.clear(keep_seconds=0)
        kept = [
            path.read_bytes()
            for study_uid in sorted(job.study_uid for job in spool.jobs.all())
            for path in spool.instances(study_uid)[0]
        ]
    assert kept == [expected[key] for key in sorted(expected)]
    assert len(list(folder.glob("studies/*/*.dcm"))) == len(expected)


def test_a_file_that_a_kill_left_unlisted_is_news_when_it_comes_again(spool):
    spool.jobs.advance(add(spool, "1"), State.DELIVERED)
    add(spool, "1", "2")
    spool.database.execute("DELETE FROM instances WHERE uid = '2'")
    spool.database.execute("DELETE FROM jobs WHERE id = 2")
    assert add(spool, "1", "2").state == State.RECEIVING


def test_images_never_take_the_reserve(tmp_path):
    with open_spool(tmp_path, reserve_bytes=1 << 60) as spool, pytest.raises(OSError) as caught:
        add(spool, "1")
    assert caught.value.errno == errno.ENOSPC


def test_clearing_goes_by_state_and_age(spool, tmp_path, monkeypatch):
    for state in State:
        spool.jobs.advance(add(spool, state), state)
    spool.jobs.advance(add(spool, "late"), State.DELIVERED)
    add(spool, "late", "2")
    start = time.time()

    def kept_after(seconds):
        monkeypatch.setattr(time, "time", lambda: start + seconds)
        spool.clear(keep_seconds=100)
        kept = {job.study_uid for job in spool.jobs.all() if not job.cleared}
        assert len(list(tmp_path.glob("studies/*"))) == len(kept)
        return kept

    waiting = {"receiving", "queued", "segmenting", "sending", "late"}
    assert kept_after(1) == {*State, "late"}
    assert kept_after(101) == waiting | {"failed"}
    assert kept_after(RECORD_SECONDS + 1) == waiting
    assert {job.study_uid for job in spool.jobs.all()} == waiting


def test_a_study_that_takes_the_gateway_with_it_lets_others_pass_and_then_fails(spool):
    def fatal():
        raise SystemExit

    add(spool, "1")
    for _ in range(MAX_INTERRUPTIONS):
        with pytest.raises(SystemExit):
            segment_next(spool, fatal, [], None)
        job = spool.jobs.latest("1")
        assert job.due - job.changed > 1.9
        spool.database.execute("UPDATE jobs SET due = 0")
    segment_next(spool, fatal, [], None)
    assert spool.jobs.latest("1").state == State.FAILED
    assert spool.jobs.retry(1) == State.QUEUED


def test_back_off_doubles_up_to_five_minutes():
    assert [back_off(n) for n in (1, 2, 3, 8, 9, 10_000)] == [2, 4, 8, 256, 300, 300]


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "studies").mkdir()
    with pytest.raises(InvalidInput, match="holds other files"), open_spool(tmp_path):
        pass
    assert [path.name for path in tmp_path.iterdir()] == ["studies"]


def test_a_later_format_is_refused(tmp_path):
    sqlite3.connect(tmp_path / "jobs.sqlite").execute("PRAGMA user_version = 99")
    with pytest.raises(InvalidInput, match="has format 99"), open_spool(tmp_path):
        pass
