"""A position as an SVG picture, with each stone numbered."""

from games.records.notation import add_move, words
from games.records.problems import RecordError
from games.records.record import Draft
from games.rules import Point

_STEP = 40
_INK = "#2a2622"


def draw(size: int, moves: str) -> str:
    """It needs no rule set: any stones that fit on the board can be drawn."""
    side, far = (size + 2) * _STEP, (size + 0.5) * _STEP
    near = 1.5 * _STEP
    parts = [f'<rect width="{side}" height="{side}" fill="#e6c07e"/>']
    for index in range(size):
        at = near + index * _STEP
        parts.append(f'<path d="M{near} {at}H{far}M{at} {near}V{far}" stroke="{_INK}"/>')
        parts.append(_text(at, far + 36, chr(ord("a") + index), _INK))
        parts.append(_text(near - 38, at, size - index, _INK))
    for point in stars(size):
        x, y = _centre(point, size)
        parts.append(f'<circle cx="{x}" cy="{y}" r="4" fill="{_INK}"/>')
    stones = numbered_stones(size, moves)
    for point, number in stones.items():
        x, y = _centre(point, size)
        fill, ink = ("#171615", "#fff") if number % 2 else ("#fff", _INK)
        parts.append(f'<circle cx="{x}" cy="{y}" r="18.5" fill="{fill}" stroke="{_INK}"/>')
        parts.append(_text(x, y, number, ink))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side} {side}" width="{side}" '
        f'height="{side}" font-family="sans-serif" font-size="17" text-anchor="middle">\n'
        + "\n".join(parts)
        + "\n</svg>\n"
    )


def numbered_stones(size: int, moves: str) -> dict[Point, int]:
    draft = Draft()
    for word in words(moves):
        add_move(draft, word)
    stones: dict[Point, int] = {}
    for number, point in enumerate(draft.moves, 1):
        if not isinstance(point, Point):
            continue
        if max(point) >= size or point in stones:
            code = "occupied" if point in stones else "off_board"
            raise RecordError(code, move=number, point=point, size=size)
        stones[point] = number
    return stones


def stars(size: int) -> list[Point]:
    near = 2 if size < 13 else 3
    lines = (near, size - 1 - near)
    corners = [Point(column, row) for column in lines for row in lines]
    return [*corners, Point(size // 2, size // 2)] if size % 2 else corners


def _centre(point: Point, size: int) -> tuple[float, float]:
    return (point.column + 1.5) * _STEP, (size - point.row + 0.5) * _STEP


def _text(x: float, y: float, text: object, ink: str) -> str:
    return f'<text x="{x}" y="{y + 6}" fill="{ink}">{text}</text>'
