import ssl

import httpx
import ifaddr
import psutil
import pytest
from websockets.sync.client import connect

from gomoku_site.serving import lan, tls
from tests.support.clients import Visitor
from tests.support.server import Server


def listening_on(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    return [socket.laddr.ip for socket in sockets if socket.status == psutil.CONN_LISTEN]


def test_without_lan_the_site_is_on_loopback_only(server):
    assert listening_on(server) == ["127.0.0.1"]


def test_a_room_is_served_over_tls_with_a_certificate_that_is_kept(tmp_path):
    if not lan.addresses():
        pytest.skip("this machine is on no network")
    address = lan.addresses()[0]
    with Server(tmp_path, flags=["--lan", "--tls"], PYTHONIOENCODING="utf-8") as server:
        assert listening_on(server) == ["0.0.0.0"]
        assert f"https://{address}:{server.port}/" in server.log
        assert "█▀" in server.log
        kept = tmp_path / "self-signed.pem"
        assert kept.stat().st_mode & 0o077 == 0
        assert address in tls.Certificate(kept, kept).hosts
        trusting = ssl.create_default_context(cafile=kept)
        with httpx.Client(base_url=server.url, verify=trusting, trust_env=False) as http:
            assert http.get("/", headers={"Host": f"{address}:{server.port}"}).status_code == 200
        with connect(f"wss://127.0.0.1:{server.port}/ws/lobby/", ssl=trusting, proxy=None) as lobby:
            assert "tables" in lobby.recv(30)

        ann = Visitor(server)
        ann.http.headers["Origin"] = server.url
        table = ann.register().make_table(private=True)
        invitation = f"https://{address}:{server.port}/tables/{table}/"
        assert invitation in ann.http.get(f"/tables/{table}/").text

        first = kept.read_bytes()
        server.stop()
        server.start()
        assert kept.read_bytes() == first


@pytest.mark.parametrize(
    ("name", "description", "address"),
    [
        ("vEthernet (WSL)", "Hyper-V Virtual Ethernet Adapter", "172.22.80.1"),
        ("以太网 2", "VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("VMware Network Adapter VMnet8", "VMware Virtual Ethernet Adapter", "192.168.10.1"),
        ("本地连接", "TAP-Windows Adapter V9", "10.8.0.6"),
        ("office", "WireGuard Tunnel", "10.6.0.2"),
        ("蓝牙网络连接", "Bluetooth Device (Personal Area Network)", "169.254.3.9"),
        ("docker0", "docker0", "172.17.0.1"),
    ],
)
def test_the_rooms_network_comes_before_one_that_no_phone_is_on(
    monkeypatch, name, description, address
):
    hotspot = ifaddr.IP("192.168.137.1", 24, "本地连接* 10")
    adapters = [
        ifaddr.Adapter("{1}", description, [ifaddr.IP(address, 24, name)]),
        ifaddr.Adapter("{2}", "Microsoft Wi-Fi Direct Virtual Adapter #2", [hotspot]),
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert lan.addresses() == ["192.168.137.1", address]


def test_a_new_network_is_added_to_the_certificate(tmp_path):
    tls.self_signed(tmp_path, ["192.168.1.5"])
    assert tls.self_signed(tmp_path, ["10.0.0.7"]).hosts == ["10.0.0.7", "192.168.1.5"]


def test_the_operators_own_certificate_is_used_and_its_names_accepted(tmp_path):
    (folder := tmp_path / "odd: name").mkdir()
    own = tls.self_signed(folder, ["127.0.0.1", "club.example"]).chain_file
    with Server(tmp_path, flags=["--cert", own]) as server:
        trusting = ssl.create_default_context(cafile=own)
        with httpx.Client(base_url=server.url, verify=trusting, trust_env=False) as http:
            assert http.get("/", headers={"Host": "club.example"}).status_code == 200


def test_a_key_that_is_not_the_certificates_gets_one_clear_line(tmp_path):
    (other := tmp_path / "other").mkdir()
    chain, key = (tls.self_signed(folder, ["localhost"]).chain_file for folder in (tmp_path, other))
    done = Server(tmp_path).run("serve", "--port", "0", "--cert", chain, "--key", key)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "belong together" in done.stderr
