"""A self-signed certificate and a token, for trying the service on a network."""

import ipaddress
import secrets
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from gliomaseg.contract import InvalidInput

CERTIFICATE, KEY, TOKEN = "server.crt", "server.key", "token"
VALID_DAYS = 90


def write_credentials(folder: Path, names: Sequence[str]) -> None:
    """Make credentials for a host of these names, and for loopback."""
    for name in (CERTIFICATE, KEY, TOKEN):
        if (folder / name).exists():
            raise InvalidInput(f"{folder / name} exists already; choose another folder.")
    key = ec.generate_private_key(ec.SECP256R1())
    certificate = _certificate(key, list(dict.fromkeys([*names, "localhost", "127.0.0.1", "::1"])))
    pem = serialization.Encoding.PEM
    key_form = (pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, mode, content in (
            (CERTIFICATE, 0o644, certificate.public_bytes(pem)),
            (KEY, 0o600, key.private_bytes(*key_form)),
            (TOKEN, 0o600, f"{secrets.token_hex(32)}\n".encode()),
        ):
            (folder / name).touch(mode, exist_ok=False)
            (folder / name).write_bytes(content)
    except OSError as error:
        raise InvalidInput(f"{folder} cannot be written: {error.strerror}.") from None


def _certificate(key: ec.EllipticCurvePrivateKey, names: list[str]) -> x509.Certificate:
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, names[0][:64])])
    uses = [ExtendedKeyUsageOID.SERVER_AUTH, ExtendedKeyUsageOID.CLIENT_AUTH]
    now = datetime.now(UTC)
    return (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - timedelta(hours=1))  # clocks differ
        .not_valid_after(now + timedelta(days=VALID_DAYS))
        .add_extension(x509.SubjectAlternativeName(map(_alternative_name, names)), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage(uses), critical=False)
        .sign(key, hashes.SHA256())
    )


def _alternative_name(name: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(name))
    except ValueError:
        if not name or not name.isascii() or any(mark in name for mark in " ,:/"):
            raise InvalidInput(f"{name!r} is not a host name or an IP address.") from None
        return x509.DNSName(name)
