"""The comparison with earlier studies, which the gateway finds in a real Orthanc."""

import io

import pytest
from pydicom import dcmread
from pypdf import PdfReader

from gliomaseg.client import Client
from gliomaseg.contract import MriSequence
from gliomaseg.core.phantom import make_phantom
from gliomaseg.server.gateway.archives import DicomArchive, DicomWebArchive
from gliomaseg.server.gateway.destinations import DicomNode, DicomWebServer
from gliomaseg.server.gateway.priors import comparison
from tests.dicom_fixtures import uid, write_study
from tests.pacs import GatewayProcess, free_port, running_orthanc, storescu
from tests.small_model import small_model

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Two patients of one name. The second has one study, and an ID that matches the first's."""
    root, studies = tmp_path_factory.mktemp("site"), {}
    for name, patient, day, radius in (
        ("prior", "P-1", "20300101", 18),
        ("now", "P-1", "20300601", 25),
        ("namesake", "P-?", "20300301", 25),
    ):
        images = make_phantom(spacing=3, tumour_radius=radius).images
        some = {sequence: images[sequence] for sequence in (MriSequence.T1C, MriSequence.FLAIR)}
        write_study(some, root / name, study_uid=uid(name), PatientID=patient, StudyDate=day)
        studies[name] = sorted((root / name).glob("*/*"))
    with running_orthanc(root) as orthanc:
        orthanc.add_gateway(free_port())
        yield orthanc, studies, {name: orthanc.upload(files) for name, files in studies.items()}


@pytest.fixture(scope="module")
def compare(site, tmp_path_factory):
    def run(archive, name):
        files = site[1][name]
        result = client.segment(files[0].parents[1])
        found = comparison(archive, client, files, result, tmp_path_factory.mktemp("s"), print)
        return [dcmread(io.BytesIO(content)) for content in found]

    with Client.local(small_model()) as client:
        yield run


def text_of(document):
    return PdfReader(io.BytesIO(document.EncapsulatedDocument)).pages[0].extract_text()


def test_the_gateway_sends_a_timeline_from_c_find_and_c_get(site, tmp_path):
    orthanc, studies, ids = site
    options = "--priors", orthanc.address, "--send", "pdf", "--model", small_model()
    with GatewayProcess(tmp_path, orthanc.address, *options) as gateway:
        assert storescu(gateway.port, *studies["now"]).returncode == 0
        assert gateway.ended(uid("now"))[-1].state == "delivered"
    _, timeline = sorted(orthanc.instances(ids["now"], "DOC"), key=lambda one: one.SeriesNumber)
    text = text_of(timeline)
    assert "visit 2: progression" in text and "P-1" in text and "2030-03-01" not in text


def test_dicomweb_gives_the_same(site, compare):
    (timeline,) = compare(DicomWebArchive(DicomWebServer(site[0].web, None, None)), "now")
    assert "visit 2: progression" in text_of(timeline) and "2030-01-01" in text_of(timeline)


def test_a_namesake_has_no_prior(site, compare):
    assert compare(DicomWebArchive(DicomWebServer(site[0].web, None, None)), "namesake") == []
    assert (
        compare(DicomArchive(DicomNode.parse(site[0].address, "GLIOMASEG", None)), "namesake") == []
    )


def test_an_archive_that_is_down_costs_only_the_comparison(compare):
    (notice,) = compare(DicomArchive(DicomNode("PACS", "127.0.0.1", free_port(), "US")), "now")
    assert notice.SeriesDescription == "gliomaseg: no comparison (unreachable)"
