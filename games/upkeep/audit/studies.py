from collections.abc import Iterator

from games.learning.studies import position_keys, queries
from games.models import Chapter
from games.rules import Colour
from games.rules.point import parse_move


def chapter_faults(chapters: list[Chapter]) -> Iterator[str]:
    for chapter in chapters:
        if fault := _first_fault(chapter):
            yield f"chapter {chapter.id}: {fault}"


def _first_fault(chapter: Chapter) -> str:
    root = position_keys.of_stones(chapter.size, queries.set_up_stones(chapter).items())
    reached: dict[int, tuple[position_keys.Hashes, Colour] | None] = {}
    played = set()
    columns = ("number", "parent", "move", "position", "removed_at")
    for number, parent, move, key, removed in chapter.nodes.order_by("number").values_list(
        *columns
    ):
        if removed or (parent in reached and reached[parent] is None):
            reached[number] = None
            continue
        if before := reached.get(parent):
            if (parent, move) in played:
                return f"node {number} repeats the move of another"
            played.add((parent, move))
            stone = position_keys.of_stone(chapter.size, parse_move(move), before[1])
            here = before[0] ^ stone, before[1].other
        elif number == 0:
            here = root, Colour(chapter.turn)
        else:
            return f"node {number} has no parent"
        if position_keys.key(*here) != key:
            return f"node {number} is filed under the wrong position"
        reached[number] = here
    if not reached.get(0) or len(reached) != chapter.node_count:
        return f"it counts {chapter.node_count} nodes, but has {len(reached)}, or has no root"
    return ""
