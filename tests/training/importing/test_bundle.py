"""A tiny real bundle against `monai.bundle`, from a folder and a hub, and as an ONNX file."""

import json
import os
import re
import subprocess
import sys
import threading
from hashlib import sha1
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import nibabel as nib
import numpy as np
import pytest
import torch
from click.testing import CliRunner
from monai.networks.nets import SegResNet

from gliomaseg.client import Client
from gliomaseg.client.cli import main
from gliomaseg.core.model import Model
from gliomaseg.core.phantom import make_phantom
from tests import bundles
from tests.training.importing.foreign import assert_same_masks, imported, refusal

pytestmark = pytest.mark.slow
NETWORK = bundles.FULL_SIZE | {
    "blocks_down": [1, 1],
    "blocks_up": [1],
    "init_filters": 8,
    "norm": "batch",
    "dropout_prob": None,
}
WINDOW = [64, 104, 48]
SPACING = {"_target_": "Spacingd", "keys": "image", "pixdim": "@spacing", "mode": "bilinear"}
DESCRIPTION = """
sequences = ["t1c", "t1", "t2", "flair"]
normalisation = "nonzero"
space = "own"
axes = "LPS"
spacing_mm = [2, 2, 2]
crop = false
activation = "sigmoid"
outputs = ["core", "tumour", "enhancing"]
blending = "constant"
"""


def config_with(*steps):
    return bundles.inference_config(NETWORK, WINDOW, (bundles.LOAD, *steps)) | {"spacing": [2] * 3}


@pytest.fixture(scope="module")
def weights(batches):
    in_its_order = [(channels[:, [1, 0, 2, 3]], labels) for channels, labels in batches]
    return bundles.trained_segresnet(NETWORK, in_its_order, 0.04)


@pytest.fixture(scope="module")
def bundle(weights, tmp_path_factory):
    folder = tmp_path_factory.mktemp("bundle") / "tiny_bundle"
    return bundles.write_bundle(folder, weights, config_with(SPACING, bundles.NORMALISE))


@pytest.fixture(scope="module")
def theirs(bundle, stored):
    files = [stored[0] / f"{sequence}.nii.gz" for sequence in bundles.SEQUENCES]
    bundles.run_bundle(bundle, [files], bundle / "eval")
    return np.minimum(nib.load(next(bundle.glob("eval/*/*.nii.gz"))).dataobj, 3)


def test_a_bundle_agrees(bundle, stored, theirs, tmp_path):
    model = imported(bundle, tmp_path / "model", "--space", "own")
    assert_same_masks(model, stored, theirs)
    with Client.local(model=model) as client:
        page = client.segment(stored[0], outputs=["html"]).files["report.html"].decode()
    assert "MONAI bundle test bundle 0.0.1" in page and "Apache License Version 2.0" in page


def test_an_onnx_file_agrees_even_with_its_sigmoid(weights, stored, theirs, tmp_path):
    (network := SegResNet(**NETWORK)).load_state_dict(weights)
    whole, file = torch.nn.Sequential(network, torch.nn.Sigmoid()).eval(), tmp_path / "net.onnx"
    torch.onnx.export(whole, (torch.zeros(1, 4, *WINDOW),), file, dynamo=False)
    assert "net.toml that sets sequences, normalisation" in refusal(file, tmp_path / "model")
    (tmp_path / "net.toml").write_text(DESCRIPTION)
    assert "description implies" in refusal(file, tmp_path / "model", "--outputs", "tumour")
    report = assert_same_masks(imported(file, tmp_path / "model"), stored[:1], theirs).report
    assert report["model"]["licence"] == "not stated"


def test_a_model_from_brats_gets_a_tilted_head_upright_and_gives_it_back(bundle, coarse, tmp_path):
    turn = nib.affines.from_matvec(nib.eulerangles.euler2mat(z=np.radians(15)))
    (study := tmp_path / "study").mkdir()
    for sequence, image in coarse.images.items():
        nib.Nifti1Image(image.array, turn @ image.grid.affine).to_filename(
            study / f"{sequence}.nii"
        )
    with Client.local(model=imported(bundle, tmp_path / "model")) as client:
        (lesion, *_) = client.segment(study).report["lesions"]
    truth = nib.affines.apply_affine(turn, coarse.truth.labels.points()).mean(axis=0)
    assert lesion["centre_mm"] == pytest.approx(truth, abs=2)


def test_confidence_comes_with_calibration_and_int8_only_with_agreement(bundle, tmp_path):
    for seed in range(10):
        phantom = make_phantom(seed=seed, spacing=2, tumour_radius=15 + seed)
        phantom.save(tmp_path / "cases" / "ab"[seed % 2] / f"synthetic-{seed}")
    arguments = ["import-model", bundle, "--space", "own", "-o", tmp_path / "model", "--int8"]
    output = CliRunner().invoke(main, list(map(str, [*arguments, tmp_path / "cases/a"]))).output
    agreement = min(map(float, re.findall(r"(?:tumour|core) (\d\.\d+)", output)))
    precision = Model.open(tmp_path / "model").description.cpu_precision
    assert precision == ("int8" if agreement >= 0.99 else "float") or agreement == 0.99

    arguments = ["evaluate", tmp_path / "cases", "--model", tmp_path / "model", "--calibrate"]
    result = CliRunner().invoke(main, list(map(str, [*arguments, "--json"])))
    for summary in json.loads(result.stdout)["summary"].values():
        assert summary["confidence_error"] < 0.05


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (config_with(SPACING, {"_target_": "GaussianSmoothd"}), "step GaussianSmoothd"),
        (config_with(bundles.NORMALISE | {"channel_wise": False}), "channel_wise False"),
        (config_with(bundles.NORMALISE | {"divisor": [2] * 4}), "with divisor"),
        (config_with(SPACING), "not at all"),
        (config_with(bundles.NORMALISE, {"_target_": "CropForegroundd"}), "after Normal"),
        ({"spacing": "$open(@ran, 'w')"}, "Spacingd's pixdim as the expression"),
        ({"spacing": "@spacing"}, "damaged"),
        ({"network_def": {"_target_": "scripts.Own"}}, "scripts.Own.*ONNX"),
    ],
)
def test_what_cannot_be_reproduced_is_refused_and_never_evaluated(weights, tmp_path, change, cause):
    config = config_with(SPACING, bundles.NORMALISE) | change | {"ran": str(tmp_path / "ran")}
    folder = bundles.write_bundle(tmp_path / "bundle", weights, config)
    assert re.search(cause, refusal(folder, tmp_path / "model"))
    assert not (tmp_path / "ran").exists()


def test_a_bundle_comes_by_its_name_from_a_hub(bundle, tmp_path):
    revision, asked = "0123456789" * 4, []

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            asked.append(self.path)
            name = re.fullmatch(r"/lab/tiny/resolve/\w+/(.+)", self.path)
            found = name and (bundle / name[1]).is_file()
            content = (bundle / name[1]).read_bytes() if found else b""
            self.send_response(200 if found else 404)
            self.send_header("X-Repo-Commit", revision)
            self.send_header("ETag", f'"{sha1(content).hexdigest()}"')
            self.send_header("Content-Length", str(len(content)))
            if not found:
                self.send_header("X-Error-Code", "EntryNotFound")
            self.end_headers()
            return content

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

    with HTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        environment = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "no_proxy": "*"}
        command = [
            Path(sys.executable).with_name("gliomaseg"),
            "import-model",
            "lab/tiny",
            "-o",
            "m",
        ]
        subprocess.run(command, cwd=tmp_path, env=os.environ | environment, check=True)
        hub.shutdown()
    description = Model.open(tmp_path / "m").description
    assert description.id == "tiny"
    assert description.imported.source.endswith("from lab/tiny at 012345678901")
    assert all(path.startswith("/lab/tiny/resolve/") for path in asked)


def test_a_mistyped_path_is_not_sent_to_the_hub(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "results").mkdir()
    assert "does not exist" in refusal("results/mistyped", tmp_path / "model")
