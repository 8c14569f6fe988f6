"""How other devices in the room can reach this machine. Nothing outside is asked."""

import ipaddress
import socket

import ifaddr

# Containers, virtual machines and VPNs add networks that no phone is on. Their interfaces' names
# begin with one of these, or on Windows their descriptions hold one of the words below.
_VIRTUAL_NAMES = (
    *("docker", "br-", "veth", "virbr", "lxc", "lxd", "podman", "cni", "vmnet", "vboxnet"),
    *("utun", "tun", "tap", "wg", "tailscale", "zt"),
)
# Not plain "virtual": a Windows hotspot is a "Wi-Fi Direct Virtual Adapter".
_VIRTUAL_WORDS = (
    *("hyper-v virtual", "vmware virtual", "virtualbox", "vpn", "tunnel", "tap-windows"),
    *("wintun", "zerotier"),
)


def addresses() -> list[str]:
    """The interfaces' IPv4 addresses but for loopback, the likeliest to be the room's first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for bound in adapter.ips:
            if bound.is_IPv4 and not (address := ipaddress.ip_address(str(bound.ip))).is_loopback:
                # On Windows an address carries the interface's name, such as "vEthernet (WSL)",
                # and the adapter its description. Elsewhere both have the name.
                virtual = bound.nice_name.lower().startswith(_VIRTUAL_NAMES) or any(
                    word in adapter.nice_name.lower() for word in _VIRTUAL_WORDS
                )
                ranked.append(
                    (virtual, address.is_link_local, not address.is_private, str(address))
                )
    return [address for *_, address in sorted(ranked)]


def names() -> list[str]:
    name = socket.gethostname().lower().removesuffix(".local")
    return [name, f"{name}.local"] if name.isascii() and name else []
