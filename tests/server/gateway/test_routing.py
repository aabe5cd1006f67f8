"""Several destinations, notices, rules and monitoring, around a stand-in for the model."""

import json

import pytest
import requests
from prometheus_client.parser import text_string_to_metric_families

from gliomaseg.server.gateway.commands import _pattern
from gliomaseg.server.gateway.rules import Rules
from tests.gateway_stand_in import PATIENT_NAME, encoded, tiny_instance
from tests.pacs import ScriptedPacs, free_port, hurry, jobs_command, send, send_study, stand_in
from tests.service import eventually


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A PACS that takes everything, and an archive that takes only segmentations."""
    port = free_port()
    with ScriptedPacs() as pacs, ScriptedPacs() as archive:
        options = (
            "--destination",
            pacs.address,
            "--skip-description",
            "spine",
            "--metrics-port",
            port,
        )
        folder = tmp_path_factory.mktemp("gateway")
        with stand_in(folder, f"seg={archive.address}", *options, quiet=0.2) as gateway:
            yield gateway, pacs, archive, f"http://127.0.0.1:{port}"


def modalities(pacs, study_uid):
    return [result.Modality for result in pacs.of(study_uid)]


def metric(url, name, **labels):
    families = text_string_to_metric_families(requests.get(f"{url}/metrics", timeout=30).text)
    samples = (sample for family in families for sample in family.samples)
    return next(
        s.value for s in samples if (s.name, s.labels) == (f"gliomaseg_gateway_{name}", labels)
    )


@pytest.mark.slow
def test_a_full_destination_holds_up_no_other_and_doubles_nothing(site):
    gateway, pacs, archive, url = site
    archive.answer = lambda dataset: 0xA700
    study_uid = send_study(gateway, AccessionNumber="Acc-17")
    gateway.until(study_uid, lambda job: job.code == "unreachable")
    assert modalities(pacs, study_uid) == ["SEG", "SR"]
    assert metric(url, "destination_up", destination=archive.address) == 0
    assert metric(url, "jobs", state="sending") == 1
    assert requests.get(f"{url}/health", timeout=30).text == "serving\n"
    archive.answer = lambda dataset: 0
    gateway.until(study_uid, lambda job: hurry(gateway) or job.state == "delivered")
    assert modalities(pacs, study_uid) == ["SEG", "SR"]
    assert set(modalities(archive, study_uid)) == {"SEG"}
    gateway.ended(send_study(gateway, AccessionNumber="Acc-170"))
    found = json.loads(jobs_command(gateway, "--accession", "ACC-17", "--json").output)
    assert [job["study_uid"] for job in found] == [study_uid]
    assert "Acc-17" not in gateway.log.read_text()


@pytest.mark.slow
def test_a_refused_brain_study_gets_one_notice_and_other_studies_none(site):
    gateway, pacs, archive, _ = site
    others = [
        send_study(gateway, StudyDescription="refuse", BodyPartExamined=p) for p in ("", "KNEE")
    ]
    image = tiny_instance("1.2.3.77", StudyDescription="refuse", BodyPartExamined="HEAD")
    statuses = iter([0xA700])
    pacs.answer = lambda dataset: next(statuses, 0)
    send(gateway, image)
    eventually(lambda: len(pacs.of("1.2.3.77")) == 2)
    send(gateway, image)  # as a PACS does once the notice has changed the study
    gateway.until(
        "1.2.3.77", lambda job: job.state == "refused" and len(gateway.jobs("1.2.3.77")) == 2
    )
    last = send_study(gateway, StudyDescription="refuse", BodyPartExamined="BRAIN")
    eventually(lambda: pacs.of(last))
    turned_away, notice = pacs.of("1.2.3.77")
    assert turned_away.SOPInstanceUID == notice.SOPInstanceUID
    assert (notice.PatientName, notice.ImageComments) == (
        PATIENT_NAME,
        "The study is not a brain MRI.",
    )
    assert notice.pixel_array.any() and len(notice.PixelData) < 300_000
    assert not any(map(pacs.of, others)) and not archive.of("1.2.3.77")


@pytest.mark.slow
def test_a_study_that_a_rule_leaves_out_can_be_asked_for(site):
    gateway, pacs, _, url = site
    study_uid = send_study(gateway, StudyDescription="MR C-Spine")
    (job,) = gateway.ended(study_uid)
    assert (job.state, job.code, pacs.of(study_uid)) == ("skipped", "not_taken", [])
    assert metric(url, "jobs_ended_total", state="skipped", code="not_taken") == 1
    jobs_command(gateway, "--retry", job.id)
    gateway.until(study_uid, lambda job: job.state == "delivered")


@pytest.mark.parametrize(
    ("rules", "headers", "taken"),
    [
        (Rules(take_description=_pattern("brain|hirn")), [{"StudyDescription": "MR HIRN"}], True),
        (Rules(take_description=_pattern("brain")), [{"StudyDescription": "Knee"}], False),
        (Rules(skip_description=_pattern("spine")), [{"SeriesDescription": "spine"}], True),
        (Rules(body_parts=["BRAIN"]), [{"BodyPartExamined": p} for p in ("NECK", "BRAIN")], True),
        (Rules(body_parts=["BRAIN"]), [{"BodyPartExamined": "KNEE"}, {}], False),
        (Rules(body_parts=["BRAIN"], min_age=18), [{}], True),
        (Rules(min_age=18), [{"PatientAge": "018Y"}], True),
        (Rules(min_age=18), [{"PatientAge": "030M"}], False),
        (Rules(max_age=70), [{"PatientBirthDate": "19500601", "StudyDate": "20210101"}], True),
        (Rules(max_age=70), [{"PatientAge": "071Y"}], False),
    ],
)
def test_rules(tmp_path, rules, headers, taken):
    for index, header in enumerate(headers):
        (tmp_path / str(index)).write_bytes(encoded(tiny_instance("1.2", **header)))
    assert (rules.objection(sorted(tmp_path.iterdir())) is None) == taken
