"""Tops up the site's puzzles from self-play: `python -m games.engine.training.puzzles`.

Every puzzle in the file stays, for people have its address. New ones are added as they are found,
so an interrupted run carries on where it stopped.
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from games.engine import themes
from games.engine.analyst import Analyst
from games.engine.geometry import point_at
from games.engine.puzzle_file import SHIPPED, Row, likeness, shipped
from games.engine.searcher import Searcher
from games.engine.training import selfplay
from games.engine.training.books import Author, UnsuitableError
from games.engine.training.playout import PLAYED
from games.engine.training.recheck import faults_of
from games.rules import Rule
from games.rules.layout import Layout
from games.rules.position import Position
from games.rules.shapes import Kind

# A number is the length of a win.
WANTED: dict[str | int, int] = {
    2: 130,
    3: 380,
    4: 370,
    5: 290,
    6: 160,
    7: 35,
    Kind.TRAP.value: 100,
    themes.DEFENCE: 620,
}
MOST_STONES = 36
_RULES = [Rule.FREESTYLE, Rule.STANDARD, Rule.RENJU]
_PROOF_NODES = 20_000
_LONGEST = 7


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    rows = list(shipped())
    missing = Counter(WANTED) - Counter(map(group_of, rows))
    seen: set[object] = {likeness(row.position) for row in rows}
    chance = random.Random(f"{parser.parse_args().seed} {len(rows)}")
    with Path(str(SHIPPED)).open("a", buffering=1, encoding="utf-8", newline="\n") as file:
        for row in puzzles(Searcher(), missing, seen, chance):
            print(row, file=file)


def group_of(row: Row) -> str | int:
    return next((theme for theme in row.themes if theme in WANTED), row.length)


def puzzles(
    engine: Searcher, missing: Counter[str | int], seen: set[object], chance: random.Random
) -> Iterator[Row]:
    """At most one from a game, until none is missing."""
    while missing := +missing:
        only_traps = set(missing) == {Kind.TRAP}
        rule = Rule.RENJU if only_traps else chance.choice(_RULES)
        turns = selfplay.play(engine, rule, 15, chance.choice([100, 300, 1000]), chance)
        if len(turns) > MOST_STONES + 4:
            continue
        game = Position(rule, 15, tuple(str(point_at(cell)) for cell in turns[:, PLAYED]))
        for row in _candidates(engine, game, missing, chance):
            if missing[group_of(row)] and likeness(row.position) not in seen and not faults_of(row):
                missing[group_of(row)] -= 1
                seen.add(likeness(row.position))
                yield row
                break


def _candidates(
    engine: Searcher, game: Position, missing: Counter[str | int], chance: random.Random
) -> Iterator[Row]:
    """Self-play stops once a game is decided, so the winning line is played on to its five."""
    for decided in range(max(6, len(game.moves) - 5), len(game.moves)):
        if win := Analyst(engine).winning_line(game.at(decided).board(), _PROOF_NODES):
            break
    else:
        return
    start, line = game.at(decided), [str(move) for move in win.moves]
    trapped = Kind.TRAP in themes.themes_of_win(start, line)
    lengths = list(range(2, min(_LONGEST, len(line) // 2 + 1) + 1))
    # The groups that are furthest from full are tried first.
    tries: list[str | int] = [*lengths, themes.DEFENCE]
    tries.sort(key=lambda group: -chance.random() * missing[group] / WANTED[group])
    for group in tries:
        if isinstance(group, str):
            positions = [game.at(ply) for ply in range(decided - 1, 7, -1) if missing[group]]
        elif missing[group] or (trapped and missing[Kind.TRAP]):
            positions = [start.after(*line[: len(line) - 2 * group + 1])]
        else:
            continue
        for position in positions:
            with suppress(UnsuitableError):
                if len(position.moves) <= MOST_STONES:
                    yield (
                        defence_row(engine, position)
                        if isinstance(group, str)
                        else win_row(engine, position, group)
                    )


def win_row(engine: Searcher, position: Position, longest: int) -> Row:
    board = position.board()
    # A forced block makes no puzzle.
    if Layout.of(board).fives(board.turn.other):
        raise UnsuitableError
    author = Author(engine, board)
    length = author.quickest(longest)
    if length is None or length < 2:
        raise UnsuitableError
    solution = author.write_win(length)
    found = themes.themes_of_win(position, solution), themes.estimate_of_win(position, solution)
    return Row(position, length, solution, "win", *found, author.book)


def defence_row(engine: Searcher, position: Position) -> Row:
    author = Author(engine, position.board())
    move, refutations = author.write_defence()
    length, rating = (
        len(author.book["threat"]) // 2 + 1,
        themes.estimate_of_defence(position, refutations),
    )
    return Row(position, length, [move], "defend", [themes.DEFENCE], rating, author.book)


if __name__ == "__main__":
    main()
