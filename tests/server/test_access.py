import json
import socket

import grpc
import pytest
from grpc_reflection.v1alpha import reflection_pb2, reflection_pb2_grpc

from gliomaseg.client import Client, GliomasegError, Unavailable
from gliomaseg.server.service.credentials import write_credentials
from tests.service import gliomaseg
from tests.small_model import small_service
from tests.wire import header, outcome, stalled, stock_stub

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def trial(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trial")
    assert gliomaseg("credentials", folder, "--name", "seg.example").returncode == 0
    return folder


def tls_flags(trial):
    return "--tls-cert", trial / "server.crt", "--tls-key", trial / "server.key"


def test_trial_credentials_are_private_and_never_replaced(trial):
    assert {(trial / name).stat().st_mode & 0o777 for name in ("server.key", "token")} == {0o600}
    assert "exists already" in gliomaseg("credentials", trial).stderr


def test_unsafe_or_broken_settings_stop_the_start(trial, tmp_path):
    (tmp_path / "weak").write_text("password\n")
    (tmp_path / "empty").write_text("# nobody\n")
    network, tokens = ("--host", "0.0.0.0"), ("--tokens", trial / "token")
    for flags, cause in (
        (network, "gliomaseg credentials"),
        ((*network, *tokens), "needs TLS"),
        ((*network, *tls_flags(trial)), "needs callers that prove"),
        ((*network, "--behind-proxy"), "needs callers that prove"),
        (("--behind-proxy",), "needs callers that prove"),
        (("--client-ca", trial / "server.crt"), "needs TLS"),
        (("--tokens", tmp_path / "weak"), "at least 16"),
        (("--tokens", tmp_path / "empty"), "holds no token"),
        (("--tls-cert", trial / "token", "--tls-key", trial / "server.key"), "not a PEM"),
    ):
        # Should a check fail to stop it, the missing model does so before anything is bound.
        run = gliomaseg("serve", "--model", tmp_path, *flags)
        assert run.returncode == 1 and cause in run.stderr and "Traceback" not in run.stderr


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as taken:
        run = gliomaseg("serve", "--workers=1", "--port", taken.getsockname()[1])
    (line,) = run.stderr.splitlines()
    assert run.returncode == 1 and "in use" in line


def test_tls_with_a_token(trial, phantom_folder):
    token, ca = (trial / "token").read_text(), trial / "server.crt"
    truth = phantom_folder / "synthetic_truth.nii.gz"
    with small_service(
        *tls_flags(trial), env={"GLIOMASEG_TOKENS": str(trial / "token")}
    ) as service:
        flags = ("--server", service.address, "--ca", ca)
        run = gliomaseg("score", truth, truth, "--json", *flags, "--token-file", trial / "token")
        assert json.loads(run.stdout)["whole_tumour"]["dice"] == 1
        assert gliomaseg("health", *flags).returncode == 0
        both = f"{service.address},{service.address.replace('127.0.0.1', 'localhost')}"
        with Client(both, ca=ca, token=token, server_name="seg.example") as client:
            assert client.model()["id"]
        for settings, error, cause in (
            ({"ca": ca}, GliomasegError, "bearer token"),
            ({"ca": ca, "token": token[1:]}, GliomasegError, "bearer token"),
            ({"token": token}, Unavailable, "TLS needs --ca"),
            ({"token": token, "tls": True}, Unavailable, "check --ca"),
            (
                {"token": token, "ca": ca, "server_name": "other.example"},
                Unavailable,
                "server-name",
            ),
        ):
            with Client(service.address, **settings) as client, pytest.raises(error, match=cause):
                client.segment(phantom_folder)
        assert token.strip()[1:] not in service.log_file.read_text()


def test_client_certificates(trial, tmp_path):
    for name in ("pacs", "stranger"):
        write_credentials(tmp_path / name, [name])
    flags = (*tls_flags(trial), "--client-ca", tmp_path / "pacs/server.crt", "--health-port=0")
    with small_service(*flags) as service:

        def model_for(name):
            own = name and {
                "cert": tmp_path / name / "server.crt",
                "key": tmp_path / name / "server.key",
            }
            with Client(service.address, ca=trial / "server.crt", **(own or {})) as client:
                return client.model()

        assert model_for("pacs")["id"]
        for name in ("stranger", None):
            with pytest.raises(Unavailable):
                model_for(name)
        assert [line["caller"] for line in service.events("call")] == ["pacs"]
        probes = service.events("serving")[0]["health"]
        assert gliomaseg("health", "--server", probes).returncode == 0
        with Client(probes) as client, pytest.raises(GliomasegError, match="UNIMPLEMENTED"):
            client.model()


def test_behind_a_proxy_tokens_name_the_caller_and_guard_all_but_health(tmp_path):
    tokens = tmp_path / "tokens"
    tokens.write_text(f"# callers\r\n{'a' * 16} ward 7\r\n{'b' * 16} pacs\r\n", "utf-8-sig")
    with small_service("--behind-proxy", "--tokens", tokens) as service:
        with Client(service.address, token="a" * 16) as client:
            client.model()
        with stock_stub(service.address) as stub, stalled(stub, [header({"a": 1})]) as call:
            assert outcome(call) is grpc.StatusCode.UNAUTHENTICATED
        with grpc.insecure_channel(service.address) as channel:
            reflect = reflection_pb2_grpc.ServerReflectionStub(channel).ServerReflectionInfo
            call = reflect(iter([reflection_pb2.ServerReflectionRequest(list_services="")]))
            assert outcome(call) is grpc.StatusCode.UNAUTHENTICATED
        audit = [(line["caller"], line["outcome"]) for line in service.events("call")]
        assert audit == [("ward 7", "OK"), ("unknown", "UNAUTHENTICATED")]
