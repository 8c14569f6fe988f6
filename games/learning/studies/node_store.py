"""The plain SQL for nodes: walks along a tree in one query, and many rows in one statement."""

import json

from django.db import connection

from games.learning.studies.packing import COLUMNS
from games.models import StudyNode

_PATH = """
WITH RECURSIVE up(id, parent) AS (
    SELECT id, parent FROM games_studynode WHERE chapter_id = %(chapter)s AND number = %(node)s
    UNION ALL
    SELECT n.id, n.parent FROM up
    JOIN games_studynode n ON n.chapter_id = %(chapter)s AND n.number = up.parent
)
SELECT n.* FROM up JOIN games_studynode n ON n.id = up.id
"""
_MAIN_LINE = """
WITH RECURSIVE down(number) AS (
    SELECT CAST(%(node)s AS INTEGER)
    UNION ALL
    SELECT (
        SELECT n.number FROM games_studynode n
        WHERE n.chapter_id = %(chapter)s AND n.parent = down.number AND n.removed_at IS NULL
        ORDER BY n.rank LIMIT 1
    ) FROM down WHERE down.number IS NOT NULL
)
SELECT n.id, n.number, n.move FROM down
CROSS JOIN games_studynode n WHERE n.chapter_id = %(chapter)s AND n.number = down.number
"""
_INSERT = (
    f"INSERT INTO games_studynode (chapter_id, accepted, {', '.join(COLUMNS)}) "
    f"VALUES (%s, FALSE, {', '.join(['%s'] * len(COLUMNS))})"
)


def path_to(chapter_id: str, number: int) -> list[StudyNode]:
    """From the root. Empty if the node, or one on the way to it, is deleted."""
    found = StudyNode.objects.raw(_PATH, {"chapter": chapter_id, "node": number})
    # A node is numbered after its parent.
    path = sorted(found, key=lambda node: node.number)
    whole = path and path[0].parent is None and not any(node.removed_at for node in path)
    return path if whole else []


def main_line_after(chapter_id: str, number: int) -> list[StudyNode]:
    """With only their numbers and moves."""
    found = StudyNode.objects.raw(_MAIN_LINE, {"chapter": chapter_id, "node": number})
    return sorted(found, key=lambda node: node.number)[1:]


def insert(chapter_id: str, piece: str) -> None:
    with connection.cursor() as cursor:
        cursor.executemany(_INSERT, [(chapter_id, *row) for row in json.loads(piece)])
