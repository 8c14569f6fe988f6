"""The site as the bot reaches it: who the token belongs to, and sockets that reconnect."""

import asyncio
import json
import logging
import random
import re
from collections.abc import AsyncGenerator
from contextlib import closing
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any
from urllib.parse import urlsplit

from autobahn.asyncio.websocket import WebSocketClientFactory, WebSocketClientProtocol

logger = logging.getLogger(__name__)

Message = dict[str, Any]

# A heartbeat comes every 5 s.
_SILENCE_SECONDS = 15
_FIRST_RETRY_SECONDS, _LAST_RETRY_SECONDS = 0.2, 5
_LONGEST_MESSAGE = 1 << 20
_BAD_TOKEN, _NO_SUCH_TABLE = 4001, 4004
_REFUSED = "the site refuses TOKEN. Make a token in Settings, under the bot's account"


class SiteError(Exception):
    """The bot cannot play on this site."""


class UnreachableError(SiteError):
    """The site may answer later."""


class Site:
    def __init__(self, url: str, token: str) -> None:
        try:
            parts = urlsplit(url)
            self.secure = parts.scheme == "https"
            self.host, self.port = parts.hostname or "", parts.port or (443 if self.secure else 80)
        except ValueError:
            self.host = ""
        if not self.host or parts.scheme not in ("http", "https") or parts.username:
            raise SiteError(f"{url!r} is not a site's address, such as https://example.org")
        if not re.fullmatch("[!-~]+", token):
            raise SiteError("set TOKEN to a token from the Settings page of the bot's account")
        self._prefix = parts.path.rstrip("/")
        self.url = f"{parts.scheme}://{parts.netloc}{self._prefix}"
        self.headers = {"Authorization": f"Bearer {token}"}

    def bot_name(self) -> str:
        """The token's account, which must be marked as a bot.

        No redirect is followed, so the token goes to the given site alone.
        """
        kind = HTTPSConnection if self.secure else HTTPConnection
        try:
            with closing(kind(self.host, self.port, timeout=_SILENCE_SECONDS)) as connection:
                connection.request("GET", f"{self._prefix}/api/v1/me/", headers=self.headers)
                answer = connection.getresponse()
                body = answer.read(_LONGEST_MESSAGE)
        except (OSError, HTTPException, ValueError) as error:
            raise UnreachableError(f"cannot reach {self.url}: {error}") from None
        if answer.status == 401:
            raise SiteError(_REFUSED)
        if answer.status != 200 or "username" not in (account := _parsed(body)):
            raise UnreachableError(f"{self.url}/api/v1/me/ gave no account (HTTP {answer.status})")
        if not account.get("bot"):
            raise SiteError(
                f"{account['username']} is not marked as a bot. Opponents must know, so tick "
                f'"This account is a bot" at {self.url}/accounts/settings/'
            )
        return str(account["username"])


class Socket:
    """What is sent while it is down is dropped. The site repeats its state on each connection."""

    def __init__(self, site: Site, path: str) -> None:
        self._site, self._path = site, path
        self._connection: _Connection | None = None

    def send(self, message: Message) -> None:
        if self._connection and self._connection.state == self._connection.STATE_OPEN:
            self._connection.sendMessage(json.dumps(message).encode())  # type: ignore[no-untyped-call]

    async def messages(self) -> AsyncGenerator[Message, None]:
        """It ends only if the table is gone."""
        delay = _FIRST_RETRY_SECONDS
        while True:
            connection = _Connection()
            try:
                await self._open(connection)
                while message := await connection.next_message():
                    if message["type"] == "heartbeat":
                        delay = _FIRST_RETRY_SECONDS
                        self.send({"type": "pong", "id": message["id"]})
                    yield message
                trouble = f"it closed with code {connection.close_code}"
            except OSError as error:
                trouble = str(error) or "the site is silent"
            finally:
                connection.abort()
            if connection.close_code == _BAD_TOKEN:
                raise SiteError(_REFUSED)
            if connection.close_code == _NO_SUCH_TABLE:
                return
            if delay == _FIRST_RETRY_SECONDS:
                logger.warning("Connecting to %s again: %s", self._path, trouble)
            await asyncio.sleep(delay * random.uniform(0.5, 1))
            delay = min(2 * delay, _LAST_RETRY_SECONDS)

    async def _open(self, connection: "_Connection") -> None:
        site, loop = self._site, asyncio.get_running_loop()
        url = site.url.replace("http", "ws", 1) + self._path
        factory: Any = WebSocketClientFactory(url, headers=site.headers, loop=loop)  # type: ignore[no-untyped-call]
        factory.setProtocolOptions(
            openHandshakeTimeout=_SILENCE_SECONDS, maxMessagePayloadSize=_LONGEST_MESSAGE
        )
        connection.factory = factory
        async with asyncio.timeout(_SILENCE_SECONDS):
            await loop.create_connection(lambda: connection, site.host, site.port, ssl=site.secure)
        self._connection = connection


class _Connection(WebSocketClientProtocol):
    factory: WebSocketClientFactory

    def __init__(self) -> None:
        super().__init__()
        self.close_code: int | None = None
        self._inbox: asyncio.Queue[Message | None] = asyncio.Queue()

    async def next_message(self) -> Message | None:
        """None once it has closed."""
        async with asyncio.timeout(_SILENCE_SECONDS):
            return await self._inbox.get()

    def abort(self) -> None:
        if transport := getattr(self, "transport", None):
            transport.abort()

    def onMessage(self, payload: bytes, isBinary: bool) -> None:  # noqa: N802, N803
        if "type" in (message := _parsed(payload)):
            self._inbox.put_nowait(message)

    def onClose(self, wasClean: bool, code: int | None, reason: str | None) -> None:  # noqa: N802, N803
        self.close_code = code
        self._inbox.put_nowait(None)


def _parsed(text: bytes) -> Message:
    try:
        value = json.loads(text)
    except ValueError:
        return {}
    return value if isinstance(value, dict) else {}
