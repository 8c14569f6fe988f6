"""A position as a PNG, and a game as an animated GIF, which is what chat apps show.

Both are put together from small tiles with one palette, so they take milliseconds. The font has
no Chinese, so they carry no names.
"""

import io
from functools import cache

from PIL import GifImagePlugin, Image, ImageDraw, ImageFont

from games.records.diagram import numbered_stones, stars
from games.rules import Point

_STEP = 40
# Tiles are drawn this much larger and shrunk, which smooths their edges.
_OVERSIZE = 3
_WOOD, _INK, _WHITE, _RED = (230, 192, 126), (36, 32, 28), (255, 255, 255), (217, 80, 47)
_SHADES = 16
_MOVE_MS, _LAST_MOVE_MS = 700, 4000


def still(size: int, moves: str) -> bytes:
    stones, picture = numbered_stones(size, moves), _empty_board(size).copy()
    last = max(stones.values(), default=0)
    for point, number in stones.items():
        picture.paste(_stone(number, number == last), _corner(point, size))
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=3)
    return file.getvalue()


def animation(size: int, moves: str) -> bytes:
    """Each frame is only its new stone. `Image.save` would want every frame whole, in memory."""
    stones, board = numbered_stones(size, moves), _empty_board(size).copy()
    last = max(stones.values(), default=0)
    header, _ = GifImagePlugin.getheader(board, info={"loop": 0, "optimize": False})
    parts = [*header, *GifImagePlugin.getdata(board, duration=_MOVE_MS)]
    for point, number in stones.items():
        tile, shown = _stone(number, number == last).copy(), _corner(point, size)
        milliseconds = _LAST_MOVE_MS if number == last else _MOVE_MS
        parts += GifImagePlugin.getdata(tile, shown, duration=milliseconds)
    return b"".join([*parts, b";"])


@cache
def _empty_board(size: int) -> Image.Image:
    side, near, far = (size + 1) * _STEP + _STEP // 2, _STEP * 5 // 4, _STEP * size + _STEP // 4
    picture = Image.new("RGB", (side, side), _WOOD)
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(15)
    for index in range(size):
        at = near + index * _STEP
        pen.line([(near, at), (far, at)], _INK)
        pen.line([(at, near), (at, far)], _INK)
        pen.text((at, far + 34), chr(ord("a") + index), _INK, font, "mm")
        pen.text((near - 34, at), str(size - index), _INK, font, "mm")
    for point in stars(size):
        pen.circle([edge + _STEP // 2 for edge in _corner(point, size)], 3, _INK)
    return _in_the_palette(picture)


@cache
def _stone(number: int, is_last: bool) -> Image.Image:
    side = _STEP * _OVERSIZE
    tile, middle = Image.new("RGB", (side, side), _WOOD), (side / 2, side / 2)
    pen, (fill, ink) = ImageDraw.Draw(tile), (_INK, _WHITE) if number % 2 else (_WHITE, _INK)
    edge, width = (_RED, 3 * _OVERSIZE) if is_last else (_INK, _OVERSIZE)
    pen.circle(middle, side * 0.49, fill, edge, width)
    font = ImageFont.load_default(side * (0.48 if number < 100 else 0.38))
    pen.text(middle, str(number), ink, font, "mm")
    return _in_the_palette(tile.reduce(_OVERSIZE))


def _corner(point: Point, size: int) -> tuple[int, int]:
    return point.column * _STEP + _STEP * 3 // 4, (size - 1 - point.row) * _STEP + _STEP * 3 // 4


def _in_the_palette(picture: Image.Image) -> Image.Image:
    blends = [(_WOOD, _INK), (_INK, _WHITE), (_WOOD, _RED), (_RED, _INK), (_RED, _WHITE)]
    palette = Image.new("P", (1, 1))
    palette.putpalette(
        [
            start + (end - start) * shade // (_SHADES - 1)
            for blend in blends
            for shade in range(_SHADES)
            for start, end in zip(*blend, strict=True)
        ]
    )
    return picture.quantize(palette=palette, dither=Image.Dither.NONE)
