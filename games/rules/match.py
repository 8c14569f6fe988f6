from collections.abc import Iterable
from typing import NamedTuple

from games.rules.actions import Action, Choose, Declare, Propose, parse_action
from games.rules.board import Board
from games.rules.colour import Colour
from games.rules.errors import IllegalMoveError
from games.rules.openings import Opening
from games.rules.openings.step import Step
from games.rules.openings.symmetry import equivalent_points
from games.rules.point import PASS, Point


class Entry(NamedTuple):
    action: Action
    by_opener: bool
    ordinary: bool
    """A move of the player's own colour, with no choice attached. Only these are taken back."""


class Match:
    """A board under an opening rule: whose turn it is, and what they may do."""

    def __init__(
        self,
        size: int,
        rule: str,
        opening: str,
        actions: Iterable[str] = (),
        given: int | None = None,
    ) -> None:
        """The first `given` actions were set up, and cannot be taken back.

        Passes among them even out the stones. If their number is not known, any pass may be such.
        """
        self._given = given or 0
        self.board = Board(size, rule)
        self.history: list[Entry] = []
        self.proposals: list[Point] = []
        self.opener_colour = Colour.BLACK
        self._script = Opening(opening).script()
        self.step: Step | None = next(self._script, None)
        for number, action in enumerate(actions):
            if action == PASS and self.step is None and (given is None or number < given):
                self.history.append(Entry(PASS, self.to_act is self.opener_colour, ordinary=True))
                self.board.replay(PASS)
            else:
                self.act(parse_action(action))

    @property
    def to_act(self) -> Colour:
        """The colour held by whoever must act. In an opening they may place the other one."""
        return self.step.by if self.step else self.board.turn

    @property
    def can_pass(self) -> bool:
        return self.step is None and self.board.can_pass

    @property
    def declared(self) -> int | None:
        actions = (entry.action for entry in self.history)
        return next((action.count for action in actions if isinstance(action, Declare)), None)

    @property
    def both_have_acted(self) -> bool:
        return len({entry.by_opener for entry in self.history}) == 2

    def act(self, action: Action) -> None:
        """A refused action leaves the match as it was."""
        step, actor = self.step, self.to_act
        is_move = not isinstance(action, Choose | Declare | Propose)
        ordinary = is_move and actor is self.board.turn and not (step and step.choose)
        entry = Entry(action, actor is self.opener_colour, ordinary)
        if isinstance(action, Choose) and step and step.choose:
            if action.colour is not actor:
                self.opener_colour = self.opener_colour.other
        elif isinstance(action, Declare) and step and step.declare:
            if not 1 <= action.count <= step.declare:
                raise IllegalMoveError("bad_count", f"declare from 1 to {step.declare}")
        elif isinstance(action, Propose) and step and step.propose:
            self._propose(action.point)
        elif isinstance(action, Point) and step and (step.place or step.keep):
            self._place(step, action)
        elif step is None and not isinstance(action, Choose | Declare | Propose):
            self.board.play(action)
        else:
            raise IllegalMoveError("wrong_step", f"{action} is not what the opening asks for now")
        self.history.append(entry)
        if step is not None:
            try:
                self.step = self._script.send(action)
            except StopIteration:
                self.step = None

    def allowed_points(self) -> list[Point]:
        """Where the opening lets a stone or an offer go now, whether or not a point is free."""
        step, size = self.step, self.board.size
        points = [Point(column, row) for row in range(size) for column in range(size)]
        if step is None or step.propose:
            return points
        if step.keep:
            return list(self.proposals)
        return [point for point in points if step.place and step.place.contains(point, size)]

    def open_points(self) -> list[Point]:
        """The allowed points that are free and, for an offer, mirror no other."""
        offering = self.step is not None and self.step.propose > 0
        free = [point for point in self.allowed_points() if not self.board.stone_at(point)]
        return [point for point in free if not (offering and self.twin_of(point))]

    def twin_of(self, point: Point) -> Point | None:
        """The offered fifth move, if any, to which this one is equivalent."""
        twins = equivalent_points(list(self.board.stones), point)
        return next((offered for offered in self.proposals if offered in twins), None)

    def kept_by_takeback(self, asker: Colour) -> int | None:
        """How many actions remain if the asker's last move is taken back, where it may be."""
        for kept in reversed(range(self._given, len(self.history))):
            entry = self.history[kept]
            if not entry.ordinary:
                break
            if entry.by_opener == (asker is self.opener_colour):
                return kept
        return None

    def _place(self, step: Step, point: Point) -> None:
        self._require_free(point)
        if point not in self.allowed_points():
            code = "not_offered" if step.keep else "outside_area"
            raise IllegalMoveError(code, f"the opening does not allow {point}")
        self.board.play(point)
        self.proposals = []

    def _propose(self, point: Point) -> None:
        self._require_free(point)
        if point in self.proposals:
            raise IllegalMoveError("occupied", f"{point} is already offered")
        if twin := self.twin_of(point):
            message = f"{point} mirrors {twin}"
            raise IllegalMoveError("symmetric", message, point=str(point), twin=str(twin))
        self.proposals.append(point)

    def _require_free(self, point: Point) -> None:
        if self.board.stone_at(point):
            raise IllegalMoveError("occupied", f"{point} is taken")
