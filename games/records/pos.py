"""`.pos`: a count, then a byte for each move, `15 * row + column` from the top left."""

import re

from games.records.record import Draft
from games.records.sources import Source
from games.rules import PASS, Point

_SIZE, _PASS = 15, 0xF0
_MOVE_LIST = re.compile(rb"(?:[\s,]*+[a-tA-T][0-9]{1,2})+\s*")


def is_position(source: Source) -> bool:
    """It has no mark but its count of moves, which a text can match by chance."""
    data = source.data
    if len(data) < 2 or data[0] != len(data) - 1:
        return False
    points = data[1:].replace(bytes([_PASS]), b"")
    if source.has_suffix(".pos"):
        return True
    is_playable = len(set(points)) == len(points) and max(points, default=0) < _SIZE**2
    return is_playable and not _MOVE_LIST.fullmatch(data)


def read(data: bytes) -> Draft:
    draft = Draft(rows_from_top=True, size=_SIZE)
    for byte in data[1:]:
        draft.moves.append(PASS if byte == _PASS else Point(byte % _SIZE, byte // _SIZE))
    return draft
