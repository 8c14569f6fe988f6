"""The 26 openings of renju: the first three stones, about the centre of a 15x15 board."""

from collections.abc import Sequence
from typing import NamedTuple

from games.rules.orientation import images
from games.rules.point import Point

_SIZE = 15

_DIRECT = (
    "h10 寒星 Kansei",
    "i10 溪月 Keigetsu",
    "j10 疏星 Sosei",
    "i9 花月 Kagetsu",
    "j9 残月 Zangetsu",
    "i8 雨月 Ugetsu",
    "j8 金星 Kinsei",
    "h7 松月 Shogetsu",
    "i7 丘月 Kyugetsu",
    "j7 新月 Shingetsu",
    "h6 瑞星 Zuisei",
    "i6 山月 Sangetsu",
    "j6 游星 Yusei",
)
_INDIRECT = (
    "j10 长星 Chosei",
    "j9 峡月 Kyogetsu",
    "j8 恒星 Kosei",
    "j7 水月 Suigetsu",
    "j6 流星 Ryusei",
    "i8 云月 Ungetsu",
    "i7 浦月 Hogetsu",
    "i6 岚月 Rangetsu",
    "h7 银月 Gingetsu",
    "h6 明星 Myojo",
    "g7 斜月 Shagetsu",
    "g6 名月 Meigetsu",
    "f6 彗星 Suisei",
)


class NamedOpening(NamedTuple):
    code: str
    """`D1` to `D13` where white's stone is beside black's first, `I1` to `I13` where diagonal."""
    name: str
    """In Chinese and then romanised Japanese, the same for every reader."""
    moves: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.code} {self.name}"


NAMED_OPENINGS = {
    f"{letter}{number}": NamedOpening(f"{letter}{number}", name, ("h8", second, third))
    for letter, second, rows in (("D", "h9", _DIRECT), ("I", "i9", _INDIRECT))
    for number, (third, name) in enumerate((row.split(maxsplit=1) for row in rows), 1)
}

_BY_MOVES = {
    tuple(map(str, turned)): opening
    for opening in NAMED_OPENINGS.values()
    for turned in zip(*(images(Point.parse(move), _SIZE) for move in opening.moves), strict=True)
}


def named_opening(size: int, moves: Sequence[str]) -> NamedOpening | None:
    """In any orientation, and under any rule set: players of gomoku use the same names."""
    return _BY_MOVES.get(tuple(moves[:3])) if size == _SIZE else None
