"""The main line of an SGF game."""

from functools import partial

from games.records import sgf_properties as properties
from games.records.limits import MAX_MOVES
from games.records.problems import Problem, RecordError
from games.records.record import Draft, Entry, Found, Record
from games.records.setups import as_moves, likely_turn, stones_of
from games.records.sgf_properties import COLOURS, SETUP, TEXTS
from games.records.sgf_syntax import SIGNATURE as SIGNATURE
from games.records.sgf_syntax import Game, Properties, games_in, main_line, unescaped, written
from games.rules import PASS, Colour, Point
from games.rules.point import parse_move


def find(text: str) -> Found:
    for game in games_in(text):
        yield Entry(game.line, partial(read, game))


def write(record: Record) -> str:
    root = {"GM": "4", "FF": "4", "CA": "UTF-8", "SZ": str(record.size)}
    root["RU"] = record.rule.capitalize()
    root |= {name: getattr(record, field) for name, field in TEXTS.items()}
    root["RE"] = properties.written_result(record.result) + "F" * bool(record.foul)
    moves, set_up = [parse_move(move) for move in record.placed_moves], record.moves_set_up
    head = "".join(written(name, value) for name, value in root.items())
    head += properties.written_setup(stones_of(moves[:set_up]), Colour.of_ply(set_up), record.size)
    head += written("C", record.comments.get(set_up, ""))
    nodes = (
        f";{'BW'[ply % 2]}[{properties.letters_of(move, record.size)}]"
        + written("C", record.comments.get(ply + 1, ""))
        for ply, move in enumerate(moves[set_up:], set_up)
    )
    return f"(;{head}\n{''.join(nodes)})\n"


def read(game: Game) -> Draft:
    nodes = main_line(game)
    if sum(map(_count_moves, nodes)) > MAX_MOVES:
        raise RecordError("too_many_moves", limit=MAX_MOVES)
    draft = properties.details(properties.first_values(nodes))
    if game.has_variations:
        draft.notes.append(Problem("variations"))
    first = next((at for at, node in enumerate(nodes) if _count_moves(node)), len(nodes))
    _add_setup(draft, nodes[: first + 1])
    comments: dict[int, list[str]] = {}
    # A comment before stones are set up is about the empty board, unless an export skips that.
    is_early = not draft.moves_set_up
    for at, node in enumerate(nodes):
        is_early = is_early and at < first and not any(name in SETUP for name, _ in node)
        # In a node of one move, the comment is about that move wherever it is written.
        for name, value in node if _count_moves(node) > 1 else sorted(node, key=_is_comment):
            if name in COLOURS:
                _add_move(draft, COLOURS[name], value)
            elif name in SETUP and at > first and value.strip():
                raise RecordError("setup", move=len(draft.moves) + 1)
            elif name in ("C", "GC") and (comment := unescaped(value).strip()):
                comments.setdefault(0 if is_early else len(draft.moves), []).append(comment)
    draft.comments = {count: "\n".join(texts) for count, texts in comments.items()}
    return draft


def _add_setup(draft: Draft, nodes: list[Properties]) -> None:
    """From the nodes up to the first move, which shows whose turn it is better than `PL` does."""
    stones: dict[Point, Colour] = {}
    stated = mover = None
    count = 0
    for name, value in (pair for node in nodes for pair in node):
        if name in SETUP:
            points = properties.points_named(value, draft.size)
            if points is None:
                raise RecordError("bad_move", move=1, text=value)
            if (count := count + len(points)) > MAX_MOVES:
                raise RecordError("too_many_moves", limit=MAX_MOVES)
            properties.set_up(stones, name, points)
        elif name == "PL":
            stated = properties.player_named(value)
        elif name in COLOURS:
            mover = mover or COLOURS[name]
    if not (stones or stated):
        return
    draft.moves = as_moves(stones, mover or stated or likely_turn(stones))
    draft.unordered = len(draft.moves)
    if PASS in draft.moves:
        draft.notes.append(Problem.of("setup_with_passes", count=len(draft.moves)))
    elif draft.moves:
        draft.notes.append(Problem("setup_as_moves"))


def _add_move(draft: Draft, colour: Colour, value: str) -> None:
    move = properties.move_named(value, draft.size)
    if move is None:
        raise RecordError("bad_move", move=len(draft.moves) + 1, text=value)
    if colour is not Colour.of_ply(len(draft.moves)):
        raise RecordError("out_of_turn", move=len(draft.moves) + 1)
    draft.moves.append(move)


def _count_moves(node: Properties) -> int:
    return sum(name in COLOURS for name, _ in node)


def _is_comment(pair: tuple[str, str]) -> bool:
    return pair[0] == "C"
