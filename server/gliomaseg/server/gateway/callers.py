"""Who may open an association."""

import ipaddress
import socket
from dataclasses import dataclass

from pynetdicom.utils import set_ae

from gliomaseg.contract import InvalidInput


def checked_ae_title(text: str) -> str:
    try:
        set_ae(text, "title", allow_empty=False)
    except ValueError:
        raise InvalidInput(
            f"{text!r} is not an AE title, which has 1 to 16 ASCII characters and no backslash."
        ) from None
    return text.strip()


def addresses_of(host: str) -> set[ipaddress.IPv4Address | ipaddress.IPv6Address]:
    """Empty for a name that does not resolve."""
    try:
        return {ipaddress.ip_address(entry[4][0]) for entry in socket.getaddrinfo(host, None)}
    except (OSError, UnicodeError):
        return set()


@dataclass(frozen=True)
class Caller:
    ae_title: str
    host: str = ""  # an address, a network or a name; empty for any

    @classmethod
    def parse(cls, text: str) -> "Caller":
        title, at, host = text.rpartition("@") if "@" in text else (text, "", "")
        if at and not host:
            raise InvalidInput(f"{text!r} names no host after its @.")
        if "/" in host or ":" in host:
            try:
                ipaddress.ip_network(host, strict=False)
            except ValueError:
                raise InvalidInput(
                    f"{host!r} is not an address or a network; a caller has no port."
                ) from None
        return cls(checked_ae_title(title), host)

    def admits(self, ae_title: str, address: str) -> bool:
        if ae_title != self.ae_title:
            return False
        peer = ipaddress.ip_address(address)
        peer = getattr(peer, "ipv4_mapped", None) or peer
        if "/" in self.host:
            return peer in ipaddress.ip_network(self.host, strict=False)
        # A name is looked up each time, as a container's address changes.
        return not self.host or peer in addresses_of(self.host)
