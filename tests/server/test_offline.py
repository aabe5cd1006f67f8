"""No command connects anywhere unasked.

They run in a network namespace that has only loopback, under strace, so that an attempt shows
even if it fails and its error is swallowed, as telemetry's would be.
"""

import os
import re
import shlex
import subprocess
from pathlib import Path

import numpy as np
import pytest
from monai.networks.nets import SegResNet

from gliomaseg.client.cli import main
from gliomaseg.core.phantom import make_phantom
from gliomaseg.training.data.scanner_simulation import scanner_like
from tests import bundles
from tests.dicom_fixtures import write_study
from tests.programs import require
from tests.service import GLIOMASEG
from tests.small_model import small_model

pytestmark = pytest.mark.slow

SERVICE = ("127.0.0.1", 50051)
SESSION = """
set -e
ip link set lo up
start() {
    port=$1; shift
    $GLIOMASEG "$@" --port $port & started="$started $!"
    until ss -Hltn sport = :$port | grep -q .; do kill -0 $!; sleep 0.1; done
}
"""
REMOTE = "--server 127.0.0.1:50051"
EVERY_COMMAND = f"""
trap 'kill $started || true; wait' EXIT
start 50051 serve $MODEL --workers 1 --metrics-port 0
$GLIOMASEG train cases --val held-out -o run --config tiny.toml & training=$!
started="$started $training"
$GLIOMASEG import-model bundle -o imported
$GLIOMASEG health {REMOTE}
$GLIOMASEG credentials trial
$GLIOMASEG segment head -o first --html --pdf --mni --features --rtstruct --probabilities {REMOTE}
$GLIOMASEG segment cases/a -o second
$GLIOMASEG score second/segmentation.nii.gz cases/a/synthetic_truth.nii.gz
$GLIOMASEG compare second second
$GLIOMASEG timeline second second -o course --pdf {REMOTE}
$GLIOMASEG batch cases -o cohort $MODEL
$GLIOMASEG outcome facts.csv facts.csv -o none 2>&1 | grep 'no column'
$GLIOMASEG evaluate cases -o evaluation $MODEL
start 8000 view cases/a --no-browser {REMOTE}
start 11112 gateway --destination SELF@127.0.0.1:11112 --spool spool --metrics-port 0 {REMOTE}
$GLIOMASEG jobs --spool spool
$GLIOMASEG tune cases --val held-out -o search --config tiny.toml --trials 1
wait $training
"""
TINY = "steps = 1\npatch_size = 16\nbatch_size = 2\n[network]\nfilters = [4, 4, 4]\n"


def destinations(script, folder):
    """Every (address, port) that the script's processes tried to reach."""
    tools = {name: require(name) for name in ("unshare", "strace", "ip", "ss", "bash")}
    search = [*(str(Path(path).parent) for path in tools.values()), os.environ["PATH"]]
    run = subprocess.run(
        [
            *(tools["unshare"], "--map-root-user", "--net"),
            *(tools["strace"], "--follow-forks", "--seccomp-bpf", "--output=trace", "-s0"),
            *("--trace=connect,sendto,sendmsg,sendmmsg", "bash", "-c", SESSION + script),
        ],
        cwd=folder,
        # A fresh home and no CI variable: either could hold an opt-out that users lack.
        env={
            "PATH": os.pathsep.join(search),
            "HOME": str(folder),
            "OMP_WAIT_POLICY": "PASSIVE",
            "GLIOMASEG": " ".join(GLIOMASEG),
            "MODEL": f"--model {small_model()}",
        },
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stderr
    trace = (folder / "trace").read_text()
    assert "systemd/resolve" not in trace  # a name looked up without a packet
    found = re.findall(r'port=htons\((\d+)\).*?"([^"]+)"', trace)
    return {(address.removeprefix("::ffff:"), int(port)) for port, address in found}


def test_no_command_opens_a_connection_that_was_not_asked_for(tmp_path):
    assert set(main.list_commands(None)) <= set(shlex.split(EVERY_COMMAND))
    phantom = make_phantom(spacing=2)
    phantom.save(tmp_path / "cases/a")
    make_phantom(spacing=2, seed=1).save(tmp_path / "held-out/b")
    head, _ = scanner_like(phantom.images, np.random.default_rng(0), skull=True)
    write_study(head, tmp_path / "head")
    (tmp_path / "facts.csv").write_text("case,age\na,1\n")
    (tmp_path / "tiny.toml").write_text(TINY)
    network = {"in_channels": 4, "out_channels": 3, "blocks_down": [1, 1], "blocks_up": [1]}
    config = bundles.inference_config(network, [8, 8, 8])
    bundles.write_bundle(tmp_path / "bundle", SegResNet(**network).state_dict(), config)
    assert destinations(EVERY_COMMAND, tmp_path) == {SERVICE}


def test_an_attempt_is_seen_even_if_it_fails_quietly(tmp_path):
    assert destinations(f"$GLIOMASEG health {REMOTE} || true", tmp_path) == {SERVICE}
