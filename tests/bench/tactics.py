"""Plays out the reference tactics against a defender, and compares the two programs' speeds."""

import argparse
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from tests.bench.arena import board_after, play_out
from tests.bench.brains import Brain
from tests.support.shared_data import read_lines


def converts(options, positions):
    """For each position, whether the attacker won it."""
    results = []
    for size, rule in {(position["size"], position["rule"]) for position in positions}:
        with (
            closing(Brain(options.attacker, size, rule, options.ms)) as attacker,
            closing(Brain(options.defender, size, rule, options.ms)) as defender,
        ):
            for position in positions:
                if (position["size"], position["rule"]) == (size, rule):
                    board = board_after(position["moves"], size, rule)
                    brains = (attacker, defender) if board.turn == "black" else (defender, attacker)
                    score, _ = play_out(board, brains)
                    results.append(score == (brains[0] is attacker))
    return results


def nodes_a_second(command):
    """Over a second's thought on ten even openings, by the program's own last count."""
    nodes = ms = 0
    with closing(Brain(command, 15, "freestyle", 1000)) as brain:
        for opening in read_lines("openings-even.jsonl")[:10]:
            brain.new_game()
            brain.move(board_after(opening["moves"], 15, "freestyle").moves)
            count, unit, time = re.findall(r"(?i)nodes? (\d+)([KM]?)\D+(\d+)", str(brain.messages))[
                -1
            ]
            nodes += int(count) * {"": 1, "K": 1e3, "M": 1e6}[unit]
            ms += int(time)
    return 1000 * nodes / ms


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("attacker")
    parser.add_argument("defender")
    parser.add_argument("--ms", type=int, default=500)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    positions = read_lines("tactics.jsonl")
    shares = [positions[job :: options.jobs] for job in range(options.jobs)]
    with ThreadPoolExecutor(options.jobs) as threads:
        won = sum(map(sum, threads.map(lambda share: converts(options, share), shares)))
    print(f"converted {won} of {len(positions)}")
    ours, theirs = nodes_a_second(options.attacker), nodes_a_second(options.defender)
    print(f"nodes a second: {ours:,.0f} against {theirs:,.0f}, ratio {ours / theirs:.2f}")


if __name__ == "__main__":
    main()
