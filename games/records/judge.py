"""Replays a draft, to settle its rule set, size and result."""

from contextlib import suppress
from dataclasses import fields, replace

from games.records.limits import MAX_MOVES, MAX_NAME_LENGTH
from games.records.problems import Problem, RecordError
from games.records.record import DRAW, Details, Draft, Record, flipped, size_that_holds
from games.records.setups import in_legal_order
from games.records.text import one_line
from games.rules import PASS, Board, Colour, IllegalMoveError, Point, Rule
from games.rules.point import Move

# Errors that another rule set may not give.
_OF_THE_RULE_SET = ("game_over", "forbidden", "setup_has_five", "setup_forbidden")


class RecordBoard(Board):
    """Other sites allow a pass under any rule set, and a set-up position may begin with one."""

    @property
    def can_pass(self) -> bool:
        return True

    def _pass(self) -> None:
        if self._moves:
            super()._pass()
        else:
            self._moves.append(PASS)


def judge(draft: Draft, rule: Rule | None = None, size: int | None = None) -> Record:
    """`rule` and `size` stand in for whatever the file says."""
    if len(draft.moves) > MAX_MOVES:
        raise RecordError("too_many_moves", limit=MAX_MOVES)
    if not (draft.moves or draft.black or draft.white or draft.result):
        raise RecordError("no_moves")
    rule, size = rule or draft.rule, size or draft.size
    board_size = size or _size_that_fits(draft, rule or draft.implied_rule)
    if not rule and draft.signs_of_go and not _ends_in_five(draft, board_size):
        raise RecordError("go_game", text=draft.signs_of_go)
    record = _replay(draft, rule, board_size) if rule else _under_any_rule(draft, board_size)
    if not rule and record.rule is draft.implied_rule:
        rule = record.rule
    if not rule:
        record.notes.append(Problem.of("assumed_rule", rule=record.rule))
        results = _results_by_rule(draft, record)
        if len(set(results.values())) > 1:
            record.notes.append(Problem("result_depends", results))
    if not size and rule is not Rule.RENJU:
        record.notes.append(Problem.of("assumed_size", size=record.size))
    return record


def _size_that_fits(draft: Draft, rule: Rule | None) -> int:
    if rule is Rule.RENJU:
        return rule.sizes[0]
    reach = max((max(move) + 1 for move in draft.moves if isinstance(move, Point)), default=0)
    return size_that_holds(max(reach, draft.likely_size))


def _ends_in_five(draft: Draft, size: int) -> bool:
    """Gomoku that was entered in a Go program has that program's komi and rules."""
    try:
        return bool(_replay(replace(draft, result=""), Rule.FREESTYLE, size).result)
    except RecordError:
        return False


def _under_any_rule(draft: Draft, size: int) -> Record:
    passes = PASS in draft.moves[draft.moves_set_up :]
    likely = draft.implied_rule or (Rule.RENJU if passes else draft.likely_rule)
    errors = []
    for rule in dict.fromkeys(
        (likely, draft.likely_rule, Rule.STANDARD, Rule.CARO, Rule.FREESTYLE)
    ):
        if size not in rule.sizes:
            continue
        try:
            return _replay(draft, rule, size)
        except RecordError as error:
            if error.problem.code not in _OF_THE_RULE_SET:
                raise
            errors.append(error)
    raise errors[0]


def _results_by_rule(draft: Draft, record: Record) -> dict[str, str]:
    """A rule set under which the game would have ended sooner cannot be the one it had."""
    results = {}
    for rule in Rule:
        with suppress(RecordError):
            replayed = record if rule is record.rule else _replay(draft, rule, record.size)
            results[rule.value] = replayed.result
    return results


def _replay(draft: Draft, rule: Rule, size: int) -> Record:
    if size not in rule.sizes:
        raise RecordError("size_for_rule", rule=rule, size=size)
    board, foul, notes = RecordBoard(size, rule), "", list(draft.notes)
    moves = draft.moves
    if moves[:1] == [PASS] and not draft.moves_set_up:
        raise RecordError("cannot_pass", line=draft.lines[0] if draft.lines else None, move=1)
    if draft.unordered and rule is Rule.RENJU:
        moves = in_legal_order(moves[: draft.unordered], size) + moves[draft.unordered :]
    for number, written in enumerate(moves, 1):
        move = flipped(written, size) if draft.rows_from_top else written
        try:
            board.play(move)
        except IllegalMoveError as error:
            if error.code == "game_over" and number <= draft.unordered:
                raise RecordError("setup_has_five") from error
            loses = error.code == "forbidden" or (error.code == "occupied" and draft.refereed)
            if loses and number == len(moves):
                foul = str(move)
                notes.append(Problem.of(f"lost_{error.code}", point=foul))
                break
            line = draft.lines[number - 1] if draft.lines else None
            point = _name(move, written)
            raise RecordError(
                error.code, line=line, move=number, point=point, rule=rule, size=size
            ) from error
    result = board.turn.other.value if foul else _result_on(board)
    if result and draft.result and result != draft.result:
        notes.append(Problem("result_differs"))
    result = result or draft.result
    if not result and draft.refereed and _black_cannot_block(board):
        result = Colour.WHITE.value
    details = {field.name: getattr(draft, field.name) for field in fields(Details)}
    for name in ("black", "white", "event", "date"):
        details[name] = one_line(details[name])[:MAX_NAME_LENGTH].rstrip()
    details |= {"result": result, "notes": notes}
    return Record(rule=rule, size=size, moves=list(map(str, board.moves)), foul=foul, **details)


def _name(move: Move, written: Move) -> str:
    """A point beyond the letters or below the first row has no name but its numbers."""
    if isinstance(move, str) or isinstance(written, str):
        return PASS
    named = 0 <= move.column < 26 and move.row >= 0
    return str(move) if named else f"({written.column + 1}, {written.row + 1})"


def _result_on(board: Board) -> str:
    return str(board.outcome.winner or DRAW) if board.outcome else ""


def _black_cannot_block(board: Board) -> bool:
    if board.rule is not Rule.RENJU or board.turn is not Colour.BLACK:
        return False
    forbidden = board.forbidden_points()
    if not forbidden or PASS in board.moves[-1:]:
        return False
    board.play(PASS)
    threatened = any(_wins(board, point) for point in forbidden)
    board.undo()
    everywhere = (Point(column, row) for column in range(board.size) for row in range(board.size))
    return threatened and not any(_wins(board, point) for point in everywhere)


def _wins(board: Board, point: Point) -> bool:
    try:
        board.play(point)
    except IllegalMoveError:
        return False
    won = board.outcome is not None and board.outcome.winner is not None
    board.undo()
    return won
