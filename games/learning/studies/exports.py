"""Chapters as files, and branches as trees."""

import json
import threading
from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import QuerySet

from games.learning.studies import access, packing, queries
from games.models import Chapter, StudyNode
from games.records.problems import Problem
from games.records.tree import Tree
from games.runtime import page_slots
from games.runtime.jobs import helper_process
from games.runtime.refusals import RefusedError

MAX_NODES_COPIED = 5000
# Up to this many, writing takes less time than starting a process would.
_WRITTEN_IN_PROCESS = 5000
_ROWS_AT_A_TIME = 2000
_WRITING_SECONDS = 120
_FIELDS = ("name", "rule", "size", "setup", "turn", "details", "start")
_helpers = threading.BoundedSemaphore(2)


def file_of(chapters: Sequence[Chapter], role: access.Role, extension: str) -> bytes | Problem:
    """Of an exercise, a pupil gets only the first position."""
    if sum(chapter.node_count for chapter in chapters) <= _WRITTEN_IN_PROCESS:
        written = packing.write([_packed(chapter, role) for chapter in chapters], extension)
    elif not _helpers.acquire(blocking=False):
        raise RefusedError("busy", seconds=10)
    else:
        try:
            arguments = [_packed(chapter, role) for chapter in chapters], extension
            with page_slots.released():
                written = helper_process.call(
                    packing.write, arguments, _WRITING_SECONDS, threading.Event(), awaited=True
                )
        finally:
            _helpers.release()
    return written if isinstance(written, bytes) else Problem(**written)


def _packed(chapter: Chapter, role: access.Role) -> packing.Packed:
    fields = {name: getattr(chapter, name) for name in _FIELDS}
    if access.is_hidden(chapter, role):
        root = queries.path_to(chapter, 0)[0]
        return packing.Packed(fields, [json.dumps([[0, None, "", 0, 0, root.comment, ""]])])
    return packing.Packed(fields, list(_pieces(chapter.nodes.filter(removed_at=None))))


def _pieces(nodes: QuerySet[StudyNode]) -> Iterator[str]:
    rows, last = nodes.order_by("number").values_list(*packing.COLUMNS), -1
    while piece := list(rows.filter(number__gt=last)[:_ROWS_AT_A_TIME]):
        yield json.dumps(piece, ensure_ascii=False)
        last = piece[-1][0]


def branch_of(chapter: Chapter, number: int) -> Tree:
    """The node's position as a set-up one, with all that follows it."""
    path, nodes = queries.path_to(chapter, number), chapter.nodes.filter(removed_at=None)
    rows: list[Any] = []
    level = list(nodes.filter(number=number).values_list(*packing.COLUMNS))
    while level:
        rows += level
        if len(rows) > MAX_NODES_COPIED:
            raise RefusedError("branch_too_large", limit=MAX_NODES_COPIED)
        children = nodes.filter(parent__in=[row[0] for row in level])
        level = list(children.values_list(*packing.COLUMNS)[: MAX_NODES_COPIED + 1])
    fields = {name: getattr(chapter, name) for name in _FIELDS} | {
        "setup": {str(at): colour for at, colour in queries.stones_after(chapter, path).items()},
        "turn": queries.turn_after(chapter, path),
        "start": 0,
    }
    return packing.unpack(packing.Packed(fields, [json.dumps(rows)]))
