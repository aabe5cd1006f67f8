"""Where a service is, and the gRPC channel to it."""

import json
import socket
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import grpc

from gliomaseg.client.inputs import PathLike
from gliomaseg.contract import InvalidInput, Unavailable
from gliomaseg.contract.addresses import DEFAULT_PORT, is_loopback, join_address
from gliomaseg.contract.errors import UnreadableFile

_OPTIONS = {
    "grpc.enable_http_proxy": 0,  # a proxy set for the web must not receive studies
    "grpc.service_config_disable_resolution": 1,
    "grpc.enable_retries": 0,  # they would keep a copy of each upload
    "grpc.use_local_subchannel_pool": 1,  # a new client tries at once, whatever others have met
    "grpc.initial_reconnect_backoff_ms": 200,
    "grpc.min_reconnect_backoff_ms": 5000,  # in effect, the time allowed for connecting
    "grpc.max_reconnect_backoff_ms": 1000,
    "grpc.keepalive_time_ms": 20_000,  # notices a host that has vanished mid-call
    "grpc.http2.max_pings_without_data": 0,
    "grpc.dns_min_time_between_resolutions_ms": 2000,
}


@dataclass(frozen=True)
class Endpoint:
    address: str
    ca: PathLike | None = None
    cert: PathLike | None = None
    key: PathLike | None = None
    tls: bool | None = None
    server_name: str | None = None

    @property
    def hosts(self) -> list[tuple[str, int]]:
        return [_split(part.strip()) for part in self.address.split(",")]

    @property
    def encrypted(self) -> bool:
        if self.tls is not None:
            return self.tls
        return bool(self.ca or self.cert) or not all(is_loopback(host) for host, _ in self.hosts)

    def open(self, *, only_serving: bool = True) -> grpc.Channel:
        """A channel that takes the replicas in turn, by default only those that are serving."""
        config: dict[str, object] = {"loadBalancingConfig": [{"round_robin": {}}]}
        if only_serving:
            config["healthCheckConfig"] = {"serviceName": ""}
        options = [
            *_OPTIONS.items(),
            ("grpc.service_config", json.dumps(config)),
            ("grpc.default_authority", join_address(*self._authority())),
        ]
        if not self.encrypted:
            return grpc.insecure_channel(self._target(), options)
        return grpc.secure_channel(self._target(), self._credentials(), options)

    def _authority(self) -> tuple[str, int]:
        host, port = self.hosts[0]
        return self.server_name or host, port

    def _target(self) -> str:
        (first, port), *others = self.hosts
        if not others and not is_loopback(first):
            return f"dns:///{join_address(first, port)}"  # gRPC follows its records as they change
        # gRPC takes a list only of IP addresses, all of one family.
        found: dict[tuple[str, int], None] = {}
        for host, port in self.hosts:
            with suppress(socket.gaierror, UnicodeError):  # the other replicas will do
                for *_, place in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM):
                    found[str(place[0]), port] = None
        if not found:
            raise Unavailable(f"No host of {self.address} has an IP address.")
        if not any(":" in ip for ip, _ in found):
            return "ipv4:" + ",".join(join_address(*place) for place in found)
        mapped = ((ip if ":" in ip else f"::ffff:{ip}", port) for ip, port in found)
        return "ipv6:" + ",".join(join_address(*place) for place in mapped)

    def _credentials(self) -> grpc.ChannelCredentials:
        if bool(self.cert) != bool(self.key):
            raise InvalidInput("A client certificate needs both --cert and --key.")
        return grpc.ssl_channel_credentials(*map(_read_pem, (self.ca, self.key, self.cert)))


def _split(address: str) -> tuple[str, int]:
    with suppress(ValueError):
        parts = urlsplit(f"//{address}")
        if parts.hostname and parts.netloc == address and "@" not in address:
            return parts.hostname, DEFAULT_PORT if parts.port is None else parts.port
    raise InvalidInput(f"{address!r} is not an address of the form HOST:PORT.")


def _read_pem(path: PathLike | None) -> bytes | None:
    if path is None:
        return None
    try:
        content = Path(path).read_bytes()
    except OSError as error:
        raise UnreadableFile.of(error) from None
    if b"-----BEGIN " not in content:
        raise InvalidInput(f"{path} is not a certificate or key in PEM form.")
    return content
