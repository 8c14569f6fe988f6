"""The manual's nginx file, with TLS, two servers and a worker on PostgreSQL and Redis."""

import re
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import ConnectionClosed

from gomoku_site.serving.tls import self_signed
from tests.support.clients import PASSWORD, Visitor, open_clients
from tests.support.programs import eventually, free_port, listens, require
from tests.support.server import CHECKOUT, Server
from tests.support.services import Redis

MANUAL = (CHECKOUT / "docs" / "deploy.md").read_text("utf-8")
SCRAPER = {"Authorization": "Bearer for-the-scraper"}


@contextmanager
def running(command, **options):
    process = subprocess.Popen(command, **options)
    try:
        yield process
    finally:
        process.terminate()
        process.wait(30)


@contextmanager
def nginx(folder, servers):
    certificate, port = self_signed(folder, ["127.0.0.1"]).chain_file, free_port()
    site = re.search(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)[1]
    for documented, here in {
        ":8001;": f":{servers[0].port};",
        ":8002;": f":{servers[1].port};",
        "listen 80;": f"listen 127.0.0.1:{free_port()};",
        "listen 443 ": f"listen 127.0.0.1:{port} ",
        "/etc/ssl/gomoku/fullchain.pem": str(certificate),
        "/etc/ssl/gomoku/privkey.pem": str(certificate),
    }.items():
        assert documented in site
        site = site.replace(documented, here)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{{scratch}{site}}}"
    )
    program = require("nginx", also_in=["/usr/sbin"])
    with running([program, "-e", "stderr", "-c", folder / "nginx.conf"]):
        eventually(lambda: listens(port), "nginx to listen")
        yield f"https://127.0.0.1:{port}", ssl.create_default_context(cafile=certificate)


@pytest.fixture(scope="module")
def site(tmp_path_factory, cluster, engine):
    with ExitStack() as stack:
        redis = stack.enter_context(Redis())
        environment = {
            **dict(re.findall(r"^(GOMOKU_HOSTS|GOMOKU_PROXIES)=(.*)$", MANUAL, re.MULTILINE)),
            "DATABASE_URL": cluster.migrated_database(),
            "REDIS_URL": redis.url,
            "GOMOKU_SECRET_KEY": "0123456789" * 5,
            "GOMOKU_LOG": "info",
            "GOMOKU_METRICS_TOKEN": "for-the-scraper",
        }
        folders = [tmp_path_factory.mktemp("node") for _ in range(2)]
        servers = [Server(folder, flags=["--no-engine"], **environment) for folder in folders]
        with ThreadPoolExecutor() as threads:
            list(threads.map(stack.enter_context, servers))
        url, tls = stack.enter_context(nginx(tmp_path_factory.mktemp("nginx"), servers))
        yield SimpleNamespace(url=url, tls=tls, servers=servers, redis=redis)


def log_of(site):
    return "".join(server.log for server in site.servers)


def direct(server, path, **headers):
    return httpx.get(server.url + path, headers=headers, trust_env=False, timeout=30)


def figure(server, name):
    families = text_string_to_metric_families(direct(server, "/metrics", **SCRAPER).text)
    return sum(s.value for family in families for s in family.samples if s.name == name)


def member(site):
    visitor = Visitor(site)
    visitor.http.headers["Origin"] = site.url
    return visitor.register()


def client_at(address, url, **options):
    transport = httpx.HTTPTransport(local_address=address, **options)
    open_clients.append(httpx.Client(base_url=url, transport=transport, timeout=30))
    return open_clients[-1]


def test_django_finds_the_deployment_clean(site):
    done = site.servers[0].run("check", "--deploy", "--fail-level", "WARNING")
    assert done.returncode == 0, done.stderr


def test_cookies_are_secure_and_other_origins_are_refused(site):
    http = member(site).http
    assert {cookie.name for cookie in http.cookies.jar if cookie.secure} == set(http.cookies)
    assert http.get("/").headers["Strict-Transport-Security"] == "max-age=31536000"
    form = {"csrfmiddlewaretoken": http.cookies["csrftoken"]}
    foreign = {"Origin": "https://elsewhere.example"}
    assert http.post("/accounts/logout/", data=form, headers=foreign).status_code == 403
    assert http.post("/accounts/logout/", data=form).status_code == 302


def test_limits_count_the_true_address_whatever_a_client_claims(site):
    def log_in(address, claimed):
        http = client_at(address, site.url, verify=site.tls)
        http.get("/accounts/login/")
        form = {"username": "nobody", "password": "wrong"}
        headers = {"X-Forwarded-For": claimed, "X-CSRFToken": http.cookies["csrftoken"]}
        return http.post("/accounts/login/", data=form, headers={"Origin": site.url, **headers})

    refused = ["Too many" in log_in("127.0.0.2", f"192.0.2.{n}").text for n in range(9)]
    assert refused == [False] * 8 + [True]
    assert "Too many" not in log_in("127.0.0.3", "127.0.0.2").text
    forged = {"X-Forwarded-For": "192.0.2.1", "X-Forwarded-Proto": "https"}
    assert client_at("127.0.0.4", site.servers[0].url).get("/", headers=forged).status_code == 301
    assert "127.0.0.4 GET" in log_of(site)
    assert "192.0.2." not in log_of(site)


def test_metrics_need_their_token(site, server):
    assert direct(server, "/metrics", **SCRAPER).status_code == 404
    assert direct(site.servers[0], "/metrics", Authorization="Bearer other").status_code == 401
    assert Visitor(site).http.get("/metrics", headers=SCRAPER).status_code == 404
    text = direct(site.servers[0], "/metrics", **SCRAPER).text
    offered = set(re.findall(r"^# TYPE (gomoku_\w+)(?<!_created) ", text, re.MULTILINE))
    assert offered == set(re.findall(r"`(gomoku_\w+)", MANUAL))


def test_the_log_tells_of_requests_and_keeps_no_secret(site):
    ann = member(site)
    token, table = ann.make_token(), ann.make_table(private=True)
    ann.join(table, ssl=site.tls)
    ann.http.get(f"/accounts/login/?next=/tables/{table}/")
    ann.http.get("/accounts/reset/MQ/cxyz12-0123abcd/")
    assert "SOCKET '/ws/tables/***/'" in log_of(site)
    assert "GET '/accounts/reset/***" in log_of(site)
    secrets = [token, table, PASSWORD, ann.http.cookies["sessionid"], "0123abcd"]
    assert [secret for secret in secrets if secret in log_of(site)] == []


def test_a_worker_plays_for_servers_that_have_no_engine(site):
    ann, first = member(site), site.servers[0]
    socket = ann.join(ann.make_table(computer={"level": 1, "seat": "black"}), ssl=site.tls)
    socket.send("sit", seat="white")
    socket.send("ready")
    socket.expect("game", moves=[])
    assert figure(first, "gomoku_site_turns_waiting") == figure(first, "gomoku_site_games") == 1
    with running([*first.command, "worker"], env=first.environment) as worker:
        socket.expect("game", lambda game: len(game["moves"]) == 1)
        socket.move("a1")
        socket.expect("game", lambda game: len(game["moves"]) == 3)
    assert worker.returncode == 0


def test_players_move_to_the_other_server_and_health_notices_redis(site):
    ann = member(site)
    table = ann.make_table()
    eventually(lambda: not any(figure(server, "gomoku_sockets") for server in site.servers))
    socket = ann.join(table, ssl=site.tls)
    eventually(lambda: any(figure(server, "gomoku_sockets") for server in site.servers))
    other, own = sorted(site.servers, key=lambda server: figure(server, "gomoku_sockets"))
    assert own.stop() == 0
    with pytest.raises(ConnectionClosed, match="4000"):
        socket.expect("nothing")
    ann.join(table, ssl=site.tls)
    assert "Traceback" not in log_of(site)

    assert direct(other, "/healthz").json() == {"status": "ok"}
    site.redis.process.kill()
    site.redis.process.wait()
    sick = direct(other, "/healthz")
    assert (sick.status_code, sick.json()) == (503, {"status": "layer unavailable"})
