"""The service's TLS, and the callers that it admits."""

import hashlib
import ssl
from pathlib import Path
from typing import Any

import grpc

from gliomaseg.contract import InvalidInput
from gliomaseg.contract.addresses import is_loopback
from gliomaseg.contract.errors import Unauthenticated
from gliomaseg.server.service.config import ServiceConfig

_SHORTEST_TOKEN = 16


class Access:
    """Refuses settings that would open the service to a network unprotected."""

    def __init__(self, config: ServiceConfig) -> None:
        _check_rules(config)
        self.credentials = _credentials(config)
        self._callers = config.tokens and _read_tokens(config.tokens)

    def caller(self, context: "grpc.aio.ServicerContext[Any, Any]") -> str:
        """The caller's name for the audit log. TLS has checked any certificate already."""
        if not self._callers:
            names = context.auth_context().get("x509_common_name", ())
            return b",".join(names).decode(errors="replace") or "anonymous"
        header = dict(context.invocation_metadata() or ()).get("authorization", "")
        scheme, _, token = str(header).partition(" ")
        # Looking up a digest tells nothing of the tokens through its timing.
        if scheme.lower() == "bearer" and (name := self._callers.get(_digest(token.strip()))):
            return name
        raise Unauthenticated(
            "The service needs a bearer token that it knows; give one with --token-file.",
        )


def _check_rules(config: ServiceConfig) -> None:
    if bool(config.tls_cert) != bool(config.tls_key):
        raise InvalidInput("TLS needs both --tls-cert and --tls-key.")
    if config.client_ca and not config.tls_cert:
        raise InvalidInput("--client-ca needs TLS: add --tls-cert and --tls-key.")
    missing = []
    if not (config.tls_cert or config.behind_proxy):
        missing.append("TLS (--tls-cert and --tls-key, or --behind-proxy if a proxy provides it)")
    if not (config.tokens or config.client_ca):
        missing.append("callers that prove themselves (--tokens or --client-ca)")
    if missing and (config.behind_proxy or not is_loopback(config.host)):
        place = "behind a proxy" if config.behind_proxy else f"on {config.host}"
        raise InvalidInput(
            f"Serving {place} needs {' and '.join(missing)}. For a trial, run "
            "`gliomaseg credentials DIR --name THIS_HOST`, which prints the flags to use."
        )


def _credentials(config: ServiceConfig) -> grpc.ServerCredentials | None:
    if not (config.tls_cert and config.tls_key):
        return None
    # gRPC would say only that it cannot bind.
    checker = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        checker.load_cert_chain(config.tls_cert, config.tls_key, password="")
    except OSError:
        raise InvalidInput(
            f"{config.tls_cert} and {config.tls_key} are not a PEM certificate and its "
            "unencrypted key."
        ) from None
    try:
        if config.client_ca:
            checker.load_verify_locations(config.client_ca)
    except OSError:
        raise InvalidInput(f"{config.client_ca} holds no PEM certificate.") from None
    return grpc.ssl_server_credentials(
        [(config.tls_key.read_bytes(), config.tls_cert.read_bytes())],
        config.client_ca.read_bytes() if config.client_ca else None,
        require_client_auth=config.client_ca is not None,
    )


def _read_tokens(path: Path) -> dict[bytes, str]:
    """Callers' names by their token's digest, from lines of `TOKEN [NAME]`."""
    callers = {}
    lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    for number, line in enumerate(lines, 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        token, *name = line.split()
        if len(token) < _SHORTEST_TOKEN or not token.isascii():
            raise InvalidInput(
                f"Line {number} of {path} must start with a token of at least {_SHORTEST_TOKEN} "
                "ASCII characters."
            )
        callers[_digest(token)] = " ".join(name) or f"token-{number}"
    if not callers:
        raise InvalidInput(f"{path} holds no token.")
    return callers


def _digest(token: str) -> bytes:
    return hashlib.sha256(token.encode(errors="replace")).digest()
