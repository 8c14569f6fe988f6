"""Addresses that hold a game: this site's analysis board and diagrams, and other sites' boards."""

import re
from urllib.parse import parse_qsl, unquote_plus

from games.records.notation import add_move, words
from games.records.record import Draft, parse_size, rule_named

LINK = re.compile(r"(?:https?://|www\.)[!#-'*-;=?-Z_a-z~|]+", re.IGNORECASE)
_MOVE = r"(?:[a-t][12]?[0-9]|pass)"
# From one piece of punctuation to the next, so that part of an id is not taken for moves.
_MOVES = re.compile(rf"(?<=[/=#:?]){_MOVE}(?:[ ,_-]?{_MOVE})*(?=$|[/&#.,;])", re.IGNORECASE)
_FEWEST_UNNAMED = 3


def moves_in(link: str) -> str:
    """Empty if the link only names a game that is kept elsewhere."""
    if "moves" in (query := _query(link)):
        # The analysis board has the moves up to the one shown, and the rest after `#`.
        rest = _MOVES.fullmatch(link, link.find("#") + 1)
        return query["moves"] + (rest[0] if rest else "")
    longest = max(_MOVES.findall(unquote_plus(link)), key=len, default="")
    is_game = len(re.findall(_MOVE, longest.lower())) >= _FEWEST_UNNAMED or f"#/{longest}" in link
    return longest.replace("_", " ") if is_game else ""


def read(link: str) -> Draft:
    query = _query(link)
    draft = Draft(rule=rule_named(query.get("rule", "")))
    if "size" in query:
        draft.size = parse_size(query["size"])
    for word in words(moves_in(link)):
        add_move(draft, word)
    return draft


def _query(link: str) -> dict[str, str]:
    return dict(parse_qsl(link.partition("?")[2].partition("#")[0].lower().rstrip(".,;")))
