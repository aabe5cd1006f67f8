"""The gateway as a process, over real sockets, with a stand-in for the model."""

import json
import resource
import socket
import ssl
import stat
import struct
import subprocess
import sys
import threading

import psutil
import pytest
from click.testing import CliRunner
from pydicom import config, dcmread
from pydicom.uid import (
    JPEG2000,
    CTImageStorage,
    DeflatedExplicitVRLittleEndian,
    ExplicitVRLittleEndian,
    GrayscaleSoftcopyPresentationStateStorage,
    MRImageStorage,
    SegmentationStorage,
    generate_uid,
)
from pynetdicom import AE

from gliomaseg.client.cli import main
from tests.gateway_stand_in import PATIENT_ID, PATIENT_NAME, encoded, tiny_instance
from tests.pacs import (
    ScriptedPacs,
    associated,
    dcmtk,
    free_port,
    hurry,
    is_gone,
    jobs_command,
    send,
    send_study,
    stand_in,
    storescu,
)
from tests.programs import require
from tests.service import eventually

pytestmark = pytest.mark.slow


def hurried_to_its_end(gateway, study_uid):
    return gateway.until(study_uid, lambda job: hurry(gateway) or job.state == "failed")[-1]


def results(pacs, study_uid):
    """Without the notices of failures, which come in their own time."""
    return [dataset for dataset in pacs.of(study_uid) if dataset.Modality in ("SEG", "SR")]


def states(jobs):
    return [job.state for job in jobs]


@pytest.fixture(scope="module")
def shared_pacs():
    with ScriptedPacs() as pacs:
        yield pacs


@pytest.fixture
def pacs(shared_pacs):
    yield shared_pacs
    shared_pacs.answer = lambda dataset: 0


@pytest.fixture(scope="module")
def gateway(shared_pacs, tmp_path_factory):
    with stand_in(tmp_path_factory.mktemp("gateway"), shared_pacs.address, quiet=0.3) as gateway:
        yield gateway
    assert not {PATIENT_ID, PATIENT_NAME} & set(gateway.log.read_text().split())


def test_dcmtk_gets_an_echo_on_loopback_only(gateway):
    command = [dcmtk("echoscu"), "-aec", "GLIOMASEG", "127.0.0.1", str(gateway.port)]
    assert subprocess.run(command).returncode == 0
    sockets = psutil.Process(gateway.process.pid).net_connections()
    assert [s.laddr.ip for s in sockets if s.status == "LISTEN"] == ["127.0.0.1"]


@pytest.mark.parametrize("proposal", ["-xe", "-xi", "-xb", "-xd"])
def test_storescu_sends_in_any_plain_syntax(gateway, pacs, tmp_path, proposal):
    image = tiny_instance(generate_uid())
    if proposal == "-xd":
        image.file_meta.TransferSyntaxUID = DeflatedExplicitVRLittleEndian
    (tmp_path / "image").write_bytes(encoded(image))
    assert storescu(gateway.port, proposal, "+C", "-R", tmp_path / "image").returncode == 0
    assert states(gateway.ended(image.StudyInstanceUID)) == ["delivered"]
    assert [result.Modality for result in results(pacs, image.StudyInstanceUID)] == ["SEG", "SR"]


def test_what_is_meant_for_another_node_is_rejected(gateway, tmp_path):
    (tmp_path / "image").write_bytes(encoded(tiny_instance(generate_uid())))
    outcome = storescu(gateway.port, tmp_path / "image", called="ARCHIVE")
    assert "Called AE Title Not Recognized" in outcome.stderr


def test_only_a_late_series_that_changes_the_result_is_sent_on(gateway, pacs):
    study_uid = generate_uid()
    first = tiny_instance(study_uid)
    send(gateway, first)
    gateway.ended(study_uid)
    others = (GrayscaleSoftcopyPresentationStateStorage, "1.3.12.2.1107.5.9.1")
    assert send(gateway, first, *(tiny_instance(study_uid, kind) for kind in others)) == [0, 0, 0]
    assert states(gateway.jobs(study_uid)) == ["delivered"]
    send(gateway, tiny_instance(study_uid, SeriesDescription="unused"))
    gateway.ended(study_uid)
    send(gateway, tiny_instance(study_uid))
    assert states(gateway.ended(study_uid)) == ["delivered", "skipped", "delivered"]
    assert [result.ImagesInAcquisition for result in results(pacs, study_uid)] == [1, 1, 2, 2]


def test_the_result_of_part_of_a_study_is_dropped_if_the_rest_comes(gateway, pacs, tmp_path):
    held = {"StudyDescription": "await", "ImageComments": str(tmp_path / "go")}
    study_uid = send_study(gateway, **held)
    gateway.until(study_uid, lambda job: job.state == "segmenting")
    send(gateway, tiny_instance(study_uid, **held))
    (tmp_path / "go").touch()
    assert states(gateway.ended(study_uid)) == ["skipped", "delivered"]
    assert [result.ImagesInAcquisition for result in results(pacs, study_uid)] == [2, 2]


def test_a_study_ends_on_an_open_association_but_not_after_an_abort(gateway, pacs):
    idle, broken = generate_uid(), generate_uid()
    with associated(gateway) as association:
        association.send_c_store(tiny_instance(idle))
        assert states(gateway.ended(idle)) == ["delivered"]
        association.send_c_store(tiny_instance(broken))
        association.abort()
    [job] = gateway.ended(broken)
    assert (job.state, job.code) == ("failed", "broken_off")
    assert job.changed - job.created >= 6 * 0.3
    assert send(gateway, tiny_instance(broken, sop_class=CTImageStorage)) == [0]
    assert states(gateway.jobs(broken)) == ["failed"] and not results(pacs, broken)
    jobs_command(gateway, "--retry", job.id)
    assert states(gateway.ended(broken)) == ["delivered"]


@pytest.mark.parametrize("in_time", [True, False])
def test_a_sender_that_comes_back_mends_its_broken_transfer(gateway, pacs, in_time):
    study_uid, series = generate_uid(), {"SeriesInstanceUID": generate_uid()}
    with associated(gateway) as association:
        association.send_c_store(tiny_instance(study_uid, **series))
        association.abort()
    gateway.until(study_uid, lambda job: job.reason if in_time else job.state == "failed")
    send(gateway, tiny_instance(study_uid, **series))
    assert gateway.ended(study_uid)[-1].state == "delivered"
    assert {result.ImagesInAcquisition for result in results(pacs, study_uid)} == {2}


@pytest.mark.parametrize("in_time", [True, False])
def test_other_series_do_not_mend_a_broken_one(gateway, pacs, in_time):
    study_uid = generate_uid()
    with associated(gateway) as association:
        association.send_c_store(tiny_instance(study_uid))
        association.abort()
    gateway.until(study_uid, lambda job: job.reason if in_time else job.state == "failed")
    assert send(gateway, tiny_instance(study_uid), tiny_instance(study_uid)) == [0, 0]
    job = gateway.ended(study_uid)[-1]
    assert (job.state, job.code) == ("failed", "broken_off") and not results(pacs, study_uid)


@pytest.mark.parametrize("restart", [False, True])
def test_a_refusal_that_cannot_be_recorded_still_stops_its_study(pacs, tmp_path, restart):
    study_uid = generate_uid()
    with stand_in(tmp_path, pacs.address, quiet=1) as gateway:
        assert send(gateway, tiny_instance(study_uid)) == [0]
        # As on a full disk, no file can grow: neither an image nor the database's log.
        limit = resource.prlimit(gateway.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(gateway.process.pid, resource.RLIMIT_FSIZE, (1, limit[1]))
        assert send(gateway, tiny_instance(study_uid)) == [0xA700]
        if restart:
            gateway.kill()
            gateway.start()
        else:
            resource.prlimit(gateway.process.pid, resource.RLIMIT_FSIZE, limit)
        assert states(gateway.ended(study_uid)) == ["failed"] and not results(pacs, study_uid)


def test_a_line_that_stalls_inside_an_image_is_no_quiet_period(gateway, pacs):
    study_uid = generate_uid()
    with associated(gateway) as association:
        association.send_c_store(tiny_instance(study_uid))
        line = association.dul.socket.socket
        # A P-DATA-TF PDU with one fragment, not the last, of a message in context 1.
        line.sendall(struct.pack(">BxIIBBxx", 4, 8, 4, 1, 1))
        assert states(gateway.ended(send_study(gateway))) == ["delivered"]
        assert states(gateway.jobs(study_uid)) == ["receiving"]
        line.shutdown(socket.SHUT_RDWR)
    assert states(gateway.ended(study_uid)) == ["failed"] and not results(pacs, study_uid)


def test_a_transfer_that_the_gateways_death_broke_off_is_not_segmented(pacs, tmp_path):
    study_uid = generate_uid()
    with stand_in(tmp_path, pacs.address, quiet=1) as gateway:
        with associated(gateway) as association:
            association.send_c_store(tiny_instance(study_uid))
            gateway.kill()
        assert states(gateway.start().ended(study_uid)) == ["failed"]
        assert not results(pacs, study_uid)


def test_studies_that_are_no_brain_mri_end_with_a_reason(gateway, pacs):
    ct = send_study(gateway, sop_class=CTImageStorage)
    knee = send_study(gateway, StudyDescription="refuse")
    gateway.ended(ct), gateway.ended(knee)
    rows = json.loads(jobs_command(gateway, "--json", "--state", "refused").output)
    assert {row["study_uid"]: (row["code"], row["reason"]) for row in rows} == {
        ct: ("no_mr_images", "The study holds no MR images."),
        knee: ("not_brain_mri", "The study is not a brain MRI."),
    }
    [line] = [line for line in jobs_command(gateway).output.splitlines() if knee in line]
    assert line.split()[1] == "refused" and line.endswith("not a brain MRI.")
    assert "brain" not in gateway.log.read_text()
    assert not results(pacs, ct) and not results(pacs, knee)


@pytest.mark.parametrize(
    ("fault", "code", "reason"),
    [("crash", "aborted", "crashed"), ("raise", "internal", "ValueError in")],
)
def test_a_study_that_breaks_the_segmenter_fails_alone(gateway, fault, code, reason):
    bad = send_study(gateway, StudyDescription=fault)
    gateway.until(bad, lambda job: job.reason)
    assert states(gateway.ended(send_study(gateway))) == ["delivered"]
    job = hurried_to_its_end(gateway, bad)
    assert job.code == code and reason in job.reason
    for text in (gateway.log.read_text(), jobs_command(gateway).output):
        assert PATIENT_NAME not in text and PATIENT_ID not in text


def test_a_full_pacs_is_tried_without_end_and_a_duplicate_is_no_failure(gateway, pacs):
    pacs.answer = lambda dataset: 0xA700
    study_uid = send_study(gateway)
    [job] = gateway.until(study_uid, lambda job: hurry(gateway) or job.attempts > 4)
    assert job.state == "sending" and "out of resources" in job.reason
    pacs.answer = lambda dataset: 0x0111
    hurry(gateway)
    assert states(gateway.ended(study_uid)) == ["delivered"]


def test_a_lossless_syntax_that_is_decoded_is_taken_wherever_it_is_offered(gateway):
    private, entity = "1.3.46.670589.33.1.4.1", AE("SCANNER")
    entity.add_requested_context(MRImageStorage, [private, JPEG2000, ExplicitVRLittleEndian])
    entity.add_requested_context(MRImageStorage, [private, JPEG2000])
    association = entity.associate("127.0.0.1", gateway.port, ae_title="GLIOMASEG")
    taken = [context.transfer_syntax for context in association.accepted_contexts]
    association.release()
    assert taken == [[ExplicitVRLittleEndian], [JPEG2000]]


@pytest.mark.parametrize("aborts", [False, True])
def test_a_result_that_is_refused_for_good_does_not_hold_up_the_others(gateway, pacs, aborts):
    def answer(dataset):
        if dataset.Modality == "SEG" and aborts:
            threading.current_thread().abort()  # each association is its own thread
        return 0xA770 if dataset.Modality == "SEG" else 0

    pacs.answer = answer
    job = hurried_to_its_end(gateway, study_uid := send_study(gateway))
    assert ("broke off" if aborts else "A770") in job.reason
    assert [result.Modality for result in results(pacs, study_uid)].count("SR") == 1


def test_a_declined_result_fails_its_job_until_it_is_retried(gateway, pacs):
    pacs.answer = lambda dataset: 0xA900 if dataset.Modality == "SEG" else 0
    study_uid = send_study(gateway)
    job = hurried_to_its_end(gateway, study_uid)
    assert "Segmentation Storage with A900" in job.reason
    assert [result.Modality for result in results(pacs, study_uid)] == ["SEG", "SR", "SEG", "SEG"]
    pacs.answer = lambda dataset: 0
    assert jobs_command(gateway, "--retry", job.id).output == f"Job {job.id} is sending.\n"
    assert states(gateway.ended(study_uid)) == ["delivered"]
    assert [result.Modality for result in results(pacs, study_uid)[4:]] == ["SEG"]
    assert len({result.SOPInstanceUID for result in results(pacs, study_uid)}) == 2


@pytest.mark.parametrize("keyword", ["StudyInstanceUID", "SOPInstanceUID"])
def test_a_uid_that_is_a_path_is_turned_down(gateway, keyword):
    before = set(gateway.spool.parent.rglob("*.dcm"))
    with config.disable_value_validation():
        image = tiny_instance(generate_uid(), **{keyword: "../../escaped"})
        assert send(gateway, image) == [0xC000]
    assert set(gateway.spool.parent.rglob("*.dcm")) == before


def test_a_failed_write_is_out_of_resources_and_its_study_is_not_taken_as_whole(gateway, pacs):
    study_uid = generate_uid()
    small, large = tiny_instance(study_uid), tiny_instance(study_uid, PixelData=bytes(9 << 20))
    limit = resource.prlimit(gateway.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(gateway.process.pid, resource.RLIMIT_FSIZE, (8 << 20, limit[1]))
    try:
        assert send(gateway, large, small) == [0xA700, 0]
    finally:
        resource.prlimit(gateway.process.pid, resource.RLIMIT_FSIZE, limit)
    assert gateway.ended(study_uid)[-1].reason.startswith("1 of its images found no room")
    assert not any(path.is_file() for path in (gateway.spool / "scratch").rglob("*"))
    assert send(gateway, large) == [0]
    assert states(gateway.ended(study_uid))[-1] == "delivered"
    assert [result.ImagesInAcquisition for result in results(pacs, study_uid)] == [2, 2]


def test_the_spool_is_private_and_has_one_gateway(gateway, pacs):
    gateway.ended(send_study(gateway))
    paths = [gateway.spool, *gateway.spool.rglob("*")]
    assert {stat.S_IMODE(path.stat().st_mode) for path in paths} == {0o700, 0o600}
    second = subprocess.run(
        [sys.executable, "-m", "gliomaseg.client", *map(str, gateway.command[3:])],
        capture_output=True,
        text=True,
    )
    assert second.returncode == 1 and "Another gateway is using" in second.stderr


def test_a_pacs_that_is_down_gets_its_results_later_and_the_spool_is_cleared(tmp_path):
    pacs = ScriptedPacs(without=[SegmentationStorage])
    with stand_in(tmp_path, pacs.address, "--keep-hours", 0, "--send", "sr") as gateway:
        studies = [send_study(gateway) for _ in range(2)]
        for study_uid in studies:
            [job] = gateway.until(study_uid, lambda job: "does not answer" in job.reason)
            assert job.state == "sending" and job.due - job.changed > 1.9
        with pacs:
            hurry(gateway)
            eventually(lambda: not list(gateway.spool.rglob("*.dcm")))
        assert [result.Modality for result in pacs.received] == ["SR", "SR"]
        assert "has been cleared" in jobs_command(gateway, "--retry", job.id).output


def test_stopping_costs_a_study_nothing_and_a_hang_ends_at_the_time_limit(tmp_path, pacs):
    with stand_in(tmp_path, pacs.address) as gateway:
        study_uid = send_study(
            gateway, StudyDescription="await", ImageComments=str(tmp_path / "no")
        )
        gateway.until(study_uid, lambda job: job.state == "segmenting")
        children = psutil.Process(gateway.process.pid).children()
        gateway.process.terminate()
        assert gateway.process.wait() == 0
        [job] = gateway.jobs(study_uid)
        assert (job.state, job.strikes) == ("queued", 0)
        eventually(lambda: all(is_gone(child) for child in children))

        hurry(gateway)
        gateway.command += ["--time-limit", 0.5]
        gateway.start().until(study_uid, lambda job: "the limit of 0.5 s" in job.reason)
        assert states(gateway.ended(send_study(gateway))) == ["delivered"]


def test_tls_both_ways_with_allowed_callers(tmp_path):
    def certificate(name):
        cert, key = tmp_path / f"{name}.pem", tmp_path / f"{name}.key"
        subprocess.run(
            [
                *(require("openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes"),
                *("-subj", f"/CN={name}", "-addext", "subjectAltName=IP:127.0.0.1"),
                *("-out", cert, "-keyout", key),
            ],
            check=True,
            capture_output=True,
        )
        return cert, key

    (our_cert, our_key), (their_cert, their_key) = certificate("gateway"), certificate("pacs")
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH, cafile=our_cert)
    context.load_cert_chain(their_cert, their_key)
    context.verify_mode = ssl.CERT_REQUIRED
    image = tiny_instance(generate_uid())
    path = tmp_path / "image"
    path.write_bytes(encoded(image))
    options = (
        *("--dicom-cert", our_cert, "--dicom-key", our_key, "--dicom-client-ca", their_cert),
        *("--destination-ca", their_cert, "--allow", "PACS@localhost", "--allow", "MR@127.0.0.2"),
    )
    trusted = ("+tls", their_key, their_cert, "+cf", our_cert)
    with (
        ScriptedPacs(tls=context) as pacs,
        stand_in(tmp_path, pacs.address, *options) as gateway,
        socket.create_connection(("127.0.0.1", gateway.port)),  # silent, and must hold up nobody
    ):
        assert storescu(gateway.port, "-aet", "PACS", path).returncode != 0
        assert storescu(gateway.port, "-aet", "PACS", "+tla", "+cf", our_cert, path).returncode != 0
        for stranger in ("OTHER", "MR"):
            outcome = storescu(gateway.port, "-aet", stranger, *trusted, path)
            assert "Calling AE Title Not Recognized" in outcome.stderr
        assert not gateway.jobs(image.StudyInstanceUID)
        assert storescu(gateway.port, "-aet", "PACS", *trusted, path).returncode == 0
        assert states(gateway.ended(image.StudyInstanceUID)) == ["delivered"]
    [kept] = [p for p in gateway.spool.rglob("*.dcm") if "-" not in p.name]
    assert dcmread(kept) == image


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--host", "0.0.0.0"], "name each caller with --allow"),
        (["--destination", "127.0.0.1:104"], "neither AET@HOST:PORT nor"),
        (["--destination", "ftp://127.0.0.1/dicom-web"], "A DICOMweb URL looks like"),
        (["--destination", "A_VERY_LONG_AE_TITLE@127.0.0.1:104"], "is not an AE title"),
        (["--destination", "http://127.0.0.1/", "--destination-tls"], "needs an https:// URL"),
        (["--destination", "A@127.0.0.1:1", "--destination", "sr=A@127.0.0.1:1"], "twice"),
        (["--skip-description", "("], "no regular expression"),
        (["--send", "seg", "--priors", "A@127.0.0.1:1"], "no destination takes pdf"),
        (["--allow", "PACS@127.0.0.1:104"], "a caller has no port"),
        (["--send", "seg,movie"], "--send takes some of"),
        (["--dicom-cert", __file__], "not PEM certificates"),
    ],
)
def test_bad_settings_get_one_sentence(tmp_path, options, message):
    if "--destination" not in options:
        options = [*options, "--destination", f"PACS@127.0.0.1:{free_port()}"]
    arguments = ["gateway", "--spool", str(tmp_path), *options]
    outcome = CliRunner().invoke(main, arguments)
    assert outcome.exit_code in (1, 2) and message in outcome.output
