"""SGF. sgfmill's tree merges the moves that share a node, so only its tokens are used."""

import re
import warnings
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from games.records.limits import MAX_DEPTH, MAX_MOVES, MAX_PARTS
from games.records.problems import Problem, RecordError
from games.records.record import (
    DRAW,
    Draft,
    Entry,
    Found,
    Record,
    flipped,
    parse_size,
    require_few_parts,
    rule_named,
)
from games.records.text import fold, one_line, printable
from games.rules import PASS, Colour, Point
from games.rules.point import Move, parse_move

# From Python 3.12, compiling one of its docstrings prints a warning among the converter's messages.
with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
    from sgfmill import sgf_grammar

SIGNATURE = re.compile(r"\(\s*+(?:;\s*+(?:[A-Za-z]{1,20}\s*\[|[;()])|(?:GM|FF|SZ)\[)", re.I)
_PIECE = re.compile(r"\[(?:[^\\\]]++|\\.?)*+\]?|［[^］]*+］?|[()（）]|[^\[［()（）]+", re.DOTALL)
_ROOT = re.compile(r"\(\s*+;\s*+(?:GM|FF|SZ|CA|AP)\[", re.IGNORECASE)
_TEXTS = {"PB": "black", "PW": "white", "EV": "event", "DT": "date", "CP": "copyright"}
_COLOURS = {"B": Colour.BLACK, "W": Colour.WHITE}
_RESULTS = {
    "black": r"b(lack)?(\+.*)?|黑.*胜|1-0",
    "white": r"w(hite)?(\+.*)?|白.*胜|0-1",
    DRAW: r"0|draw|jigo|和棋?|1/2-1/2",
}

# A node's properties, in the order written, with one pair for each value.
_Node = list[tuple[str, bytes]]


class _Game(NamedTuple):
    # Up to the first closing bracket, with its punctuation put right and its values untouched.
    main_line: str
    has_variations: bool
    is_closed: bool
    end: int


def find(text: str) -> Found:
    folded = fold(text)
    position, line = 0, 1
    while start := SIGNATURE.search(folded, position):
        line += text.count("\n", position, start.start())
        game = _cut_game(text, folded, start.start())
        position = game.end
        yield Entry(line, partial(_read, game, line))
        line += text.count("\n", start.start(), position)


def write(record: Record) -> str:
    root = {"GM": "4", "FF": "4", "CA": "UTF-8", "SZ": str(record.size)}
    root["RU"] = record.rule.capitalize()
    root |= {name: getattr(record, field) for name, field in _TEXTS.items()}
    winner = {"black": "B+", "white": "W+"}.get(record.result)
    root["RE"] = winner + "F" * bool(record.foul) if winner else "0" * (record.result == DRAW)
    nodes = ["".join(_property(name, value) for name, value in root.items())]
    for ply, move in enumerate(record.placed_moves):
        point = flipped(parse_move(move), record.size)
        letters = "" if isinstance(point, str) else "".join(chr(ord("a") + at) for at in point)
        nodes.append(f"{'BW'[ply % 2]}[{letters}]")
    nodes = [node + _property("C", record.comments.get(at, "")) for at, node in enumerate(nodes)]
    return f"(;{nodes[0]}\n{''.join(f';{node}' for node in nodes[1:])})\n"


def _property(name: str, text: str) -> str:
    return f"{name}[{sgf_grammar.escape_text(printable(text).encode()).decode()}]" if text else ""


def _cut_game(text: str, folded: str, start: int) -> _Game:
    """The variations are passed over, so that a large tree takes no memory."""
    pieces: list[str] = []
    depth = parts = 0
    on_main_line, has_variations, end = True, False, len(text)
    for match in _PIECE.finditer(text, start):
        piece = folded[match.start() : match.end()]
        if piece == "(":
            # A game that was left open must not swallow the next as its variation.
            if depth and _ROOT.match(folded, match.start()):
                end = match.start()
                break
            depth += 1
            has_variations = not on_main_line
            if depth > MAX_DEPTH:
                raise RecordError("too_deep", limit=MAX_DEPTH)
        elif piece == ")":
            depth -= 1
        if on_main_line:
            if match[0][0] in "[［":
                piece = match[0] if match[0][0] == "[" else piece
                parts += 1 + piece.count("\n") + piece.count("\\")
            else:
                piece = (piece.upper() if piece.islower() else piece).replace(",", " ")
                parts += piece.count(";") + len(piece.split(maxsplit=MAX_PARTS))
            require_few_parts(parts)
            pieces.append(piece)
            on_main_line = piece != ")"
        if not depth:
            end = match.end()
            break
    return _Game("".join(pieces), has_variations, not depth, end)


def _nodes(game: _Game, line: int) -> list[_Node]:
    data = b"(;" + game.main_line[1:].encode()
    tokens, end = sgf_grammar.tokenise(data)
    if (rest := data[end:].lstrip()) and (b"]" in rest or not rest.startswith(b"[")):
        line += data.count(b"\n", 0, len(data) - len(rest))
        raise RecordError("unreadable", line=line, text=rest.decode(errors="replace"))
    if not game.is_closed or ("D", b")") not in tokens:
        raise RecordError("unclosed")
    closing = tokens.index(("D", b")"))
    nodes: list[_Node] = []
    name, has_value = None, True
    for kind, token in tokens[: closing + 1]:
        if (name is None and kind == "V") or not (has_value or kind == "V"):
            text = f"[{token.decode()}]" if kind == "V" else name
            raise RecordError("unreadable", move=_count_moves(nodes) + 1, text=text)
        has_value = kind != "I"
        if kind == "V":
            nodes[-1].append((name or "", token))
        else:
            name = token.decode() if kind == "I" else None
            if token == b";":
                nodes.append([])
    return nodes


def _count_moves(nodes: list[_Node]) -> int:
    return sum(name in _COLOURS for node in nodes for name, _ in node)


def _read(game: _Game, line: int) -> Draft:
    nodes = _nodes(game, line)
    if _count_moves(nodes) > MAX_MOVES:
        raise RecordError("too_many_moves", limit=MAX_MOVES)
    draft = _read_details({name: value for node in nodes[::-1] for name, value in node[::-1]})
    if game.has_variations:
        draft.notes.append(Problem("variations"))
    comments: dict[int, list[str]] = {}
    for node in filter(None, nodes):
        _add_setup(draft, node)
        # In a node of one move, the comment is about that move wherever it is written.
        for name, value in node if _count_moves([node]) > 1 else sorted(node, key=_is_comment):
            if name in _COLOURS:
                move = _parse_move(draft, value)
                if _COLOURS[name] is not Colour.of_ply(len(draft.moves)):
                    raise RecordError("out_of_turn", move=len(draft.moves) + 1)
                draft.moves.append(move)
            elif name in ("C", "GC") and (comment := _text(value)):
                comments.setdefault(len(draft.moves), []).append(comment)
    draft.comments = {count: "\n".join(texts) for count, texts in comments.items()}
    return draft


def _read_details(values: dict[str, bytes]) -> Draft:
    draft = Draft(rows_from_top=True, rule=rule_named(_text(values.get("RU", b""))))
    if "SZ" in values:
        draft.size = parse_size(_text(values["SZ"]))
    for name, field in _TEXTS.items():
        setattr(draft, field, one_line(_text(values.get(name, b""))))
    stated = fold(_text(values.get("RE", b""))).lower()[:40]
    draft.result = next((key for key, form in _RESULTS.items() if re.fullmatch(form, stated)), "")
    return draft


def _add_setup(draft: Draft, node: _Node) -> None:
    black, white, erased = (
        [_parse_move(draft, value) for name, value in node if name == wanted]
        for wanted in ("AB", "AW", "AE")
    )
    if not (black or white or erased):
        return
    if erased or draft.moves or len(black) - len(white) not in (0, 1):
        raise RecordError("setup", move=len(draft.moves) + 1)
    draft.moves = [move for pair in zip_longest(black, white) for move in pair if move]
    draft.notes.append(Problem("setup_as_moves"))


def _parse_move(draft: Draft, value: bytes) -> Move:
    letters = re.sub(r"[\s,]", "", fold(value.decode()).lower())
    if letters in ("", PASS) or (letters == "tt" and (draft.size or 0) < 20):
        return PASS
    if not re.fullmatch("[a-z]{2}", letters):
        raise RecordError("bad_move", move=len(draft.moves) + 1, text=value.decode())
    return Point(*(ord(letter) - ord("a") for letter in letters))


def _is_comment(pair: tuple[str, bytes]) -> bool:
    return pair[0] == "C"


def _text(value: bytes) -> str:
    return str(sgf_grammar.text_value(value).decode()).strip()
