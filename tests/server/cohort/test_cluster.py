import logging
import re
import socket
import subprocess

import psutil
import pytest
from distributed import Client, LocalCluster

from gliomaseg.server.cohort import cluster as gliomaseg_cluster
from tests.cohorts import batch, make_cohort, rows
from tests.service import GLIOMASEG, eventually
from tests.small_model import small_model

pytestmark = pytest.mark.slow


def test_every_case_is_done_once_though_a_worker_is_killed(tmp_path):
    def loaded_models():
        return len(gliomaseg_cluster._clients)

    names = list("abcdef")
    make_cohort(tmp_path / "cohort", *names)
    out = tmp_path / "out"
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            local_directory=tmp_path / "dask",
            silence_logs=logging.CRITICAL,
        ) as cluster,
        Client(cluster) as client,
    ):
        command = [
            *GLIOMASEG,
            "batch",
            "cohort",
            "-o",
            out,
            "--model",
            small_model(),
            "--scheduler",
            cluster.scheduler_address,
        ]
        with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
            eventually(lambda: any(out.glob("[a-f]")), 120)
            busy = eventually(lambda: [w for w, tasks in client.processing().items() if tasks])[0]
            nanny = next(n for n in cluster.workers.values() if n.worker_address == busy)
            psutil.Process(nanny.pid).kill()
            log = process.stderr.read()
        assert process.returncode == 0, log
        assert busy not in cluster.scheduler.workers
        client.wait_for_workers(2)
        assert max(client.run(loaded_models).values()) == 1
    assert sorted(re.findall(r"\] (\w) done", log)) == names
    batch(make_cohort(tmp_path / "one", "a"), tmp_path / "local")
    expected = rows(tmp_path / "local")["a"]
    assert rows(out) == {name: expected | {"case": name} for name in names}


def test_an_absent_scheduler_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(gliomaseg_cluster, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        cohort = make_cohort(tmp_path / "cohort", "a")
        printed = batch(cohort, tmp_path / "out", "--scheduler", address, status=1)
    assert f"No Dask scheduler answers at {address}" in printed
