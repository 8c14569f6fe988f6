"""Any program that speaks the Gomocup protocol."""

import queue
import re
import shlex
import subprocess
import threading
import time

from games.engine.protocol import STILL_COMPILING
from games.rules import Point

RULE_BITS = {"freestyle": 0, "standard": 1, "renju": 4, "caro": 9}
_PLENTY_MS = 100_000_000
# Some engines drop a command that comes the instant after their move.
_SETTLE_SECONDS = 0.004


class BrainError(Exception):
    pass


class Brain:
    def __init__(self, command, size, rule, ms, nodes=0):
        self.size, self.rule, self.ms, self.nodes = size, rule, ms, nodes
        self.slowest_ms, self.messages = 0, []
        self._process = subprocess.Popen(
            shlex.split(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self._lines = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()
        self._ask(f"START {size}", "OK", seconds=180)

    def new_game(self):
        settings = {"timeout_turn": self.ms, "timeout_match": _PLENTY_MS, "time_left": _PLENTY_MS}
        settings["rule"] = RULE_BITS[self.rule]
        if self.nodes:
            settings |= {"timeout_turn": _PLENTY_MS, "max_node": self.nodes}
        info = "".join(f"INFO {key} {value}\n" for key, value in settings.items())
        self._ask(f"{info}RESTART", "OK", seconds=60)
        self._knows_position = False

    def move(self, moves):
        """Its answer to a game's moves so far."""
        if self._knows_position:
            command = f"TURN {self._written(moves[-1])}"
        else:
            stones = (
                f"{self._written(m)},{1 + (len(moves) - ply) % 2}\n" for ply, m in enumerate(moves)
            )
            command = f"BOARD\n{''.join(stones)}DONE"
        self._knows_position, self.messages = True, []
        answer = self._ask(command, r"(\d+),(\d+)", seconds=10 + self.ms / 100)
        self.slowest_ms = max(self.slowest_ms, 1000 * (time.monotonic() - self._asked_at))
        return Point(int(answer[1]), self.size - 1 - int(answer[2]))

    def close(self):
        self._process.kill()
        self._process.wait()

    def _written(self, point):
        return f"{point.column},{self.size - 1 - point.row}"

    def _read(self):
        for line in self._process.stdout:
            self._lines.put(line.strip())
        self._lines.put("ERROR it has exited")

    def _ask(self, command, pattern, seconds):
        time.sleep(_SETTLE_SECONDS)
        self._asked_at = time.monotonic()
        self._process.stdin.write(command + "\n")
        self._process.stdin.flush()
        while True:
            try:
                line = self._lines.get(timeout=max(0, self._asked_at + seconds - time.monotonic()))
            except queue.Empty:
                raise BrainError(f"no answer to {command!r}") from None
            if answer := re.fullmatch(pattern, line):
                return answer
            if line == STILL_COMPILING:
                raise SystemExit("Run `gomoku engine --compile` first, or level 1 is measured.")
            if line.startswith("ERROR"):
                raise BrainError(line)
            self.messages.append(line)
