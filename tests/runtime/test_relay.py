"""Hubs of several processes, as objects in this one, on a real Redis."""

import asyncio
import functools
from concurrent.futures import ThreadPoolExecutor

import pytest
import redis as redis_py

from games.runtime import logs, relay, subscriptions
from games.runtime.channel_layer import ChannelLayer
from games.runtime.hub import Hub
from games.runtime.subscriptions import Subscriptions
from tests.support.programs import frozen
from tests.support.services import GROUP, Redis

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def redis(settings, monkeypatch):
    # A busy machine must not pass for a fault.
    monkeypatch.setattr(relay, "_SILENT_SECONDS", 60)
    monkeypatch.setattr(subscriptions, "_PATIENCE_SECONDS", 60)
    monkeypatch.setattr(subscriptions, "_DEAD_SECONDS", 60)
    monkeypatch.setattr(relay, "_PING_SECONDS", 0.05)
    monkeypatch.setattr(relay, "_RECONNECT_SECONDS", 0.05)
    monkeypatch.setattr(relay.logger, "filters", [logs.OnceAMinute()])
    with Redis() as running, redis_py.Redis.from_url(running.url) as running.client:
        settings.REDIS_URL = running.url
        yield running


def on_a_loop(test):
    """In a thread of its own, as the browser tests keep a loop running in this one."""

    @functools.wraps(test)
    def run(**fixtures):
        with ThreadPoolExecutor() as thread:
            thread.submit(asyncio.run, asyncio.wait_for(test(**fixtures), 40)).result()

    return run


async def until(condition):
    while not condition():  # noqa: ASYNC110
        await asyncio.sleep(0.01)


def subscribers(redis, topic):
    return redis.client.pubsub_numsub(GROUP + topic)[0][1]


class Process:
    def __init__(self, *woken_by_others):
        self.hub, self.heard = Hub(), []
        self.task = asyncio.create_task(self.hub.run(*woken_by_others))

    async def hear(self, event):
        self.heard.append(event["text"])

    async def listen(self, *topics):
        await until(lambda: self.hub.gaps)
        for topic in topics:
            self.hub.subscribe(topic, self.hear)
        await self.hub.subscribed()
        return self

    def say(self, topic, text):
        self.hub.publish(topic, {"kind": "game", "text": text})

    async def has_heard(self, *texts):
        await until(lambda: texts[-1] in self.heard)
        assert self.heard == list(texts)

    async def hears_the_pings_of(self, other):
        await until(lambda: other.hub._relay._name in self.hub._relay._heard)


async def kept(redis, on_gap):
    """Subscriptions without a relay, whose pings have gaps of their own."""
    wanted = Subscriptions(lambda message: None, on_gap)
    task = asyncio.create_task(wanted.keep(ChannelLayer(redis.url)))
    await until(lambda: wanted._connected)
    return wanted, task


@on_a_loop
async def test_a_process_hears_its_own_topics_once_and_in_order(redis):
    one, other = await Process().listen("a"), await Process().listen("a", "b")
    for number, topic in enumerate("abcba"):
        one.say(topic, f"{topic}{number}")
    await other.has_heard("a0", "b1", "b3", "a4")
    other.say("a", "reply")
    await one.has_heard("a0", "a4", "reply")
    assert [subscribers(redis, topic) for topic in "abc"] == [2, 1, 0]


@on_a_loop
async def test_a_subscription_lasts_as_long_as_its_last_listener(redis):
    one, second = await Process().listen("a", "b"), asyncio.Queue().put
    one.hub.subscribe("a", second)
    one.hub.unsubscribe("a", one.hear)
    one.hub.unsubscribe("b", one.hear)
    await until(lambda: not subscribers(redis, "b"))
    assert subscribers(redis, "a") == 1
    one.hub.unsubscribe("a", second)
    await until(lambda: not subscribers(redis, "a"))


@on_a_loop
async def test_only_a_worker_is_woken_by_others():
    sender, server = await Process().listen(), await Process().listen("last")
    worker = await Process("computer").listen("last")
    for process in (server, worker):
        process.hub.subscribe_here("computer", process.hear)
    await server.hub.subscribed()
    sender.say("computer", "wake")
    sender.say("last", "last")
    await worker.has_heard("wake", "last")
    await server.has_heard("last")


@on_a_loop
async def test_a_management_command_is_heard():
    server = await Process().listen("a")
    await asyncio.to_thread(Hub().publish, "a", {"kind": "game", "text": "from a shell"})
    await server.has_heard("from a shell")


@on_a_loop
async def test_a_reader_waits_until_redis_has_its_subscription(redis):
    one = await Process().listen("a")
    with frozen(redis):
        # Dropped and taken again, so that an earlier confirmation must not count.
        one.hub.unsubscribe("a", one.hear)
        await asyncio.sleep(0)
        listening = asyncio.create_task(one.listen("a"))
        done, _ = await asyncio.wait([listening], timeout=0.2)
        assert not done
    await listening
    assert subscribers(redis, "a") == 1


@on_a_loop
async def test_a_reader_that_could_not_wait_is_told_once_its_subscription_holds(redis, monkeypatch):
    monkeypatch.setattr(subscriptions, "_PATIENCE_SECONDS", 0.05)
    at_each_gap = []
    wanted, _ = await kept(redis, lambda: at_each_gap.append(subscribers(redis, "late")))
    with frozen(redis):
        wanted.add("early")
        await wanted.confirmed()
        wanted.add("late")
        await wanted.confirmed()
        assert at_each_gap == [0]
    await until(lambda: len(at_each_gap) > 1)
    assert at_each_gap == [0, 1]


@on_a_loop
async def test_a_connection_that_stays_silent_is_given_up(redis, monkeypatch):
    monkeypatch.setattr(subscriptions, "_DEAD_SECONDS", 0.05)
    _, task = await kept(redis, lambda: None)
    with pytest.raises(TimeoutError, match="nothing came"):
        await task


@on_a_loop
async def test_after_a_restart_the_gap_is_told_with_the_subscriptions_back(redis, monkeypatch):
    monkeypatch.setattr(relay, "_PING_SECONDS", 60)
    one = await Process().listen("kept", "dropped")
    redis.crash()
    one.hub.unsubscribe("dropped", one.hear)
    await one.listen("added")
    gaps = one.hub.gaps
    redis.start()
    await until(lambda: one.hub.gaps > gaps)
    with redis_py.Redis.from_url(redis.url) as client:
        groups = {name.decode().removeprefix(GROUP) for name in client.pubsub_channels(f"{GROUP}*")}
    assert groups == {"pings", "kept", "added"}
    (await Process().listen()).say("added", "after")
    await one.has_heard("after")


@on_a_loop
async def test_a_connection_that_is_mended_between_two_pings_leaves_a_gap(redis, monkeypatch):
    monkeypatch.setattr(relay, "_PING_SECONDS", 60)
    one = await Process().listen("a")
    gaps = one.hub.gaps
    assert redis.client.client_kill_filter(_type="pubsub") == 1
    await until(lambda: one.hub.gaps > gaps)
    assert subscribers(redis, "a") == 1


@on_a_loop
async def test_a_sender_that_loses_an_event_says_so(redis, settings):
    one = await Process().listen("a")
    only_pings = ("on", ">secret", "+@all", "resetchannels", f"&{GROUP}pings", "&*specific*")
    redis.client.execute_command("ACL", "SETUSER", "limited", *only_pings)
    settings.REDIS_URL = redis.url.replace("//", "//limited:secret@")
    other = await Process().listen()
    await one.hears_the_pings_of(other)
    gaps = one.hub.gaps
    other.say("a", "refused")
    await until(lambda: one.hub.gaps > gaps)
    assert one.heard == []


@on_a_loop
async def test_a_sender_that_dies_leaves_a_gap(monkeypatch):
    one, other = await Process().listen(), await Process().listen()
    await one.hears_the_pings_of(other)
    gaps = one.hub.gaps
    other.task.cancel()
    monkeypatch.setattr(relay, "_SILENT_SECONDS", 0.3)
    await until(lambda: one.hub.gaps > gaps)


@on_a_loop
async def test_a_redis_that_is_down_gets_a_line_a_minute(redis, caplog, monkeypatch):
    tries = []
    relay.logger.filters.insert(0, lambda record: not tries.append(record.msg))
    one = await Process().listen()
    redis.crash()
    await one.listen("a")
    await until(lambda: len(set(tries)) == 2 and min(map(tries.count, tries)) >= 3)
    complaints = [message.split(":")[0] for message in caplog.messages]
    assert {"Cannot listen to Redis", "Cannot send to Redis"} <= set(complaints)
    assert len(caplog.text.splitlines()) == len(set(complaints))
    monkeypatch.setattr(logs, "_QUIET_SECONDS", 0)
    await until(lambda: len(caplog.records) > len(complaints))
