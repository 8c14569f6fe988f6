import random

import numpy as np
import pytest

from games.engine import patterns, root
from games.engine.features import catch_up
from games.engine.fouls import is_forbidden
from games.engine.geometry import cell_at, point_at
from games.engine.jit import on_arrays
from games.engine.position import read_pattern as _read_pattern
from games.engine.searcher import Budget, Searcher
from games.engine.state import CELLS, count_of
from games.rules import Point, Rule
from tests.rules.diagrams import board_after, drawn
from tests.rules.test_forbidden import FOULS, LEGAL
from tests.rules.test_properties import crowded_game
from tests.support.shared_data import read_lines


@on_arrays
def read_pattern(s, colour, cell, direction):
    return _read_pattern(s, colour, cell, direction)


@on_arrays
def counted(s, colour, threat):
    return count_of(s, colour, threat)


@on_arrays
def network_sums(s):
    catch_up(s)
    return list(s.point_sums[s.updates]), list(s.line_sums[s.updates])


def rebuilt(s, cells):
    """Each free cell's entry, from the stones alone."""
    points = np.zeros(CELLS, np.uint64)
    for cell in cells:
        for colour in (0, 1):
            found = sum(read_pattern(s, colour, cell, way) << 4 * way for way in range(4))
            points[cell] |= np.uint64(
                (found | int(s["meanings"][colour, found]) << 32) << 16 * colour
            )
    return points.view(np.int64)


@pytest.mark.parametrize("rule", Rule)
def test_the_incremental_state_equals_a_rebuilt_one(engine, rule):
    s, game = engine.state, crowded_game(rule, 3)
    chance = random.Random(1)
    for _ in range(8):
        board = board_after(game.moves[: chance.randrange(len(game.moves))], rule, game.size)
        engine.set_board(board)
        engine.best_lines(Budget(nodes=2000))
        everywhere = [Point(c, r) for c in range(game.size) for r in range(game.size)]
        points = rebuilt(s, [cell_at(p) for p in everywhere if not board.stone_at(p)])
        assert (s["points"] == points).all()
        fresh = Searcher()
        fresh.set_board(board)
        assert network_sums(s) == network_sums(fresh.state)
        fours = np.unpackbits(s["fours"][s["stones"]].view(np.uint8), bitorder="little")
        for colour in (0, 1):
            threats = root.threats(s, colour)
            assert (fours.reshape(2, CELLS)[colour] == (threats >= patterns.MAKES_FOUR)).all()
            for threat in (patterns.SUSPECT, *range(patterns.MAKES_DOUBLE_THREE, patterns.THREATS)):
                assert counted(s, colour, threat) == (threats == threat).sum()


def forbidden(engine, board):
    engine.set_board(board)
    suspects = np.flatnonzero(root.threats(engine.state, patterns.BLACK) == patterns.SUSPECT)
    return {str(point_at(cell)) for cell in suspects if is_forbidden(engine.state, cell)}


def test_its_fouls_are_those_of_the_rules(engine):
    boards = [crowded_game(Rule.RENJU, seed) for seed in range(60)]
    expected = [set(map(str, board.forbidden_points())) for board in boards]
    assert any(expected)
    assert [forbidden(engine, board) for board in boards] == expected


def test_its_fouls_are_those_of_the_drawn_cases(engine):
    for diagram, is_foul in [
        *((d, True) for d, _ in FOULS.values()),
        *((d, False) for d in LEGAL.values()),
    ]:
        board, point = drawn(diagram, "renju")
        assert (str(point) in forbidden(engine, board)) == is_foul, diagram


def test_its_fouls_are_those_of_the_reference_positions(engine):
    for position in read_lines("forbidden.jsonl"):
        assert forbidden(engine, board_after(position["moves"], "renju")) == set(
            position["forbidden"]
        )
