"""Who may call, and over what."""

import hashlib
import ssl
from pathlib import Path
from typing import Any

import grpc

from gliomaseg.client.channel import is_loopback
from gliomaseg.client.errors import InvalidInput
from gliomaseg.server.refusal import Refusal
from gliomaseg.server.settings import Settings

_SHORTEST_TOKEN = 16


class Access:
    """Refuses settings that would open the service to a network unprotected."""

    def __init__(self, settings: Settings) -> None:
        _check_rules(settings)
        self.credentials = _credentials(settings)
        self._callers = settings.tokens and _read_tokens(settings.tokens)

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
        raise Refusal(
            grpc.StatusCode.UNAUTHENTICATED,
            "The service needs a bearer token that it knows; give one with --token-file.",
        )


def _check_rules(settings: Settings) -> None:
    if bool(settings.tls_cert) != bool(settings.tls_key):
        raise InvalidInput("TLS needs both --tls-cert and --tls-key.")
    if settings.client_ca and not settings.tls_cert:
        raise InvalidInput("--client-ca needs TLS: add --tls-cert and --tls-key.")
    missing = []
    if not (settings.tls_cert or settings.behind_proxy):
        missing.append("TLS (--tls-cert and --tls-key, or --behind-proxy if a proxy provides it)")
    if not (settings.tokens or settings.client_ca):
        missing.append("callers that prove themselves (--tokens or --client-ca)")
    if missing and (settings.behind_proxy or not is_loopback(settings.host)):
        place = "behind a proxy" if settings.behind_proxy else f"on {settings.host}"
        raise InvalidInput(
            f"Serving {place} needs {' and '.join(missing)}. For a trial, run "
            "`gliomaseg credentials DIR --name THIS_HOST`, which prints the flags to use."
        )


def _credentials(settings: Settings) -> grpc.ServerCredentials | None:
    if not (settings.tls_cert and settings.tls_key):
        return None
    # gRPC would say only that it cannot bind.
    checker = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        checker.load_cert_chain(settings.tls_cert, settings.tls_key, password="")
    except OSError:
        raise InvalidInput(
            f"{settings.tls_cert} and {settings.tls_key} are not a PEM certificate and its "
            "unencrypted key."
        ) from None
    try:
        if settings.client_ca:
            checker.load_verify_locations(settings.client_ca)
    except OSError:
        raise InvalidInput(f"{settings.client_ca} holds no PEM certificate.") from None
    return grpc.ssl_server_credentials(
        [(settings.tls_key.read_bytes(), settings.tls_cert.read_bytes())],
        settings.client_ca.read_bytes() if settings.client_ca else None,
        require_client_auth=settings.client_ca is not None,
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
