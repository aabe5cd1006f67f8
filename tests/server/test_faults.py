"""A full queue, cancels, crashes, lost replicas and the end of the service."""

import gzip
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor

import nibabel
import numpy as np
import psutil
import pytest
from grpc import StatusCode

from gliomaseg.client import Client, GliomasegError, Unavailable
from gliomaseg.core.model.folder import WEIGHTS
from tests.service import eventually, gliomaseg, running_service
from tests.small_model import small_model, small_service
from tests.wire import contents, header, messages, outcome, stalled, stock_stub

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def shared_service():
    with small_service("--queue=1", "--memory-mb=2000", "--metrics-port=0") as service:
        yield service


@pytest.fixture
def service(shared_service):
    yield shared_service
    eventually(lambda: not shared_service.metric("calls_in_flight"))
    assert not shared_service.spooled()
    eventually(lambda: shared_service.metric("workers_ready") == 1)


@pytest.fixture
def stub(service):
    with stock_stub(service.address) as stub:
        yield stub


@pytest.fixture(scope="module")
def sent(phantom_folder):
    return messages(contents(phantom_folder))


def ended(service, status):
    return service.metric("calls_total", method="Segment", outcome=status)


def test_past_the_queue_callers_are_refused_at_once_and_ours_retries(
    service, stub, sent, phantom_folder
):
    with Client(service.address) as client, ThreadPoolExecutor() as threads:
        with service.paused():
            admitted = [stub.Segment(iter(sent)) for _ in range(2)]
            eventually(lambda: service.metric("queue_length") == 1)
            with stalled(stub, []) as refused:
                assert outcome(refused) is StatusCode.RESOURCE_EXHAUSTED
            assert gliomaseg("health", "--server", service.address).returncode == 0
            with Client(service.address, retry_for=0) as hasty, pytest.raises(Unavailable):
                hasty.segment(phantom_folder)
            before = ended(service, "RESOURCE_EXHAUSTED")
            patient = threads.submit(client.segment, phantom_folder)
            eventually(lambda: ended(service, "RESOURCE_EXHAUSTED") >= before + 2)
        assert [outcome(call) for call in admitted] == [StatusCode.OK] * 2
        assert patient.result().report["tumour_found"]


def test_uploads_are_admitted_by_their_listed_size(service, stub, sent):
    large = [header({"t1.nii": 300 << 20})]
    with stalled(stub, large):
        eventually(lambda: service.metric("upload_bytes") == 300 << 20)
        with stalled(stub, large) as second:
            assert outcome(second) is StatusCode.RESOURCE_EXHAUSTED
        assert outcome(stub.Segment(iter(sent))) is StatusCode.OK
    with stalled(stub, [header({"t1.nii": 400 << 20})]) as never_fits:
        assert outcome(never_fits) is StatusCode.INVALID_ARGUMENT


def test_a_cancel_stops_the_work_at_its_next_stage_and_keeps_the_worker(service, phantom_folder):
    def stop(stage):
        if stage == "reading":
            raise KeyboardInterrupt

    workers, before = service.workers(), ended(service, "CANCELLED")
    with Client(service.address) as client, pytest.raises(KeyboardInterrupt):
        client.segment(phantom_folder, on_progress=stop)
    eventually(lambda: ended(service, "CANCELLED") > before)
    assert "writing" not in service.events("call")[-1]["stages"]
    assert service.workers() == workers


def test_a_deadline_ends_a_stuck_worker_and_a_cancel_leaves_the_queue(service, stub, sent):
    with service.paused() as (stuck,):
        late = stub.Segment(iter(sent), timeout=2)
        eventually(lambda: service.metric("workers_busy"))
        queued = stub.Segment(iter(sent))
        eventually(lambda: service.metric("queue_length"))
        queued.cancel()
        eventually(lambda: not service.metric("queue_length"))
        assert outcome(late) is StatusCode.DEADLINE_EXCEEDED
        eventually(lambda: not stuck.is_running())
    eventually(lambda: ended(service, "DEADLINE_EXCEEDED"))


def test_closing_the_client_ends_its_calls(service, phantom_folder):
    with service.paused(), ThreadPoolExecutor() as threads:
        with Client(service.address) as client:
            call = threads.submit(client.segment, phantom_folder)
            eventually(lambda: service.metric("workers_busy"))
        with pytest.raises(GliomasegError, match="closed"):
            call.result()


def test_a_crash_fails_that_call_alone(service, stub, sent):
    with service.paused() as (worker,):
        doomed = stub.Segment(iter(sent))
        eventually(lambda: service.metric("workers_busy"))
        waiting = stub.Segment(iter(sent))
        eventually(lambda: service.metric("queue_length"))
        worker.send_signal(signal.SIGSEGV)
    assert outcome(doomed) is StatusCode.ABORTED
    assert outcome(waiting) is StatusCode.OK


def test_a_study_too_large_for_the_memory_fails_alone(service, phantom_folder, tmp_path):
    header = nibabel.Nifti1Image(np.zeros((2, 2, 2)), np.eye(4)).header
    header.set_data_shape((500, 500, 500))
    header.set_data_offset(352)
    zeros = gzip.compress(bytes(500 * 500 * 8 * 10))
    for name in ("t1", "t1c", "t2", "flair"):  # a gigabyte each
        content = gzip.compress(header.binaryblock + bytes(4)) + zeros * 50
        (tmp_path / f"{name}.nii.gz").write_bytes(content)
    with Client(service.address) as client:
        with pytest.raises(GliomasegError, match="needs more memory"):
            client.segment(tmp_path)
        assert client.segment(phantom_folder).report["tumour_found"]


def test_sigterm_turns_health_off_and_finishes_the_calls_in_flight(sent):
    with small_service("--metrics-port=0") as service, stock_stub(service.address) as stub:
        with service.paused() as workers:
            calls = [stub.Segment(iter(sent)) for _ in range(2)]
            eventually(lambda: service.metric("queue_length"))
            for process in (service.process, *workers):  # systemd signals them all
                process.terminate()
            eventually(lambda: service.events("stopping"))
            assert "is not serving" in gliomaseg("health", "--server", service.address).stderr
            assert outcome(stub.Segment(iter(sent))) is StatusCode.UNAVAILABLE
        assert [outcome(call) for call in calls] == [StatusCode.OK] * 2
        assert service.process.wait(30) == 0
        assert not list(service.temporary.iterdir())
        assert not any(worker.is_running() for worker in workers)


def test_a_replica_killed_mid_run_costs_no_study_and_leaves_none(service, phantom_folder):
    with (
        small_service("--metrics-port=0") as doomed,
        Client(f"{doomed.address},{service.address}") as client,
        ThreadPoolExecutor(4) as threads,
    ):
        eventually(lambda: client.model() and doomed.events("call"))
        with doomed.paused() as workers:
            calls = [threads.submit(client.segment, phantom_folder) for _ in range(4)]
            eventually(lambda: doomed.metric("workers_busy"))
            doomed.process.kill()
        assert all(call.result().report["tumour_found"] for call in calls)
        eventually(lambda: not list(doomed.temporary.iterdir()))
        psutil.wait_procs(workers, timeout=1)


def test_a_hung_worker_is_ended_and_a_lost_model_stops_the_service(sent, tmp_path):
    model = shutil.copytree(small_model(), tmp_path / "model")
    with running_service("--work-seconds=0.2", "--model", model) as service:
        (model / WEIGHTS).write_bytes(b"damaged")
        with service.paused(), stock_stub(service.address) as stub:
            assert outcome(stub.Segment(iter(sent))) is StatusCode.ABORTED
        assert service.process.wait(60) == 1
    (line,) = gliomaseg("serve", "--port=0", "--model", model).stderr.splitlines()
    assert f"{WEIGHTS} is damaged" in line
