"""Conditional moves: lines that begin with the opponent's move, and together form a tree."""

from collections.abc import Sequence

Line = list[str]


def with_line(lines: Sequence[Line], new: Line) -> list[Line]:
    """A position has one answer, so the new line replaces those that answer differently."""
    if any(line[: len(new)] == new for line in lines):
        return list(lines)
    return [*(line for line in lines if _parts_at_a_question(line, new)), new]


def after(lines: Sequence[Line], move: str) -> tuple[str | None, list[Line]]:
    """The answer to the opponent's move, if there is one, and the lines that go on from it."""
    matching = [line for line in lines if line[0] == move]
    return (matching[0][1] if matching else None), [line[2:] for line in matching if line[2:]]


def _parts_at_a_question(line: Line, other: Line) -> bool:
    """Whether the first move in which they differ is the opponent's."""
    differing = (
        ply for ply, pair in enumerate(zip(line, other, strict=False)) if len(set(pair)) > 1
    )
    return next(differing, 1) % 2 == 0
