"""Time and memory to read a large tree: `python -m tests.bench.libraries`."""

import argparse
import multiprocessing
import random
import resource
import time
from concurrent.futures import ProcessPoolExecutor

from games.records.limits import MAX_NODES
from games.records.problems import RecordError
from games.records.renlib_writing import write_library
from games.records.sgf_syntax import sgf_grammar
from games.records.sgf_trees import write_trees
from games.records.tree import Tree
from games.records.tree_reading import read_trees
from games.rules import Point

POINTS = [Point(column, row) for column in range(15) for row in range(15)]
SHARE_WITH_COMMENTS = 0.05


def generated(count):
    """As SGF and as a library. Every move has a label, as in a library that proves an opening."""
    chance, tree = random.Random(1), Tree()
    path = [tree.root]
    while count:
        if len(path) > 30 or chance.random() < 0.2:
            del path[max(1, len(path) - chance.randint(1, 6)) :]
        parent, point = path[-1], chance.choice(POINTS)
        if any(node.move == point for node in path):
            continue
        path.append(parent.child(point))
        if point in parent.labels:
            continue
        parent.set_label(point, chance.choice("ac"))
        if chance.random() < SHARE_WITH_COMMENTS:
            path[-1].comment = f"白棋最强的防守，黑棋仍然必胜。变化{count}"
        count -= 1
    return write_trees([tree]), write_library([tree]).data


def measured(read, data):
    began = time.process_time()
    try:
        read(data)
        outcome = "read"
    except RecordError as error:
        outcome = error.problem.code
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    return outcome, time.process_time() - began, peak


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nodes", type=int, default=150_000)
    # A process for each step, so that none inherits another's peak of memory.
    with ProcessPoolExecutor(
        1, multiprocessing.get_context("spawn"), max_tasks_per_child=1
    ) as pool:
        sgf, library = pool.submit(generated, parser.parse_args().nodes).result()
        cases = {
            "sgfmill": (sgf_grammar.parse_sgf_game, sgf),
            "SGF": (read_trees, sgf),
            "library": (read_trees, library),
            "past the limit": (read_trees, library[:20] + b"\x78\xc0" * (MAX_NODES + 1)),
        }
        baseline = None
        for name, case in cases.items():
            outcome, seconds, peak = pool.submit(measured, *case).result()
            baseline = baseline or seconds
            print(
                f"{name}: {outcome} in {seconds:.2f} s, {seconds / baseline:.2f} times, {peak} MB"
            )


if __name__ == "__main__":
    main()
