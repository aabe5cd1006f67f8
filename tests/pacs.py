"""The gateway's peers, on loopback: a gateway process, a scriptable PACS, Orthanc and storescu."""

import json
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from io import BytesIO
from pathlib import Path

import psutil
import requests
from click.testing import CliRunner
from pydicom import dcmread
from pydicom.uid import ExplicitVRLittleEndian, MRImageStorage, generate_uid
from pynetdicom import AE, AllStoragePresentationContexts, evt

from gliomaseg.client.cli import main
from gliomaseg.server.gateway.database import Database
from gliomaseg.server.gateway.jobs import ENDED, JobQueue
from tests.gateway_stand_in import tiny_instance
from tests.programs import require
from tests.service import eventually

ROOT = Path(__file__).parents[1]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def dcmtk(program):
    """pynetdicom installs programs of the same names, which may come first on the path."""
    return Path(require("dcmdump")).with_name(program)


def storescu(port, *arguments, called="GLIOMASEG"):
    command = [dcmtk("storescu"), "-aec", called, "127.0.0.1", port, *arguments]
    return subprocess.run(list(map(str, command)), capture_output=True, text=True)


class GatewayProcess:
    """`gliomaseg gateway`. It can be started again on the same spool and port."""

    def __init__(self, folder, destination, *options, quiet=0.5, module="gliomaseg.client"):
        self.spool, self.log, self.port = folder / "spool", folder / "gateway.log", free_port()
        self.command = [
            *(sys.executable, "-m", module, "gateway", "--destination", destination),
            *("--spool", self.spool, "--port", self.port, "--quiet-period", quiet, *options),
        ]

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                list(map(str, self.command)), cwd=ROOT, stdout=subprocess.PIPE, stderr=log
            )
        with self.process.stdout as output:
            assert b"listens on" in output.readline(), self.log.read_text()
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def jobs(self, study_uid):
        with closing(Database(self.spool)) as database:
            return [job for job in JobQueue(database).all() if job.study_uid == study_uid]

    def until(self, study_uid, condition):
        """The study's jobs, once the latest one meets the condition."""

        def probe():
            assert self.process.poll() is None, self.log.read_text()
            jobs = self.jobs(study_uid)
            return jobs if jobs and condition(jobs[-1]) else None

        return eventually(probe, seconds=400)

    def ended(self, study_uid):
        return self.until(study_uid, lambda job: job.state in ENDED)


class ScriptedPacs:
    """A storage SCP that lists all it is sent. `answer` gives the status for a dataset."""

    def __init__(self, tls=None, without=()):
        self.port, self.received, self.answer = free_port(), [], lambda dataset: 0
        self.address = f"PACS@127.0.0.1:{self.port}"
        self._tls, self._entity = tls, AE("PACS")
        for context in AllStoragePresentationContexts:
            if context.abstract_syntax not in without:
                self._entity.add_supported_context(context.abstract_syntax)

    def __enter__(self):
        self._server = self._entity.start_server(
            ("127.0.0.1", self.port),
            block=False,
            ssl_context=self._tls,
            evt_handlers=[(evt.EVT_C_STORE, self._store)],
        )
        return self

    def __exit__(self, *error):
        self._entity.shutdown()

    def of(self, study_uid):
        return [dataset for dataset in self.received if dataset.StudyInstanceUID == study_uid]

    def _store(self, event):
        dataset = dcmread(BytesIO(event.encoded_dataset()))
        self.received.append(dataset)
        return self.answer(dataset)


class Orthanc:
    def __init__(self, http_port, dicom_port):
        self.url = f"http://127.0.0.1:{http_port}"
        self.web, self.address = f"{self.url}/dicom-web", f"ORTHANC@127.0.0.1:{dicom_port}"

    def call(self, method, path, **options):
        response = requests.request(method, self.url + path, timeout=300, **options)
        response.raise_for_status()
        return response

    def upload(self, paths):
        """Gives Orthanc's id of the study."""
        answers = [self.call("POST", "/instances", data=p.read_bytes()).json() for p in paths]
        return answers[0]["ParentStudy"]

    def add_gateway(self, port):
        self.call("PUT", "/modalities/gliomaseg", json=["GLIOMASEG", "127.0.0.1", port])

    def instances(self, study, modality):
        return [
            dcmread(BytesIO(self.call("GET", f"/instances/{instance}/file").content))
            for series in self.call("GET", f"/studies/{study}/series").json()
            if series["MainDicomTags"]["Modality"] == modality
            for instance in series["Instances"]
        ]

    def is_up(self):
        try:
            return self.call("GET", "/system").ok
        except requests.ConnectionError:
            return False


@contextmanager
def running_orthanc(folder, **settings):
    program, http_port, dicom_port = require("Orthanc"), free_port(), free_port()
    configuration = {
        "StorageDirectory": str(folder / "orthanc"),
        "Plugins": ["/usr/share/orthanc/plugins/libOrthancDicomWeb.so"],
        "HttpPort": http_port,
        "DicomPort": dicom_port,
        "RemoteAccessAllowed": False,
        # Orthanc 1.10 cannot bind to one address, so it is told to trust only `add_gateway`'s peer.
        "DicomAlwaysAllowStore": False,
        "DicomAlwaysAllowEcho": False,
        "DicomCheckModalityHost": True,
        "SyncStorageArea": False,
    }
    (folder / "orthanc.json").write_text(json.dumps(configuration | settings))
    log = folder / "orthanc.log"
    with subprocess.Popen([program, f"--logfile={log}", folder / "orthanc.json"]) as process:
        try:
            orthanc = Orthanc(http_port, dicom_port)
            eventually(lambda: process.poll() is not None or orthanc.is_up())
            assert process.poll() is None, log.read_text()
            yield orthanc
        finally:
            process.kill()


def stand_in(folder, destination, *options, **settings):
    return GatewayProcess(
        folder, destination, *options, module="tests.gateway_stand_in", **settings
    )


@contextmanager
def associated(gateway, sop_classes=(MRImageStorage,)):
    entity = AE("SCANNER")
    for sop_class in sop_classes:
        entity.add_requested_context(sop_class, ExplicitVRLittleEndian)
    association = entity.associate("127.0.0.1", gateway.port, ae_title="GLIOMASEG")
    assert association.is_established
    yield association
    association.release()


def send(gateway, *datasets):
    with associated(gateway, {dataset.SOPClassUID for dataset in datasets}) as association:
        return [association.send_c_store(dataset).Status for dataset in datasets]


def send_study(gateway, **attributes):
    study_uid = generate_uid()
    assert send(gateway, tiny_instance(study_uid, **attributes)) == [0]
    return study_uid


def jobs_command(gateway, *arguments):
    return CliRunner().invoke(main, ["jobs", "--spool", str(gateway.spool), *map(str, arguments)])


def hurry(gateway):
    """Skip the back-off that the queue has set."""
    with sqlite3.connect(gateway.spool / "jobs.sqlite", timeout=30) as database:
        database.execute("UPDATE jobs SET due = 0 WHERE state IN ('queued', 'sending')")
