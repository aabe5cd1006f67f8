"""The real gateway and model between real peers: Orthanc, DCMTK, and kill -9."""

import json
import subprocess
import tarfile
from collections import Counter

import psutil
import pytest
import yaml
from pydicom import dcmread

from gliomaseg.core.phantom import make_phantom
from gliomaseg.server.service.credentials import write_credentials
from tests.dicom_fixtures import STUDY_UID, write_study
from tests.pacs import (
    ROOT,
    GatewayProcess,
    ScriptedPacs,
    dcmtk,
    free_port,
    is_gone,
    running_orthanc,
    storescu,
)
from tests.service import eventually, gliomaseg
from tests.small_model import small_model, small_service

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def small_study(tmp_path_factory):
    folder = write_study(make_phantom(spacing=2).images, tmp_path_factory.mktemp("study"))
    return sorted(folder.glob("*/*"))


@pytest.fixture(scope="module")
def remind(shared_data, tmp_path_factory):
    """All of it: the collection's own SEG is routed along with the images, as it would be."""
    folder = tmp_path_factory.mktemp("remind")
    with tarfile.open(shared_data / "ReMIND-022.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return sorted(folder.glob("*/*/*"))


def ours(orthanc, study, modality):
    return [d for d in orthanc.instances(study, modality) if d.Manufacturer == "gliomaseg"]


def check_results(orthanc, study):
    [seg], [sr] = ours(orthanc, study, "SEG"), ours(orthanc, study, "SR")
    assert len(orthanc.call("GET", "/studies").json()) == 1
    assert seg.SOPInstanceUID in {e.value for e in sr.iterall() if e.VR == "UI"}
    assert seg.pixel_array.any()


def test_orthanc_routes_a_real_study_and_holds_the_results(remind, tmp_path):
    """By the routing rule of compose.yaml, which sends the results back to the gateway too."""
    rule = yaml.safe_load((ROOT / "compose.yaml").read_text())["configs"]["orthanc-route"]
    (tmp_path / "route.lua").write_text(rule["content"])
    with (
        running_orthanc(tmp_path, LuaScripts=[str(tmp_path / "route.lua")], StableAge=2) as orthanc,
        GatewayProcess(tmp_path, orthanc.address, quiet=2) as gateway,
    ):
        orthanc.add_gateway(gateway.port)
        study = orthanc.upload(remind)
        tags = orthanc.call("GET", f"/studies/{study}").json()
        study_uid = tags["MainDicomTags"]["StudyInstanceUID"]
        jobs = gateway.ended(study_uid)
        assert jobs[-1].state == "delivered", jobs[-1].reason
        check_results(orthanc, study)

        def results_were_routed_back():
            return any(
                job["State"] == "Success" and job["Content"]["InstancesCount"] > len(remind)
                for job in orthanc.call("GET", "/jobs?expand").json()
            )

        eventually(results_were_routed_back)
        assert gateway.jobs(study_uid) == jobs
    patient = tags["PatientMainDicomTags"]
    assert not any(patient[key] in gateway.log.read_text() for key in ("PatientID", "PatientName"))


def test_results_go_to_orthanc_by_dicomweb(small_study, tmp_path):
    flags = ("--send", "seg,sr,rtstruct", "--model", small_model())
    with (
        running_orthanc(tmp_path) as orthanc,
        GatewayProcess(tmp_path, orthanc.web, *flags, quiet=2) as gateway,
    ):
        orthanc.add_gateway(gateway.port)
        study = orthanc.upload(small_study)
        orthanc.call("POST", "/modalities/gliomaseg/store", json=[study])
        tags = orthanc.call("GET", f"/studies/{study}").json()["MainDicomTags"]
        job = gateway.ended(tags["StudyInstanceUID"])[-1]
        assert job.state == "delivered", job.reason
        check_results(orthanc, study)
        assert len(ours(orthanc, study, "RTSTRUCT")) == 1


def test_a_study_waits_for_a_service_that_is_down(small_study, tmp_path):
    """With TLS and a token, as in compose.yaml."""
    write_credentials(tmp_path, [])
    certificate, key, token = (tmp_path / name for name in ("server.crt", "server.key", "token"))
    port = free_port()
    access = ("--server", f"127.0.0.1:{port}", "--ca", certificate, "--token-file", token)
    with (
        ScriptedPacs() as pacs,
        GatewayProcess(tmp_path, pacs.address, *access, quiet=2) as gateway,
    ):
        assert storescu(gateway.port, *small_study).returncode == 0
        [job] = gateway.until(STUDY_UID, lambda job: "cannot be reached" in job.reason)
        assert job.strikes == 0
        flags = ("--port", port, "--tls-cert", certificate, "--tls-key", key, "--tokens", token)
        with small_service(*flags):
            assert gateway.ended(STUDY_UID)[-1].state == "delivered"
    assert [result.Modality for result in pacs.received[:2]] == ["SEG", "SR"]


def test_segment_pulls_a_study_from_orthanc(small_study, tmp_path):
    with running_orthanc(tmp_path) as orthanc:
        study = orthanc.upload(small_study)
        flags = ("--dicomweb", orthanc.web, "--model", small_model())
        outcome = gliomaseg("segment", STUDY_UID, *flags, "-o", tmp_path / "out")
        assert outcome.returncode == 0, outcome.stderr
        assert len(json.loads((tmp_path / "out/report.json").read_text())["sequences"]) == 4
        orthanc.upload(sorted((tmp_path / "out/dicom").iterdir()))
        check_results(orthanc, study)


def test_kills_while_receiving_segmenting_and_sending_lose_and_double_nothing(
    small_study, tmp_path
):
    with (
        ScriptedPacs() as pacs,
        GatewayProcess(tmp_path, pacs.address, "--model", small_model(), quiet=2) as gateway,
    ):
        command = [dcmtk("storescu"), "-v", "-aec", "GLIOMASEG", "127.0.0.1", str(gateway.port)]
        acknowledged = 0
        with subprocess.Popen([*command, *small_study], stderr=subprocess.PIPE) as sender:
            for line in sender.stderr:
                if b"Received Store Response (Success)" in line:
                    acknowledged += 1
                    if acknowledged == 100:
                        gateway.kill()
        assert 100 <= acknowledged < len(small_study)
        # What was acknowledged is never sent again.
        assert storescu(gateway.start().port, *small_study[acknowledged:]).returncode == 0

        gateway.until(STUDY_UID, lambda job: job.state == "segmenting")
        children = psutil.Process(gateway.process.pid).children()
        gateway.kill()
        assert gateway.jobs(STUDY_UID)[-1].state == "segmenting"
        eventually(lambda: all(map(is_gone, children)))

        def kill_before_the_second_answer(dataset):
            if len(pacs.received) == 2:
                gateway.kill()
            return 0

        pacs.answer = kill_before_the_second_answer
        gateway.start().process.wait()
        assert gateway.jobs(STUDY_UID)[-1].state == "sending"

        [job] = gateway.start().ended(STUDY_UID)
        assert job.state == "delivered"

    seg, sr, sr_again, pdf, *key_images = pacs.received
    assert (seg.Modality, sr.Modality, pdf.Modality) == ("SEG", "SR", "DOC")
    assert sr_again == sr  # its answer was lost, so it comes again under the same UID
    assert set(Counter(image.SOPInstanceUID for image in key_images).values()) == {1}
    assert {image.SOPClassUID.name for image in key_images} == {"Secondary Capture Image Storage"}
    kept = {dcmread(path).SOPInstanceUID for path in gateway.spool.glob("studies/*/*.dcm")}
    assert {dcmread(path).SOPInstanceUID for path in small_study} <= kept
