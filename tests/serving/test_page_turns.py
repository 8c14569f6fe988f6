"""Few pages are drawn at once, and one that waits holds up no other."""

import asyncio
import threading

from django.http import HttpResponse

from gomoku_site.serving import page_handler


def ask_at_once(count, respond):
    handler = page_handler.PageHandler()
    handler._respond = lambda scope, body: respond() or HttpResponse()

    async def receive():
        return {"type": "http.request"}

    async def everyone():
        sent = asyncio.Queue()
        requests = (handler({}, receive, sent.put) for _ in range(count))
        await asyncio.wait_for(asyncio.gather(*requests), 60)
        return [sent.get_nowait().get("status") for _ in range(sent.qsize())].count(200)

    return asyncio.run(everyone())


def test_a_crowds_pages_are_drawn_two_at_a_time(monkeypatch):
    monkeypatch.setattr(page_handler, "_LONGEST_TURN_SECONDS", 3600)
    pair, threads = threading.Barrier(2, timeout=30), set()

    def respond():
        threads.add(threading.current_thread())
        pair.wait()

    assert ask_at_once(30, respond) == 30
    # A page that has been drawn may still have its thread as the next one begins.
    assert len(threads) <= 4


def test_requests_that_wait_let_the_others_begin():
    everyone = threading.Barrier(8, timeout=30)

    def respond():
        everyone.wait()

    assert ask_at_once(8, respond) == 8
