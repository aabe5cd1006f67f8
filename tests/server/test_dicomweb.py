"""WADO-RS and STOW-RS against Orthanc, and against a small server for answers it never gives."""

import json
import ssl
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import requests
from pydicom import dcmread
from pydicom.uid import ImplicitVRLittleEndian, RLELossless, generate_uid

from gliomaseg.client import GliomasegError, InvalidInput, Unavailable
from gliomaseg.server.gateway import dicomweb
from gliomaseg.server.gateway.destinations import Declined, DicomWebServer, Unreachable
from gliomaseg.server.gateway.dicomweb import open_client, pull_study
from gliomaseg.server.service.credentials import write_credentials
from tests.dicom_fixtures import STUDY_UID, numbered_image, save, series_datasets
from tests.gateway_stand_in import PATIENT_NAME, encoded, tiny_instance
from tests.pacs import free_port, running_orthanc


@pytest.fixture(scope="module")
def orthanc(tmp_path_factory):
    with running_orthanc(tmp_path_factory.mktemp("pacs")) as orthanc:
        yield orthanc


@contextmanager
def answering(status, body=b"", tls=None, **headers):
    """Gives the URL, and a list of each request's headers."""
    seen = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            seen.append(self.headers)
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            self.send_response(status)
            for name, value in ({"Content_Length": len(body)} | headers).items():
                self.send_header(name.replace("_", "-"), value)
            self.end_headers()
            self.wfile.write(body)

        do_POST = do_GET

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}/web", seen
        finally:
            server.shutdown()


def store(url, dataset, ca=None):
    with DicomWebServer(url, None, ca).open([dataset]) as send:
        send(dataset)


def test_a_pulled_study_is_what_the_pacs_holds(orthanc, tmp_path):
    datasets = series_datasets(numbered_image())
    datasets[0].compress(RLELossless)
    datasets[1].file_meta.TransferSyntaxUID = ImplicitVRLittleEndian
    paths = save(datasets, tmp_path / "sent")
    orthanc.upload(paths)
    pulled = pull_study(orthanc.web + "/", STUDY_UID, tmp_path / "pulled").iterdir()

    def by_uid(files):
        return {dataset.SOPInstanceUID: dataset for dataset in map(dcmread, files)}

    assert by_uid(pulled) == by_uid(paths)


def test_storing_twice_makes_one_copy(orthanc):
    dataset = tiny_instance(generate_uid(), PixelData=bytes(3 << 20))  # goes in chunks
    store(orthanc.web, dataset)
    store(orthanc.web, dataset)
    assert len(open_client(orthanc.web).search_for_instances(dataset.StudyInstanceUID)) == 1


def test_pulling_names_what_is_wrong(orthanc, tmp_path):
    with pytest.raises(InvalidInput, match=r"has no study 1\.2\.3"):
        pull_study(orthanc.web, "1.2.3", tmp_path)
    with pytest.raises(InvalidInput, match="is not a Study Instance UID"):
        pull_study(orthanc.web, "../patients", tmp_path)
    with pytest.raises(Unavailable, match="does not answer"):
        pull_study(f"http://127.0.0.1:{free_port()}", "1.2.3", tmp_path)


def test_a_password_in_the_url_is_used_and_never_shown(tmp_path):
    with answering(401) as (url, seen), pytest.raises(GliomasegError) as caught:
        pull_study(url.replace("//", "//me:s%40cret@"), "1.2.3", tmp_path)
    assert str(caught.value) == f"{url} answered with HTTP status 401; check the token or password."
    assert seen[0]["Authorization"] == "Basic bWU6c0BjcmV0"
    assert seen[0]["Host"] == url.split("/")[2]


def test_a_token_goes_to_no_other_place_and_not_in_the_clear(tmp_path):
    with answering(302, Location="/other") as (url, seen):  # noqa: SIM117
        with pytest.raises(GliomasegError, match="redirects"):
            pull_study(url, "1.2.3", tmp_path, token="secret")
    assert [headers["Authorization"] for headers in seen] == ["Bearer secret"]
    with pytest.raises(InvalidInput, match="use https"):
        open_client("http://pacs.invalid/dicom-web", token="secret")  # this makes no request


PART = b"--b\r\nContent-Type: application/dicom\r\n\r\n%s\r\n" % encoded(tiny_instance("1.2.3"))
MULTIPART = {"Content_Type": 'multipart/related; type="application/dicom"; boundary=b'}


@pytest.mark.parametrize(
    ("study_uid", "body", "headers", "message"),
    [
        ("1.2.3", PART * 2, MULTIPART | {"Content_Length": 9000}, "broke off"),
        ("1.2.3", PART * 2, MULTIPART, "broke off"),
        ("1.2.3", PART * 20 + b"--b--\r\n", MULTIPART, "over the limit"),
        ("1.2.4", PART + b"--b--\r\n", MULTIPART, "sent another study"),
        ("1.2.3", b"<html>", {"Content_Type": "text/html"}, "did not answer with DICOM"),
    ],
    ids=["cut", "unclosed", "large", "other", "page"],
)
def test_a_bad_answer_leaves_no_files(tmp_path, monkeypatch, study_uid, body, headers, message):
    monkeypatch.setattr(dicomweb, "MAX_STUDY_BYTES", 5000)
    with answering(200, body, **headers) as (url, _), pytest.raises(GliomasegError, match=message):
        pull_study(url, study_uid, tmp_path)
    assert not list(tmp_path.iterdir())


def test_part_of_a_study_is_not_taken_for_all_of_it(tmp_path):
    with answering(206, PART + b"--b--\r\n", **MULTIPART) as (url, _):  # noqa: SIM117
        with pytest.raises(GliomasegError, match="only part of the study"):
            pull_study(url, "1.2.3", tmp_path)
    assert not list(tmp_path.iterdir())


def failure(reason):
    item = {"00081197": {"vr": "US", "Value": [reason]}}
    return json.dumps({"00081198": {"vr": "SQ", "Value": [item]}}).encode()


@pytest.mark.parametrize(
    ("status", "body", "error"),
    [
        (200, b"", Unreachable),
        (202, failure(0x0122), Declined),
        (409, failure(0xA700), Unreachable),
        (415, PATIENT_NAME.encode(), Declined),
        (503, PATIENT_NAME.encode(), Unreachable),
    ],
)
def test_only_a_confirmed_instance_counts_as_stored(status, body, error):
    with answering(status, body, Content_Type="application/dicom+json; charset=utf-8") as (url, _):
        with pytest.raises(error) as caught:
            store(url, tiny_instance("1.2.3"))
        assert PATIENT_NAME not in str(caught.value)


def test_a_renewed_token_is_used_and_a_duplicate_counts_as_stored(tmp_path):
    (file := tmp_path / "token").write_text("first")
    with answering(409, failure(45070)) as (url, seen):
        destination = DicomWebServer(url, file, None)
        file.write_text("second\n")
        with destination.open([]) as send:
            send(tiny_instance("1.2.3"))
    assert [headers["Authorization"] for headers in seen] == ["Bearer second"]


def test_only_the_given_authority_is_trusted(tmp_path, monkeypatch):
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", requests.certs.where())
    write_credentials(tmp_path, [])
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(tmp_path / "server.crt", tmp_path / "server.key")
    with answering(503, tls=tls) as (url, _):
        with pytest.raises(Unreachable, match="no TLS certificate that is trusted"):
            store(url, tiny_instance("1.2.3"))
        with pytest.raises(Unreachable, match="status 503"):
            store(url, tiny_instance("1.2.3"), ca=tmp_path / "server.crt")


def test_a_web_proxy_is_not_given_studies(orthanc, monkeypatch):
    with answering(502) as (proxy, seen):
        monkeypatch.setenv("http_proxy", proxy)
        monkeypatch.setenv("no_proxy", "")
        store(orthanc.web, tiny_instance(generate_uid()))
    assert not seen


def test_a_duplicate_counts_as_stored():
    with answering(409, failure(0x0111), Content_Type="application/dicom+json") as (url, seen):
        store(url, tiny_instance("1.2.3"))
    assert len(seen) == 1
