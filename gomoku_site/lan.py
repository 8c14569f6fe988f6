"""How other devices in the room can reach this machine. Nothing outside is asked."""

import ipaddress
import socket

import ifaddr

# Containers and virtual machines add networks that no phone is on.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "utun", "tun", "vEthernet")


def addresses() -> list[str]:
    """The interfaces' IPv4 addresses but for loopback, the likeliest to be the room's first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for bound in adapter.ips:
            if bound.is_IPv4 and not (address := ipaddress.ip_address(str(bound.ip))).is_loopback:
                virtual = adapter.nice_name.startswith(_VIRTUAL)
                ranked.append(
                    (virtual, address.is_link_local, not address.is_private, str(address))
                )
    return [address for *_, address in sorted(ranked)]


def names() -> list[str]:
    name = socket.gethostname().lower().removesuffix(".local")
    return [name, f"{name}.local"] if name.isascii() and name else []
