"""What can be wrong with a file, or worth knowing about it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from games.rules import Rule

_LONGEST_QUOTE = 40


def gettext_noop(message: str) -> str:
    """Marks a message for the site's catalogue, which this package cannot load itself."""
    return message


_ = gettext_noop

MESSAGES = {
    # The whole file is refused.
    "empty": _("There is nothing to read."),
    "too_large": _("The file is larger than %(limit)s MB. Split it into smaller files."),
    "too_many_games": _("The file has more than %(limit)s games. Split it into smaller files."),
    "too_deep": _("The file is nested more than %(limit)s levels deep."),
    "too_long": _("A game, or the text between games, has more than %(limit)s lines or parts."),
    "too_many_files": _("There are more than %(limit)s files. Take fewer at a time."),
    "too_large_unpacked": _("The files unpack to more than %(limit)s MB. Take fewer at a time."),
    "too_many_at_once": _("The files have more than %(limit)s games. Take fewer at a time."),
    "too_many_nodes": _("There are more than %(limit)s positions. Split the library into parts."),
    "unsupported": _("%(format)s archives cannot be read. Unpack this one, or make a zip of it."),
    "bad_zip": _("The zip is damaged, or packed in an unusual way. Unpack it and zip it again."),
    "locked_zip": _("The zip has a password. Unpack it, and use the files inside."),
    "bad_library": _("The library is damaged at byte %(byte)s."),
    "link_without_moves": _("The link holds no moves. Download the game there, and use that file."),
    "archive": _("This is a zip inside a zip. Unpack it, and use the files inside."),
    "unknown_format": _("No game was found in any of the formats that are read."),
    "xml_entities": _("XML that declares entities is not read."),
    # One game is refused.
    "bad_xml": _("The XML is malformed here, so the rest of the file was not read."),
    "unclosed": _("The game breaks off before its closing bracket."),
    "unreadable": _("“%(text)s” cannot be read."),
    "bad_move": _("“%(text)s” is not a move."),
    "bad_size": _("The board size “%(text)s” is not a square of 9 to 20 lines."),
    "size_for_rule": _("%(rule)s is not played on a board of %(size)s×%(size)s."),
    "other_game": _("Game type “%(text)s” is not gomoku."),
    "go_game": _(
        "This is a game of Go, to judge by %(text)s. If it is gomoku, choose its rule set."
    ),
    "no_moves": _("The game has no moves."),
    "too_many_moves": _("The game has more than %(limit)s moves."),
    "setup": _("Stones are added or removed after the game has begun."),
    "setup_has_five": _("The stones that are set up already make five."),
    "setup_forbidden": _("Black cannot have placed these stones in Renju. Try another rule set."),
    "out_of_turn": _("The colours do not alternate, beginning with black."),
    "off_board": _("%(point)s is off the board of %(size)s×%(size)s."),
    "occupied": _("%(point)s is already taken."),
    "forbidden": _("%(point)s is forbidden to black in Renju. Try another rule set."),
    "game_over": _("The game was already over under %(rule)s rules. Try another rule set."),
    "cannot_pass": _("A game cannot begin with a pass."),
    # The game is kept.
    "assumed_rule": _("The file does not settle the rule set, so %(rule)s was assumed."),
    "assumed_size": _("The file gives no board size, so %(size)s×%(size)s was assumed."),
    "assumed_encoding": _("The file is not in UTF-8, so its text was read as %(encoding)s."),
    "result_depends": _("The result depends on the rule set: %(results)s."),
    "damaged_text": _("Some of the text is not valid %(encoding)s, and shows as “�”."),
    "skipped_file": _("No game was found in this file, so it was skipped."),
    "skipped_line": _("“%(text)s” was taken for a title and skipped."),
    "lines_as_games": _("Each line was read as a game. If they are one game, put it on one line."),
    "variations": _("Only the main line was kept, without the variations."),
    "setup_as_moves": _("The stones that were set up are shown as the first moves."),
    "setup_with_passes": _(
        "The stones that were set up are shown as the first %(count)s moves, with passes to keep "
        "their colours and the side to move."
    ),
    "result_differs": _("The result in the file contradicts the board, so the board decides."),
    "lost_occupied": _("The last move, %(point)s, was on a taken point and lost the game."),
    "lost_forbidden": _("The last move, %(point)s, was forbidden and lost the game."),
    # About a tree.
    "branch_cut": _(
        "Variations that play on a stone or off the board were cut there: %(count)s. "
        "The first is at %(text)s."
    ),
    "passes_added": _("Where one colour moves twice running, a pass was put between."),
    "setups_split": _("A variation that sets up stones was made a tree of its own."),
    "labels_dropped": _("Labels and marks that are not on a point of the board were left out."),
    "library_cut": _("The library breaks off, so its last variations may be missing."),
    "library_size": _("A RenLib library holds only boards of 15×15, not %(size)s×%(size)s."),
    "cannot_encode": _("“%(text)s” cannot be written in %(encoding)s."),
    "library_details": _("A RenLib library has no place for names, results or the rule set."),
    "library_marks": _("A RenLib library marks only moves, and in one way, so other marks differ."),
}

_RESULTS = {
    "black": _("black wins under %(rule)s"),
    "white": _("white wins under %(rule)s"),
    "draw": _("it is a draw under %(rule)s"),
    "": _("nobody has won under %(rule)s"),
}

_PLACES = {
    (): "%(message)s",
    ("game",): _("Game %(game)s: %(message)s"),
    ("line",): _("Line %(line)s: %(message)s"),
    ("move",): _("Move %(move)s: %(message)s"),
    ("game", "line"): _("Game %(game)s, line %(line)s: %(message)s"),
    ("game", "move"): _("Game %(game)s, move %(move)s: %(message)s"),
    ("line", "move"): _("Line %(line)s, move %(move)s: %(message)s"),
    ("game", "line", "move"): _("Game %(game)s, line %(line)s, move %(move)s: %(message)s"),
}


@dataclass(frozen=True)
class Problem:
    """A stable code, the details that its message names, and where it is, counted from 1."""

    code: str
    details: dict[str, str] = field(default_factory=dict)
    game: int | None = None
    line: int | None = None
    move: int | None = None
    # Only where several files are read together.
    file: str = ""

    @classmethod
    def of(
        cls, code: str, *, line: int | None = None, move: int | None = None, **details: object
    ) -> "Problem":
        quotes = {name: _quote(str(value)) for name, value in details.items()}
        return cls(code, quotes, line=line, move=move)

    def describe(self, translate: Callable[[str], str] = str) -> str:
        details = dict(self.details)
        if self.code == "result_depends":
            # Not in the order of the details, which PostgreSQL does not keep.
            details["results"] = "; ".join(
                translate(_RESULTS[self.details[rule]]) % {"rule": translate(rule.capitalize())}
                for rule in Rule
                if rule in self.details
            )
        if "rule" in details:
            details["rule"] = translate(details["rule"].capitalize())
        place = {name: at for name in ("game", "line", "move") if (at := getattr(self, name))}
        message = translate(MESSAGES[self.code]) % details
        placed = translate(_PLACES[tuple(place)]) % {**place, "message": message}
        return f"{self.file}: {placed}" if self.file else placed


class RecordError(ValueError):
    def __init__(
        self, code: str, *, line: int | None = None, move: int | None = None, **details: object
    ) -> None:
        self.problem = Problem.of(code, line=line, move=move, **details)
        super().__init__(self.problem.describe())


def _quote(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"
