"""Turns environment variables into settings, and refuses bad ones at start-up."""

import ipaddress
import os
import re
import secrets
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured


def data_dir() -> Path:
    folder = Path(os.environ.get("GOMOKU_DATA_DIR") or platformdirs.user_data_dir("gomoku"))
    folder = folder.expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(folder, error) from error
    return folder


def backup_dir(data_folder: Path) -> Path:
    """Not made here: it may be on a disk that is plugged in later."""
    folder = Path(os.environ.get("GOMOKU_BACKUP_DIR") or data_folder / "backups")
    return folder.expanduser().absolute()


def secret_key(folder: Path) -> str:
    if key := os.environ.get("GOMOKU_SECRET_KEY"):
        return key
    path = folder / "secret_key"
    try:
        if not path.exists():
            # Renamed into place, so that a crash cannot leave half a key.
            with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                os.fsync(draft.fileno())
            Path(draft.name).replace(path)
        return path.read_text().strip()
    except OSError as error:
        raise _unusable(folder, error) from error


def database(folder: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    if not url:
        return {
            "ENGINE": "games.runtime.backends.sqlite3",
            "NAME": str(folder / "gomoku.sqlite3"),
            "OPTIONS": {
                # SQLite has no row locks: taking the write lock at BEGIN stands in for them.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                # On macOS a plain fsync leaves the data in the drive's cache.
                "init_command": (
                    "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"
                ),
            },
        }
    problem = "DATABASE_URL must look like postgres://user:password@host:5432/name"
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured(problem)
    try:
        config: dict[str, Any] = dict(dj_database_url.parse(url))
    except ValueError:
        raise ImproperlyConfigured(problem) from None
    config["ENGINE"] = "games.runtime.backends.postgresql"
    # A cursor that outlives its transaction fails behind a pooler such as PgBouncer.
    config["DISABLE_SERVER_SIDE_CURSORS"] = True
    # The pool is for pages. With the 7 database threads, a server has 20 connections.
    config.setdefault("OPTIONS", {})["pool"] = {"min_size": 2, "max_size": 13, "timeout": 10}
    return config


def redis_url() -> str:
    url = os.environ.get("REDIS_URL", "")
    if url and not url.startswith(("redis://", "rediss://", "unix://")):
        raise ImproperlyConfigured("REDIS_URL must look like redis://host:6379/0")
    return url


def channel_layers() -> dict[str, Any]:
    """The hub makes layers of its own, on the same groups: `games.runtime.channel_layer`."""
    url = redis_url()
    if not url:
        return {}
    # The core Redis layer drops messages past a small capacity and times out when idle.
    backend = "channels_redis.pubsub.RedisPubSubChannelLayer"
    return {"default": {"BACKEND": backend, "CONFIG": {"hosts": [url]}}}


def switch(name: str) -> bool:
    """A feature that is on unless the operator turns it off."""
    value = (os.environ.get(name) or "on").lower()
    if value not in ("on", "off"):
        raise ImproperlyConfigured(f"{name} must be on or off")
    return value == "on"


def hosts() -> list[str]:
    named = os.environ.get("GOMOKU_HOSTS", "").replace(",", " ").split()
    return ["localhost", "127.0.0.1", "[::1]", *named]


def proxies() -> list[ipaddress.IPv4Network | ipaddress.IPv6Network]:
    named = os.environ.get("GOMOKU_PROXIES", "").replace(",", " ").split()
    try:
        return [ipaddress.ip_network(name) for name in named]
    except ValueError:
        raise ImproperlyConfigured("GOMOKU_PROXIES must look like 127.0.0.1,10.0.0.0/24") from None


def log_level() -> str:
    level = (os.environ.get("GOMOKU_LOG") or "warning").upper()
    if level not in ("WARNING", "INFO"):
        raise ImproperlyConfigured("GOMOKU_LOG must be warning or info")
    return level


def metrics_token() -> str:
    return os.environ.get("GOMOKU_METRICS_TOKEN", "")


def smtp() -> dict[str, Any]:
    """Django's EMAIL_* settings. The host is empty where the site sends no mail."""
    url = os.environ.get("GOMOKU_SMTP_URL")
    if not url:
        return {"EMAIL_HOST": ""}
    default_ports = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
    try:
        parts = urlsplit(url)
        if parts.scheme not in default_ports or not parts.hostname:
            raise ValueError
        port = parts.port or default_ports[parts.scheme]
    except ValueError:
        raise ImproperlyConfigured(
            "GOMOKU_SMTP_URL must look like smtp+tls://user:password@host:587"
        ) from None
    login = unquote(parts.username or "")
    # Most providers refuse a sender other than the address that logged in.
    sender = login if "@" in login else f"gomoku@{parts.hostname}"
    return {
        "EMAIL_BACKEND": "games.runtime.jobs.mail.QueueBackend",
        "EMAIL_HOST": parts.hostname,
        "EMAIL_PORT": port,
        "EMAIL_HOST_USER": login,
        "EMAIL_HOST_PASSWORD": unquote(parts.password or ""),
        "EMAIL_USE_TLS": parts.scheme == "smtp+tls",
        "EMAIL_USE_SSL": parts.scheme == "smtps",
        "EMAIL_TIMEOUT": 10,
        "DEFAULT_FROM_EMAIL": os.environ.get("GOMOKU_MAIL_FROM") or sender,
    }


def voice() -> tuple[list[str], list[str], str, bool]:
    """STUN URLs, TURN URLs, the TURN secret, and whether calls may go direct."""
    turn_urls = _ice_urls("GOMOKU_TURN_URLS", "turn", r"(\?transport=(udp|tcp))?")
    secret = os.environ.get("GOMOKU_TURN_SECRET", "")
    direct = switch("GOMOKU_VOICE_DIRECT")
    if bool(turn_urls) != bool(secret):
        raise ImproperlyConfigured("GOMOKU_TURN_URLS and GOMOKU_TURN_SECRET must be set together")
    if not direct and not turn_urls:
        raise ImproperlyConfigured("GOMOKU_VOICE_DIRECT=off needs GOMOKU_TURN_URLS")
    return _ice_urls("GOMOKU_STUN_URLS", "stun"), turn_urls, secret, direct


def _ice_urls(name: str, scheme: str, query: str = "") -> list[str]:
    """Checked here, because one bad URL makes a browser refuse every call."""
    urls = os.environ.get(name, "").replace(",", " ").split()
    shape = rf"{scheme}s?:(?:[\w.-]+|\[[0-9a-fA-F:.]+\])(?::(?P<port>\d{{1,5}}))?{query}"
    for url in urls:
        match = re.fullmatch(shape, url, re.ASCII)
        if not match or not 0 < int(match["port"] or 3478) < 65536:
            raise ImproperlyConfigured(f"{name} must look like {scheme}:host:3478")
    return urls


def _unusable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"cannot keep data in {folder} ({error.strerror}); set GOMOKU_DATA_DIR to a writable folder"
    )
