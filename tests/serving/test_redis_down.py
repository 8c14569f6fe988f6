import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from games.runtime import logs
from games.runtime.hub import Hub
from tests.support.services import Redis


def test_a_redis_that_is_down_gets_a_line_a_minute(settings, caplog, monkeypatch):
    library, retries = logging.getLogger("channels_redis.pubsub"), []
    monkeypatch.setattr(library, "filters", [lambda r: not retries.append(r), *library.filters])

    async def until(condition):
        async with asyncio.timeout(30):
            while not condition():  # noqa: ASYNC110
                await asyncio.sleep(0.02)

    async def lose(redis):
        hub = Hub()
        running = asyncio.create_task(hub.run())
        await until(lambda: hub._heard)
        redis.crash()
        await until(lambda: len(retries) >= 3)
        lines = caplog.text.splitlines()
        assert sorted(line.split()[1].split(":")[0] for line in lines) == [
            "channels_redis.pubsub",
            "games.runtime.hub.relay",
        ]
        monkeypatch.setattr(logs, "_QUIET_SECONDS", 0)
        await until(lambda: len(caplog.records) > len(lines))
        running.cancel()

    with Redis() as redis:
        backend = "channels_redis.pubsub.RedisPubSubChannelLayer"
        settings.CHANNEL_LAYERS = {
            "default": {"BACKEND": backend, "CONFIG": {"hosts": [redis.url]}}
        }
        # In a thread of its own, as the browser tests keep a loop running in this one.
        with ThreadPoolExecutor() as thread:
            thread.submit(asyncio.run, lose(redis)).result()
