"""A Gomocup engine that takes the first free point, after doing what the file FAULTS lists.

Each request for a move uses up one word of that file. What it is sent goes to FAULTS.log.
"""

import os
import sys
from pathlib import Path


def answer(faults, taken, size):
    fault, *rest = faults.read_text().split() or [""]
    faults.write_text(" ".join(rest))
    move = next(f"{x},{y}" for y in range(size) for x in range(size) if f"{x},{y}" not in taken)
    if fault == "crash":
        os._exit(1)
    if fault == "chatter":
        sys.stdout.buffer.write(b"MESSAGE 9,9\r\n\xff\xfe\x00\n" + b"x" * 200_000 + b"\n?\n" * 500)
    wrong = {
        "nonsense": "seven, seven",
        "taken": min(taken, default=""),
        "off_board": "99,-1",
        "suggest": f"SUGGEST {move}",
    }
    taken.add(move)
    return wrong.get(fault, move)


def main(faults):
    taken, size = set(), 0
    print("Faulty, version 1", flush=True)
    with faults.with_suffix(".log").open("a", buffering=1) as log:
        print("has the token" if "TOKEN" in os.environ else "started", os.getpid(), file=log)
        for line in sys.stdin:
            log.write(line)
            command, _, rest = line.strip().partition(" ")
            reply = None
            if command in ("START", "RESTART"):
                taken, size = set(), int(rest or size)
                reply = "OK" if size == 15 else "ERROR only 15"
            elif command == "TURN" or "," in command:
                taken.add(rest or command.rpartition(",")[0])
            elif command == "SWAP2BOARD":
                reply = f"UNKNOWN {next(sys.stdin).strip()}"
            elif command == "PLAY":
                reply = rest
            elif command == "END":
                return
            if command in ("BEGIN", "TURN", "DONE"):
                reply = answer(faults, taken, size)
            if reply:
                print(reply, flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
