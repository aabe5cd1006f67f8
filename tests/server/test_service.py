"""The service as its callers see it: through the command line, our client and a stock one."""

import gzip
import json
import shutil
import socket
import subprocess
import sys
import zipfile

import grpc
import nibabel
import numpy as np
import pytest
import SimpleITK as sitk

from gliomaseg.client import Client, GliomasegError, InvalidInput
from gliomaseg.contract import MriSequence, Region
from gliomaseg.contract.errors import WrongSequence
from gliomaseg.core.phantom import make_phantom
from gliomaseg.v1 import segmentation_pb2 as pb
from tests.cohorts import rows, small_phantom
from tests.dicom_fixtures import uid, write_series, write_study
from tests.service import gliomaseg, running_service
from tests.small_model import small_model, small_service
from tests.wire import contents, messages, stock_stub

pytestmark = pytest.mark.slow

MASKS = {"segmentation.nii.gz", *(f"{region}.nii.gz" for region in Region)}
# Whole tumour, core and enhancing tumour; each is some way below the shipped model's Dice.
DICE_FLOORS = {
    "BraTS2021_00003": (0.87, 0.86, 0.82),
    "BraTS-SSA-00080-000": (0.89, 0.89, 0.87),
}


@pytest.fixture(scope="module")
def shipped_service():
    with running_service() as service:
        yield service


@pytest.fixture(scope="module")
def service():
    with small_service() as service:
        yield service
        assert not service.spooled()


@pytest.fixture(scope="module")
def client(service):
    with Client(service.address) as client:
        yield client


@pytest.fixture
def study(phantom_folder, tmp_path):
    return shutil.copytree(phantom_folder, tmp_path / "study")


@pytest.mark.parametrize("case", DICE_FLOORS)
def test_a_real_case_through_the_command_line(shipped_service, shared_data, tmp_path, case):
    folder = shared_data / "original" / case
    (reference,), (t1c,) = folder.glob("*seg.nii.gz"), folder.glob("*t1c*")
    flags = ("--server", shipped_service.address, "--reference", reference, "--json")
    run = gliomaseg("segment", folder, "-o", tmp_path, *flags)
    assert run.returncode == 0, run.stderr
    report = json.loads(run.stdout)
    assert report == json.loads((tmp_path / "report.json").read_text())
    assert set(contents(tmp_path)) == MASKS | {"report.json", "overlay.png", "brain-2mm.nii.gz"}

    truth = np.asarray(nibabel.load(reference).dataobj)
    expected = (truth > 0, (truth > 0) & (truth != 2), truth > 2)
    for region, true, floor in zip(Region, expected, DICE_FLOORS[case], strict=True):
        image = nibabel.load(tmp_path / f"{region}.nii.gz")
        assert np.array_equal(image.affine, nibabel.load(t1c).affine)
        found = np.asarray(image.dataobj) > 0
        dice = 2 * (found & true).sum() / (found.sum() + true.sum())
        assert dice >= floor
        assert report["scores"][region]["dice"] == pytest.approx(dice, abs=1e-3)


def test_remote_and_local_work_agree(client, phantom, phantom_folder):
    truth, stages = phantom_folder / "synthetic_truth.nii.gz", []
    remote = client.segment(phantom_folder, reference=truth, on_progress=stages.append)
    assert [stage for stage in stages if stage in ("uploading", "segmenting")] == [
        "uploading",
        "segmenting",
    ]
    labels, affine = remote.array("segmentation")
    assert labels.dtype == np.uint8 and labels.any()
    assert np.allclose(affine, phantom.truth.grid.affine)
    with pytest.raises(GliomasegError, match="no image overlay"):
        remote.array("overlay")
    with Client.local(small_model()) as local:
        here = local.segment(phantom_folder, reference=truth)
        assert here.report | {"timings": 0} == remote.report | {"timings": 0}
        assert all(here.files[name] == remote.files[name] for name in MASKS)
        assert local.model() == client.model()
        assert local.score(truth, truth) == client.score(truth, truth)
        midline = remote.report["midline"]
        assert local.measure(truth, midline) == client.measure(truth, midline)
    assert client.measure(truth, midline)["lesions"][0]["side"] == "right"


def test_a_stock_client_gets_a_typed_report_and_files_over_its_message_limit(service, study):
    sent = messages(contents(study), reference="synthetic_truth.nii.gz", outputs=[pb.OUTPUT_IMAGES])
    with stock_stub(service.address) as stub:
        call = stub.Segment(iter(sent))
        answers = list(call)
        model = stub.GetModel(pb.GetModelRequest())
    (result,) = (answer.result for answer in answers if answer.HasField("result"))
    files = {
        file.name: b"".join(a.chunk.data for a in answers if a.chunk.name == file.name)
        for file in result.files
    }
    assert sum(map(len, files.values())) == sum(file.size for file in result.files) > 4 << 20
    report = json.loads(files["report.json"])
    assert result.report.volumes_ml == report["volumes_ml"]
    assert result.report.scores["tumour_core"].dice == report["scores"]["tumour_core"]["dice"]
    assert result.report.sequences["t1c"].source == "synthetic_t1c.nii.gz"
    assert result.report.model.hash == model.hash
    assert list(model.regions) == list(Region)
    request_id = dict(call.trailing_metadata())["x-request-id"]
    assert request_id in [line["request_id"] for line in service.events("call")]


def test_each_way_to_give_a_study_gives_the_same_mask(client, phantom, study, tmp_path):
    expected = client.segment(study).array()[0]
    with zipfile.ZipFile(tmp_path / "study.zip", "w") as archive:
        for path in study.iterdir():
            archive.write(path, path.name)
    named = {}
    for sequence in MriSequence:
        (tmp_path / sequence).mkdir()
        named[str(sequence)] = tmp_path / sequence / "image.mhd"
        sitk.WriteImage(sitk.ReadImage(study / f"synthetic_{sequence}.nii.gz"), named[sequence])
    order = ("flair", "t1", "t1c", "t2")
    (tmp_path / "imagesTr").mkdir()
    stacked = np.stack([phantom.images[name].array for name in order], axis=-1)
    nibabel.Nifti1Image(stacked, phantom.truth.grid.affine).to_filename(tmp_path / "imagesTr/a.nii")
    (tmp_path / "dataset.json").write_text(json.dumps({"modality": dict(enumerate(order))}))
    for result in (
        client.segment(tmp_path / "study.zip"),
        client.segment(**named),
        client.segment(tmp_path / "imagesTr/a.nii"),
    ):
        assert np.array_equal(result.array()[0], expected)


def test_a_later_run_without_a_t1c_leaves_no_enhancing_mask(service, client, study):
    client.segment(study, outputs=["images"]).save(study)
    (study / "synthetic_t1c.nii.gz").unlink()
    run = gliomaseg("segment", study, "-o", study, "--server", service.address)
    assert run.returncode == 0, run.stderr
    assert "not assessed" in run.stdout and "Warning: The study has no T1c" in run.stdout
    assert not (study / "enhancing_tumour.nii.gz").exists() and not (study / "images").exists()
    assert (study / "synthetic_truth.nii.gz").exists()


def test_a_dicom_study_with_a_chosen_series(service, phantom, tmp_path):
    study = write_study(phantom.images, tmp_path / "study")
    write_series(phantom.images["t1c"], study / "again", number=12, SeriesDescription="repeat")
    flags = ("--server", service.address, "--series", "T1c=12", "--no-overlay", "--json")
    run = gliomaseg("segment", study, "-o", tmp_path / "out", *flags)
    assert run.returncode == 0, run.stderr
    assert "series 12" in json.loads(run.stdout)["sequences"]["t1c"]["source"]
    assert (tmp_path / "out/dicom/seg.dcm").exists() and not (tmp_path / "out/overlay.png").exists()


def test_scoring_from_the_command_line(service, phantom_folder):
    truth = phantom_folder / "synthetic_truth.nii.gz"
    scores = json.loads(gliomaseg("score", truth, truth, "--json").stdout)
    assert {region: scores[region]["lesionwise_dice"] for region in scores} == dict.fromkeys(
        Region, 1
    )
    table = gliomaseg("score", truth, truth, "--server", service.address).stdout
    assert "Enhancing tumour  1.000" in table


def truncate(path):
    path.write_bytes(path.read_bytes()[:100_000])


def claim_a_huge_volume(path):
    header = nibabel.load(path).header
    header.set_data_shape((30_000,) * 3)
    path.write_bytes(gzip.compress(header.binaryblock + bytes(1000)))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (truncate, "truncated"),
        (lambda path: path.write_text("<html>Not found</html>"), "not a NIfTI"),
        (lambda path: path.write_bytes(b""), "not a NIfTI"),
        (claim_a_huge_volume, "limit"),
        (lambda path: shutil.copy(path.with_name("synthetic_flair.nii.gz"), path), "one image"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(service, study, spoil, cause):
    spoil(study / "synthetic_t2.nii.gz")
    with stock_stub(service.address) as stub, pytest.raises(grpc.RpcError) as failure:
        list(stub.Segment(iter(messages(contents(study)))))
    assert failure.value.code() is grpc.StatusCode.INVALID_ARGUMENT
    assert "synthetic_t2.nii.gz" in failure.value.details() and cause in failure.value.details()
    assert str(service.temporary) not in failure.value.details()


def test_a_refusal_has_the_same_class_and_fields_here_and_through_the_service(client, tmp_path):
    images = make_phantom(spacing=3).images
    write_series(images["t2"], tmp_path / "a", number=7, SeriesDescription="t2")
    write_series(images["t2"], tmp_path / "b", number=8)
    for caller in (client, Client.local(small_model())):
        with pytest.raises(WrongSequence) as caught:
            caller.segment(tmp_path, series={"t2": 7, "flair": 8})
        assert (caught.value.code, caught.value.sequence) == ("wrong_sequence", "flair")
        assert caught.value.series == [
            {"id": "7", "name": "series 7 (t2)"},
            {"id": "8", "name": "series 8"},
        ]


def test_a_stock_client_gets_the_codes_of_notes_and_refusals(service, study):
    files = {name: content for name, content in contents(study).items() if "t1." not in name}
    with stock_stub(service.address) as stub:
        (result,) = (a.result for a in stub.Segment(iter(messages(files))) if a.HasField("result"))
        with pytest.raises(grpc.RpcError) as failure:
            list(stub.Segment(iter(messages({"t2.nii": b"no image"}))))
    assert [(note.code, note.sequence) for note in result.report.notes] == [
        ("sequence_missing", "t1")
    ]
    trailer = dict(failure.value.trailing_metadata())
    assert pb.Refusal.FromString(trailer["gliomaseg-refusal-bin"]).code == "unreadable_file"


def test_an_unclear_reference_needs_the_flag(client, phantom, phantom_folder, tmp_path):
    reference, labels = tmp_path / "mine.nii", phantom.truth.labels
    nibabel.Nifti1Image(labels.array, labels.grid.affine).to_filename(reference)
    with pytest.raises(InvalidInput, match=r"mine\.nii is unclear.*brats2023"):
        client.segment(phantom_folder, reference=reference)
    result = client.segment(phantom_folder, mask=reference, labels="brats2023")
    assert result.report["edited"] and np.array_equal(result.array()[0], labels.array)


@pytest.mark.parametrize("where", ["local", "remote", "down"])
def test_a_failed_command_says_one_sentence_and_keeps_earlier_results(
    service, study, tmp_path, where
):
    out = tmp_path / "out"
    out.mkdir()
    (out / "segmentation.nii.gz").write_text("earlier")
    truncate(study / "synthetic_t2.nii.gz")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        down = f"127.0.0.1:{closed.getsockname()[1]}"
        flags = {"local": (), "remote": ("--server", service.address), "down": ("--server", down)}
        run = gliomaseg("segment", study, "-o", out, *flags[where])
    (line,) = run.stderr.splitlines()
    assert run.returncode == 1 and not run.stdout
    assert (f"{down} cannot be reached" if where == "down" else "t2.nii.gz is truncated") in line
    assert contents(out) == {"segmentation.nii.gz": b"earlier"}


def run_without(modules, *arguments):
    script = (
        f"import sys; sys.modules.update(dict.fromkeys({modules!r}));"
        "from gliomaseg.client.cli import main; main()"
    )
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_thin_client_starts_light_works_remotely_and_names_the_extra(service, study, tmp_path):
    extras = [
        "torch",
        "scipy",
        "pydantic",
        "isal",
        "grpc_health",
        "psutil",
        "numpy",
        "nibabel",
        "flask",
    ]
    assert run_without([*extras, "rich", "grpc"], "segment", "--help").returncode == 0
    command = ("segment", study, "-o", tmp_path / "out")
    assert run_without(extras, *command, "--server", service.address).returncode == 0
    for needy in (command, ("serve", "--port=0"), ("credentials", tmp_path)):
        (line,) = run_without([*extras, "cryptography"], *needy).stderr.splitlines()
        assert ".[server]" in line


def test_batch_runs_on_the_thin_install_and_its_tables_are_ready_for_analysis(service, tmp_path):
    scanner = {"ManufacturerModelName": "Phantom 3", "MagneticFieldStrength": 15000}
    for name in "ab":
        write_study(
            small_phantom().images,
            tmp_path / "in" / name,
            study_uid=uid(name),
            PatientID=name,
            **scanner,
        )
    heavy = [
        "scipy",
        "SimpleITK",
        "openvino",
        "highdicom",
        "imagecodecs",
        "pyarrow",
        "psutil",
        "yaml",
        "PIL",
        "safetensors",
    ]
    (tmp_path / "settings.yaml").write_text(
        "featureClass: {shape: [Sphericity]}\ngliomaseg: {perturbations: 1}"
    )
    (tmp_path / "list.csv").write_text("case,study,=age,side\na,in/a,-3.5,up\n")
    options = "--feature-settings", tmp_path / "settings.yaml", "--server", service.address
    for cohort in ("in", "list.csv"):
        run = run_without(
            heavy, "batch", tmp_path / cohort, "-o", out := tmp_path / "out", *options
        )
        assert run.returncode == 0, run.stderr
    case, lesion = rows(out)["a"], rows(out, "lesions.csv")["a"]
    assert (case["'=age"], case["manifest_side"], case["side"]) == ("-3.5", "up", "right")
    assert (case["scanner_model"], case["field_strength_t"]) == ("Phantom 3", "1.5")
    assert case["lobe"] == lesion["lobe"] and "patient_id" not in case
    assert len(rows(out, "features.csv")["a"]) == 5 and (out / "feature-stability.csv").exists()
