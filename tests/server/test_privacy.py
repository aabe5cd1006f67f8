import shutil

import pytest
from grpc import StatusCode

from gliomaseg.client import Client, InvalidInput
from gliomaseg.contract.errors import as_known
from gliomaseg.v1.statuses import to_status
from tests.small_model import small_service

PATIENT = "Roe_Jane_4711"


@pytest.mark.slow
def test_logs_and_metrics_name_no_patient_and_nothing_is_kept(phantom_folder, tmp_path):
    for path in phantom_folder.iterdir():
        shutil.copy(path, tmp_path / path.name.replace("synthetic", PATIENT))
    with small_service("--metrics-port=0") as service, Client(service.address) as client:
        report = client.segment(tmp_path).report
        assert not service.spooled()
        # ITK prints what it cannot parse.
        (tmp_path / f"{PATIENT}_t2.nii.gz").unlink()
        (tmp_path / f"{PATIENT}_t2.mha").write_text(f"NDims = {PATIENT}\nElementDataFile = LOCAL\n")
        with pytest.raises(InvalidInput, match=PATIENT):
            client.segment(tmp_path)
        assert not service.spooled()

        assert "Roe" not in service.log_file.read_text() + service.metrics()
        good, bad = service.events("call")
        assert (good["outcome"], bad["outcome"]) == ("OK", "INVALID_ARGUMENT")
        assert (good["caller"], good["model"]) == ("anonymous", client.model()["id"])
        assert good["request_id"] != bad["request_id"]
        assert service.metric("calls_total", method="Segment", outcome="INVALID_ARGUMENT") == 1
        assert service.metric("stage_seconds_count", stage="segmenting") == 1
        for stage, seconds in report["timings"].items():
            assert good["stages"][stage] == round(seconds, 3)


def test_a_fault_of_our_own_is_traced_without_its_text():
    try:
        raise KeyError(PATIENT)
    except KeyError as error:
        fault = as_known(error)
    assert to_status(fault)[0] is StatusCode.INTERNAL and fault.trace[-1] == "KeyError"
    assert PATIENT not in repr([to_status(fault), fault.trace])
