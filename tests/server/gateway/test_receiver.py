"""The receiver alone, for what needs a look inside."""

import socket
import threading

import pytest
from pydicom.uid import MRImageStorage, SegmentationStorage, generate_uid
from pynetdicom import _config

from gliomaseg.contract import MANUFACTURER
from gliomaseg.core import in_threads
from gliomaseg.server.gateway import receiver
from gliomaseg.server.gateway.destinations import Declined, DicomNode, Unreachable
from gliomaseg.server.gateway.spool import open_spool
from tests.gateway_stand_in import tiny_instance
from tests.pacs import ScriptedPacs
from tests.service import eventually


@pytest.fixture
def spool(tmp_path):
    with open_spool(tmp_path) as spool:
        yield spool


@pytest.fixture
def port(spool, monkeypatch):
    for setting in ("UNRESTRICTED_STORAGE_SERVICE", "LOG_HANDLER_LEVEL"):
        monkeypatch.setattr(_config, setting, getattr(_config, setting))  # put back afterwards
    with receiver.Receiver(spool, "GLIOMASEG", quiet=10).listening("127.0.0.1", 0) as port:
        yield port


def send(port, *datasets, called="GLIOMASEG"):
    with DicomNode(called, "127.0.0.1", port, "SCANNER").open(datasets) as store:
        for dataset in datasets:
            store(dataset)


def test_our_own_results_start_no_job(spool, port):
    send(port, tiny_instance("1.2", SegmentationStorage, Manufacturer=MANUFACTURER))
    send(port, tiny_instance("1.3", SegmentationStorage, Manufacturer="Another"))
    assert [job.study_uid for job in spool.jobs.all()] == ["1.3"]


def test_callers_that_send_the_same_studies_at_once_make_one_job_each(spool, port):
    studies = [generate_uid() for _ in range(3)]
    images = [tiny_instance(study_uid) for _ in range(5) for study_uid in studies]
    in_threads(lambda start: send(port, *images[start:]), range(4))
    assert sorted(job.study_uid for job in spool.jobs.all()) == sorted(studies)
    assert [len(spool.instances(study_uid)[0]) for study_uid in studies] == [5, 5, 5]


def test_probes_of_the_port_use_up_no_associations(port):
    threads = threading.active_count()
    for _ in range(receiver.MAX_ASSOCIATIONS + 1):
        with socket.create_connection(("127.0.0.1", port)) as probe:
            probe.shutdown(socket.SHUT_WR)
            probe.recv(1)
    eventually(lambda: threading.active_count() <= threads, seconds=20)
    send(port, tiny_instance("1.2"))


def test_the_size_limit_is_for_one_instance_not_an_association(spool, port, monkeypatch):
    monkeypatch.setattr(receiver, "MAX_INSTANCE_BYTES", 3 << 20)
    send(port, *(tiny_instance("1.2", PixelData=bytes(2 << 20)) for _ in range(2)))
    with pytest.raises(Declined, match="broke off"):
        send(port, tiny_instance("1.2", PixelData=bytes(6 << 20)))
    assert len(spool.instances("1.2")[0]) == 2


def test_the_sender_tells_a_rejected_association_from_a_rejected_class(port):
    with pytest.raises(Unreachable, match="check both AE titles"):
        send(port, tiny_instance("1.2"), called="OTHER")
    _config.UNRESTRICTED_STORAGE_SERVICE = False
    with ScriptedPacs(without=[MRImageStorage]) as pacs:  # noqa: SIM117
        with pytest.raises(Declined, match="does not accept MR Image Storage"):
            send(pacs.port, tiny_instance("1.2"))
