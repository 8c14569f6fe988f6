"""From the operator's colour to a style sheet in which text stays readable, light or dark."""

import colorsys
from typing import NamedTuple

USUAL_ACCENT = "#a93b24"
# WCAG asks 4.5 of small text.
_CONTRAST = 4.6
_STEPS = 100
_TINT = 0.12

Colour = tuple[float, ...]


class _Theme(NamedTuple):
    """These are base.css's `--card` and `--wash`, the surface nearest to the ink in lightness."""

    card: str
    wash: str
    on_accent: str
    safest_lightness: float


_LIGHT = _Theme("#fffdf8", "#efe8d9", "#ffffff", 0)
_DARK = _Theme("#26231f", "#322e28", "#14120f", 1)


def style_sheet(accent: str) -> str:
    return (
        f":root {{ {_variables(accent, _LIGHT)} }}\n"
        f"@media (prefers-color-scheme: dark) {{ :root {{ {_variables(accent, _DARK)} }} }}\n"
    )


def _variables(accent: str, theme: _Theme) -> str:
    """The hue is kept. The colour is darkened, or lightened, no further than it must be."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*_parse(accent))
    wash = _tinted(theme, hue, saturation)
    for step in range(_STEPS + 1):
        moved = lightness + (theme.safest_lightness - lightness) * step / _STEPS
        colour = colorsys.hls_to_rgb(hue, moved, saturation)
        if min(_contrast(colour, wash), _contrast(colour, _parse(theme.wash))) >= _CONTRAST:
            break
    return f"--accent: {_hex(colour)}; --on-accent: {theme.on_accent}; --accent-wash: {_hex(wash)};"


def _tinted(theme: _Theme, hue: float, saturation: float) -> Colour:
    """The card with a little of the hue, but so little that faint ink reads as on `--wash`."""
    card, plain = _parse(theme.card), _parse(theme.wash)
    hint = colorsys.hls_to_rgb(hue, 0.5, saturation)
    for step in range(_STEPS, -1, -1):
        share = _TINT * step / _STEPS
        wash = tuple(c + (h - c) * share for c, h in zip(card, hint, strict=True))
        if _contrast(wash, card) <= _contrast(plain, card):
            break
    return wash


def _contrast(one: Colour, other: Colour) -> float:
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: Colour) -> float:
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _parse(text: str) -> Colour:
    return tuple(byte / 255 for byte in bytes.fromhex(text[1:]))


def _hex(colour: Colour) -> str:
    return "#" + bytes(round(255 * c) for c in colour).hex()
