"""Learns the client's address and scheme from a proxy, but only from one that is trusted."""

import ipaddress
from typing import Any

from django.conf import settings

Scope = dict[str, Any]


def as_the_client_sent_it(scope: Scope) -> Scope:
    if not settings.PROXIES or not scope.get("client") or not _is_proxy(scope["client"][0]):
        return scope
    address = scope["client"][0]
    # Each proxy appends its own peer. Whatever is left of the first stranger, the stranger wrote.
    for hop in reversed(_values(scope, b"x-forwarded-for")):
        try:
            address = str(ipaddress.ip_address(hop))
        except ValueError:
            break
        if not _is_proxy(address):
            break
    seen = {**scope, "client": [address, 0]}
    if _values(scope, b"x-forwarded-proto")[-1:] == ["https"]:
        seen["scheme"] = "https" if scope["type"] == "http" else "wss"
    return seen


def _values(scope: Scope, header: bytes) -> list[str]:
    lines = (value.decode("latin1") for name, value in scope["headers"] if name == header)
    return [value.strip() for line in lines for value in line.split(",")]


def _is_proxy(address: str) -> bool:
    parsed = ipaddress.ip_address(address)
    return any(parsed in network for network in settings.PROXIES)
