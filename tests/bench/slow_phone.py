"""The table page on a slow phone, beside 0.1.0: `python -m tests.bench.slow_phone`.

The delay is a relay's, since Chromium's own does not apply to a socket's messages or to connecting.
"""

import asyncio
import contextlib
import statistics
import threading
import time
from types import SimpleNamespace

from playwright.sync_api import sync_playwright

from tests.bench.first_release import now_and_then
from tests.bench.load import compare
from tests.browser.person import PHONE, Person
from tests.browser.seating import log_in
from tests.support.clients import Duel
from tests.support.programs import eventually, require

ROUND_TRIP, SLOWDOWN, TIMES = 0.4, 4, 5
_NOTE_WHEN_PLAYABLE = """new MutationObserver(() => {
    if (document.querySelector("#board .playable")) window.playableAt ??= performance.now();
}).observe(document, {subtree: true, attributes: true})"""
_ASKED = """performance.getEntriesByType("resource").filter(
    entry => entry.transferSize && entry.startTime < window.playableAt).length"""


async def _pass_on(reader, writer, not_before=0.0):
    def later(action, *arguments):
        nonlocal not_before
        not_before = max(time.monotonic(), not_before + 1e-5)
        asyncio.get_running_loop().call_at(not_before + ROUND_TRIP / 2, action, *arguments)

    with contextlib.suppress(ConnectionError):
        while data := await reader.read(1 << 16):
            later(writer.write, data)
    later(writer.close)


def far_away(server):
    """The same server, behind a relay on loopback that lasts as long as this process."""

    async def relay(reader, writer):
        connected = time.monotonic() + ROUND_TRIP
        answers, requests = await asyncio.open_connection("127.0.0.1", server.port)
        await asyncio.gather(_pass_on(reader, requests, connected), _pass_on(answers, writer))

    loop = asyncio.new_event_loop()
    listening = loop.run_until_complete(asyncio.start_server(relay, "127.0.0.1"))
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return SimpleNamespace(url=f"http://127.0.0.1:{listening.sockets[0].getsockname()[1]}")


def two_visits(browser, server, address):
    """For each: the ms until the board can be played on, and the files asked for by then."""
    duel = Duel(server)
    duel.play("h8 h9")
    page = log_in(Person(browser, address, **PHONE), duel.people[0], address).page
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    page.add_init_script(_NOTE_WHEN_PLAYABLE)
    for _ in range(2):
        page.goto(f"/tables/{duel.table}/")
        playable_at = eventually(lambda: page.evaluate("window.playableAt"), "the board", 60)
        yield playable_at, page.evaluate(_ASKED)
        page.goto("about:blank")
    page.context.close()


def main():
    with now_and_then() as servers:
        addresses = {name: far_away(server) for name, server in servers.items()}
        visits = {name: [] for name in servers}
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=require("chromium"))
            for _ in range(TIMES):
                for name, server in servers.items():
                    visits[name].append(list(two_visits(browser, server, addresses[name])))
    for visit, which in enumerate(("first", "second")):
        for figure, what in enumerate(("ms until the board can be used", "files asked for")):
            medians = {
                name: statistics.median(each[visit][figure] for each in times)
                for name, times in visits.items()
            }
            compare(f"The {which} visit, {what}", medians)


if __name__ == "__main__":
    main()
