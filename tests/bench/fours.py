"""The solver of wins by fours, on more positions than a test has time for. See docs/solver.md."""

import argparse
import time
from collections import Counter

import pytest

from games.rules import Board, Rule
from games.rules.forcing import SearchLimitError, Solver
from games.rules.layout import Layout
from tests.rules.test_fours import compare_with_and_without_plans, compare_with_the_plain_search
from tests.support.shared_data import read_lines

MOST_NODES = 30_000


def real_positions():
    found, nodes, began = Counter(), [], time.process_time()
    for game in read_lines("games.jsonl"):
        board = Board(game["size"], game["rule"])
        for move in game["moves"]:
            solver = Solver(Layout.of(board), MOST_NODES)
            try:
                found["win" if solver.win(board.turn, fours_only=True) else "none"] += 1
            except SearchLimitError:
                found["limit"] += 1
            nodes.append(solver.nodes)
            board.play(move)
    nodes.sort()
    print(f"{len(nodes)} real positions in {time.process_time() - began:.0f} s: {dict(found)}")
    print(f"nodes: 99% under {nodes[len(nodes) * 99 // 100]}, most {nodes[-1]}, all {sum(nodes)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--positions", type=int, default=1000, help="for each rule set")
    options = parser.parse_args()
    for rule in Rule:
        plain = compare_with_the_plain_search(rule, options.seed, options.positions, 5000)
        with pytest.MonkeyPatch.context() as patch:
            unplanned = compare_with_and_without_plans(patch, rule, options.seed, options.positions)
        for other, lengths in (("the plain search", plain), ("itself without plans", unplanned)):
            wins = lengths.total() - lengths[None]
            print(f"{rule}: agrees with {other} on {lengths.total()}, {wins} wins", flush=True)
    real_positions()


if __name__ == "__main__":
    main()
