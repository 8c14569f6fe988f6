"""A slow search that shares only the rules with the solver, and positions to try both on."""

from games.rules import Board, Colour, Point
from games.rules.forbidden import foul_at
from games.rules.fours import FourSolver
from games.rules.grid import BLACK, EMPTY, STONES, WHITE, Grid
from games.rules.layout import Layout
from games.rules.rule_sets import Rule, is_winning_run
from games.rules.search_limit import SearchLimit


class TooSlowError(Exception):
    pass


class PlainSearch:
    def __init__(self, board, most_stones):
        self.rule, self.grid, self.stones_left = board.rule, Grid(board.size), most_stones
        for point, colour in board.stones.items():
            self.grid.cells[self.grid.index(point)] = STONES[colour]
        self.own = STONES[board.turn]
        self.other = BLACK + WHITE - self.own
        self.points, self.known = self.grid.empty_cells(), {}

    def by_fours(self):
        """The fewest moves in which the side to move wins by fours, or None."""
        key = bytes(self.grid.cells)
        if key not in self.known:
            self.known[key] = 1 if self.fives(self.own) else self.by_a_four()
        return self.known[key]

    def by_a_four(self):
        lengths = []
        cells, steps = self.grid.cells, self.grid.steps
        crowded = [
            index
            for index in self.points
            if any(cells[index - 4 * s : index + 5 * s : s].count(self.own) >= 3 for s in steps)
        ]
        for index in self.each_move(self.own, crowded):
            if self.fives(self.own, self.in_line_with(index)) and not self.fives(self.other):
                fives = self.fives(self.own)
                on_its_lines = [index + away * step for step in steps for away in range(-5, 6)]
                replies = [
                    1 if self.fives(self.own, fives) else self.by_fours()
                    for _ in self.each_move(self.other, on_its_lines)
                ]
                lengths += [1 + max(replies, default=1)] if all(replies) else []
        return min(lengths, default=None)

    def each_move(self, stone, points):
        """Each legal move stands on the board while it is yielded."""
        cells, restricted = self.grid.cells, self.rule is Rule.RENJU and stone == BLACK
        for index in points:
            if cells[index] == EMPTY and not (restricted and foul_at(self.grid, index)):
                self.stones_left -= 1
                if self.stones_left < 0:
                    raise TooSlowError
                cells[index] = stone
                yield index
                cells[index] = EMPTY

    def in_line_with(self, index):
        """The first point past the stone's run, each way. A new five can be nowhere else."""
        grid = self.grid
        return [end for step in grid.steps for end in grid.ends(grid.run(index, step, self.own))]

    def fives(self, stone, among=None):
        grid, cells = self.grid, self.grid.cells
        return [
            index
            for index in among or self.points
            if cells[index] == EMPTY
            for step in grid.steps
            if stone in (cells[index - step], cells[index + step])
            and is_winning_run(self.rule, grid, grid.run(index, step, stone), stone)
        ]


def scattered(chance, rule, size, stones, span=None):
    """Random stones in a corner or about the centre.

    Most random positions are won at once, so a stone that would allow a quick win is mostly left
    out. The solver judges that, which is why some positions are left as they fall.
    """
    board, layout, span = Board(size, rule), Layout(rule, size, {}), span or size
    solvers = {colour: FourSolver(layout, colour, SearchLimit(10**6)) for colour in Colour}
    margin, too_quick = chance.choice([0, (size - span) // 2]), chance.choice([1, 2, 2, 3, 3])
    points = [Point(margin + x, margin + y) for x in range(span) for y in range(span)]
    chance.shuffle(points)
    for point in points:
        index, colour = layout.grid.index(point), board.turn
        if len(board.moves) < stones and layout.is_legal(index, colour):
            layout.place(index, colour)
            is_last = len(board.moves) == stones - 1
            if not is_last and solvers[colour].win(
                too_quick if colour is Colour.of_ply(stones) else 1
            ):
                layout.lift(index, colour)
            else:
                board.play(point)
    return board


def replay(board, line, fours_only=True):
    """Play a winning line through the rules, and take it back."""
    winner = board.turn
    for ply, move in enumerate(line):
        if fours_only and ply % 2:
            search = PlainSearch(board, 0)
            assert search.fives(search.other), f"{line[ply - 1]} is no four"
            assert not search.fives(search.own), f"{line[ply - 1]} leaves a five"
        board.play(move)
    assert board.outcome
    assert board.outcome.winner is winner
    for _ in line:
        board.undo()
