import asyncio
import logging
import re
from datetime import timedelta
from ipaddress import ip_network

import pytest
from django.utils import timezone

from accounts.throttle import address_of
from games.models import Process
from games.runtime.hub import PROCESS_ID
from gomoku_site.management.commands.serve import Command
from gomoku_site.serving import background_tasks
from gomoku_site.serving.logs import DiscreetFormatter
from gomoku_site.serving.proxy import as_the_client_sent_it
from tests.support.server import CHECKOUT


def test_the_table_of_settings_has_exactly_what_the_code_reads():
    packages = ("gomoku_site", "games", "accounts")
    files = [path for package in packages for path in (CHECKOUT / package).rglob("*.py")]
    code = "".join(path.read_text("utf-8") for path in files)
    read = re.findall(
        r'(?:environ\.get\(|environ\[|getenv\(|"(?=GOMOKU_\w+"))\s*"?([A-Z_]+)"', code
    )
    manual = (CHECKOUT / "docs" / "deploy.md").read_text("utf-8")
    assert set(read) == set(re.findall(r"^\| `([A-Z_]+)` \|", manual, re.MULTILINE))


def test_every_flag_of_serve_is_documented():
    parser, manual = Command().create_parser("gomoku", "serve"), CHECKOUT / "docs" / "running.md"
    own = parser.format_help().partition("--version")[0]
    flags = set(re.findall(r"--[a-z-]+", own)) - {"--help"}
    assert "--lan" in flags
    assert [flag for flag in flags if f"`{flag}" not in manual.read_text("utf-8")] == []


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("10.0.0.1", ["192.0.2.1, 192.0.2.2"], "192.0.2.2"),
        ("10.0.0.1", ["192.0.2.1", "2001:db8::1, 10.0.0.2"], "2001:db8::1"),
        ("10.0.0.1", ["192.0.2.1, unknown"], "10.0.0.1"),
        ("10.0.0.1", [], "10.0.0.1"),
        ("192.0.2.9", ["192.0.2.1"], "192.0.2.9"),
    ],
)
def test_the_client_is_the_nearest_address_that_is_no_proxy(settings, peer, forwarded, client):
    settings.PROXIES = [ip_network("10.0.0.0/24")]
    headers = [(b"x-forwarded-for", line.encode()) for line in forwarded]
    scope = {"type": "http", "client": [peer, 1], "headers": headers}
    assert as_the_client_sent_it(scope)["client"][0] == client


def test_an_ipv6_household_is_one_address(rf):
    addresses = ["2001:db8::1", "2001:db8::2", "2001:db8:1::1", "::ffff:192.0.2.1"]
    counted = [address_of(rf.get("/", REMOTE_ADDR=address)) for address in addresses]
    assert counted == ["2001:db8::/64", "2001:db8::/64", "2001:db8:1::/64", "192.0.2.1"]


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("Internal Server Error: /games/abcdefghijkl/", "Internal Server Error: /games/***/"),
        ("path='/analysis/Ab3dEf6hIjKl/'", "path='/analysis/***/'"),
        ("/accounts/reset/MQ/cxyz12-0123abcd/", "/accounts/reset/***/"),
        ("/accounts/login/?next=x", "/accounts/login/?***"),
        ("Bearer gmk_a-b_c", "Bearer gmk_***"),
        ("redis://:p@ss@host:6379", "redis://***@host:6379"),
        (f"session {'a1' * 16}", "session ***"),
        ("DETAIL:  Key (id)=(Ab3dEf6hIjKl) already exists.", "DETAIL:  ***"),
        ('File "/db/transactions.py", RefusedError', 'File "/db/transactions.py", RefusedError'),
    ],
)
def test_secrets_are_kept_out_of_messages_and_tracebacks(line, shown):
    record = logging.makeLogRecord({"msg": line, "exc_info": (OSError, OSError(line), None)})
    assert DiscreetFormatter().format(record) == f"{shown}\nOSError: {shown}"


@pytest.mark.django_db
def test_health_notices_a_silent_worker_and_a_task_that_has_ended(client, wait, monkeypatch):
    def status():
        return client.get("/healthz").json()["status"]

    monkeypatch.setattr(background_tasks, "_tasks", {})
    loop, ending = asyncio.new_event_loop(), asyncio.Event()
    background_tasks.start(loop, ending.wait)
    Process.objects.create(pk=PROCESS_ID, seen_at=timezone.now())
    assert status() == "ok"
    wait(timedelta(seconds=11))
    assert status() == "worker unavailable"
    Process.objects.update(seen_at=timezone.now())
    loop.run_until_complete(background_tasks.cancel_everything())
    loop.close()
    assert status() == "worker unavailable"
