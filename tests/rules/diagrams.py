from itertools import zip_longest

from games.rules import Board, Colour, Point
from games.rules.layout import Layout


def board_after(moves, rule="freestyle", size=15):
    board = Board(size=size, rule=rule)
    for move in moves.split() if isinstance(moves, str) else moves:
        board.play(move)
    return board


def drawn(diagram, rule, to_move="black", left=2, spacing=2):
    """Set up a diagram of X (black) and O (white); return the board and the point marked `*`.

    Spare stones go along the edges. At the usual spacing, three of them can make a four.
    """
    marks = {"X": [], "O": [], "*": [], ".": []}
    for row, line in enumerate(diagram.split()):
        for column, mark in enumerate(line):
            marks[mark].append(Point(left + column, 10 - row))
    black, white = marks["X"], marks["O"]
    far_away = (Point(column, row) for row in (0, 14, 2) for column in range(0, 15, spacing))
    lead = 0 if to_move == "black" else 1
    while len(black) - len(white) != lead:
        (white if len(black) - len(white) > lead else black).append(next(far_away))
    moves = [move for pair in zip_longest(black, white) for move in pair if move]
    return board_after(moves, rule), marks["*"][0]


def laid_out(diagram, rule):
    """The diagram's stones alone, with its top left at e11, and the point marked `*`."""
    rows = enumerate(diagram.split())
    marks = {Point(4 + x, 10 - y): mark for y, line in rows for x, mark in enumerate(line)}
    colours = {"X": Colour.BLACK, "O": Colour.WHITE}
    stones = {point: colours[mark] for point, mark in marks.items() if mark in colours}
    return Layout(rule, 15, stones), next(point for point in marks if marks[point] == "*")


def full_board_draw(size):
    """Moves that fill a board with no run longer than two."""
    points = [Point(column, row) for row in range(size) for column in range(size)]
    sides = [[p for p in points if (p.column // 2 + p.row) % 2 == side] for side in (0, 1)]
    return [str(move) for pair in zip_longest(*sides) for move in pair if move]
