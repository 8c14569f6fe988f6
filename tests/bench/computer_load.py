"""Fifty games against level 8 at once on a loopback server, beside one between two people."""

import random
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from tests.rules.diagrams import full_board_draw
from tests.support.clients import Duel, Visitor, open_clients
from tests.support.server import Server

GAMES, SECONDS = 50, 25
POINTS = full_board_draw(15)


def seated(server):
    person = Visitor(server).register()
    socket = person.join(person.make_table(computer={"level": 8}))
    socket.send("sit", seat="black")
    socket.send("ready")
    socket.expect("game")
    return socket


def waits_for_replies(socket, seconds):
    """Plays random points without a pause, starting again after each loss."""
    waits, end = [], time.monotonic() + seconds
    while not waits or time.monotonic() < end:
        game = socket.latest["game"]
        if game["result"]:
            socket.send("ready")
            socket.expect("game", lambda game: not game["result"] and game["to_act"] != "Computer")
            continue
        sent = time.monotonic()
        socket.move(random.choice([point for point in POINTS if point not in game["moves"]]))
        socket.expect("game", lambda game: game["to_act"] != "Computer")
        waits.append(time.monotonic() - sent)
    return waits


def median_delay_ms(duel, points):
    delays = []
    for point in points:
        sent = time.monotonic()
        duel.play([point])
        delays.append(1000 * (time.monotonic() - sent))
        time.sleep(0.2)
    return statistics.median(delays)


def main():
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        sockets = [seated(server) for _ in range(GAMES)]
        waits_for_replies(sockets[0], 0)
        duel = Duel(server)
        alone = median_delay_ms(duel, POINTS[:30])
        with ThreadPoolExecutor(GAMES) as threads:
            games = [threads.submit(waits_for_replies, socket, SECONDS) for socket in sockets]
            crowded = median_delay_ms(duel, POINTS[30:120])
        waits = [wait for game in games for wait in game.result()]
        memory = max(
            child.memory_info().rss for child in psutil.Process(server.process.pid).children()
        )
        print(f"people's moves: {crowded:.0f} ms, {crowded / alone:.1f}x the idle {alone:.0f} ms")
        print(f"replies: median {statistics.median(waits):.1f} s, longest {max(waits):.1f} s")
        print(f"largest engine process: {memory / 1e6:.0f} MB")
        for client in open_clients:
            client.close()


if __name__ == "__main__":
    main()
