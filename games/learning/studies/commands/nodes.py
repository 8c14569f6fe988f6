"""Changes to a chapter's tree. Each is one small step, so two editors seldom touch the same thing.

Where they could, the request says what its sender saw, and is refused if that has changed.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.db.models import Min
from django.utils import timezone

from accounts.models import User
from games.learning.studies import access, packing, position_keys, queries
from games.learning.studies.commands.chapters import require_room
from games.learning.studies.commands.locking import lock_study, note_change
from games.models import Chapter, StudyNode
from games.records.limits import MAX_MOVES
from games.rules import MalformedMoveError, Point
from games.rules.point import Move, parse_move
from games.runtime.refusals import RefusedError

MAX_COMMENT_LENGTH = 10_000
MAX_LABEL_LENGTH = 12


class Place(NamedTuple):
    study: str
    chapter: str
    node: int


@contextmanager
def _editing(user: User, place: Place) -> Iterator[Chapter]:
    with lock_study(place.study, user, access.Role.EDITOR) as study:
        chapter = access.chapter_in(study, place.chapter)
        yield chapter
        chapter.version += 1
        chapter.save()
        note_change(study)


def add_move(user: User, place: Place, text: str) -> tuple[int, bool]:
    """The number of the node after it, and whether that is new. A library shows fouls too."""
    with _editing(user, place) as chapter:
        path, move = queries.path_to(chapter, place.node), _move_on(chapter, text)
        siblings = queries.children_of(path[-1])
        if known := next((node for node in siblings if node.move == str(move)), None):
            return known.number, False
        if move in queries.stones_after(chapter, path):
            raise RefusedError("occupied")
        if len(path) > MAX_MOVES:
            raise RefusedError("line_too_long", limit=MAX_MOVES)
        assert chapter.study is not None
        require_room(chapter.study, nodes=1)
        turn, number = queries.turn_after(chapter, path), chapter.next_node
        hashes = queries.hashes_after(chapter, path)
        hashes ^= position_keys.of_stone(chapter.size, move, turn)
        chapter.nodes.create(
            number=number,
            parent=place.node,
            move=str(move),
            rank=number,
            position=position_keys.key(hashes, turn.other),
        )
        chapter.next_node, chapter.node_count = number + 1, chapter.node_count + 1
        return number, True


def remove(user: User, place: Place, version: int) -> int:
    """With all that follows, and so only by someone who has seen this `version` of the chapter.

    Returns the number of its parent.
    """
    with _editing(user, place) as chapter:
        path = queries.path_to(chapter, place.node)
        if version != chapter.version or len(path) == 1:
            raise RefusedError("study_changed")
        chapter.nodes.filter(number=place.node).update(removed_at=timezone.now())
        return path[-2].number


def take_back(user: User, place: Place) -> int:
    """Undoes `add_move`, unless someone has built on that move."""
    with _editing(user, place) as chapter:
        node = queries.path_to(chapter, place.node)[-1]
        if node.parent is None or node.comment or node.marks or queries.children_of(node):
            raise RefusedError("study_changed")
        chapter.nodes.filter(number=place.node).update(removed_at=timezone.now())
        return node.parent


def restore(user: User, place: Place) -> None:
    with _editing(user, place) as chapter:
        node = chapter.nodes.filter(number=place.node, parent__isnull=False).first()
        if node is None or node.parent is None:
            raise RefusedError("node_gone")
        parent = queries.path_to(chapter, node.parent)[-1]
        if any(s.move == node.move and s != node for s in queries.children_of(parent)):
            raise RefusedError("study_changed")
        chapter.nodes.filter(number=place.node).update(removed_at=None)


def promote(user: User, place: Place) -> dict[int, int]:
    """Makes the way to this node the main line. Returns the old ranks, by which to undo that."""
    with _editing(user, place) as chapter:
        path, before = queries.path_to(chapter, place.node), {}
        siblings = chapter.nodes.filter(parent__in=[node.number for node in path[:-1]])
        lowest = dict(siblings.values_list("parent").annotate(Min("rank")))
        for node in path[1:]:
            if node.rank != lowest[node.parent]:
                before[node.number] = node.rank
                chapter.nodes.filter(number=node.number).update(rank=lowest[node.parent] - 1)
        return before


def demote(user: User, place: Place, ranks: dict[int, int]) -> None:
    with _editing(user, place) as chapter:
        for node in queries.path_to(chapter, place.node):
            if node.number in ranks:
                chapter.nodes.filter(number=node.number).update(rank=ranks[node.number])


def set_comment(user: User, place: Place, text: str, before: str) -> None:
    with _editing(user, place) as chapter:
        node = queries.path_to(chapter, place.node)[-1]
        # One from a file may be longer, and can still be corrected.
        if len(text) > max(MAX_COMMENT_LENGTH, len(node.comment)):
            raise RefusedError("too_much_text", limit=MAX_COMMENT_LENGTH)
        if node.comment not in (before, text):
            raise RefusedError("study_changed")
        notes = packing.marks_in(node.marks)
        # RenLib's title is the comment's first line, and would bring back what is edited away.
        if node.comment.partition("\n")[0] == notes["title"] != text.partition("\n")[0]:
            notes["title"] = ""
        node.comment, node.marks = text, packing.marks_text(notes)
        node.save()


def set_mark(user: User, place: Place, kind: str, point: str, value: str, before: str) -> None:
    """`kind` is `labels` or `marks`. An empty value takes it off."""
    with _editing(user, place) as chapter:
        node, at = queries.path_to(chapter, place.node)[-1], _move_on(chapter, point)
        notes = packing.marks_in(node.marks)
        if not isinstance(at, Point):
            raise RefusedError("bad_point")
        if notes[kind].pop(str(at), "") not in (before, value):
            raise RefusedError("study_changed")
        if value:
            notes[kind][str(at)] = value
        node.marks = packing.marks_text(notes)
        node.save()


def set_accepted(user: User, place: Place, accepted: bool) -> None:
    with _editing(user, place) as chapter:
        node = queries.path_to(chapter, place.node)[-1]
        StudyNode.objects.filter(pk=node.pk).update(accepted=accepted)


def _move_on(chapter: Chapter, text: str) -> Move:
    try:
        move = parse_move(text)
    except MalformedMoveError:
        raise RefusedError("bad_point") from None
    if isinstance(move, Point) and not 0 <= min(move) <= max(move) < chapter.size:
        raise RefusedError("off_board")
    return move
