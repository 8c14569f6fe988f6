"""Clears deleted chapters, and deleted branches that can no longer be brought back."""

from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games.learning.studies.commands.locking import locked
from games.models import Chapter, Job, StudyNode
from games.runtime.pieces import Piece, delete_some

_UNDO_LASTS = timedelta(days=1)
_NODES_AT_A_TIME = 1000


def plan() -> list[Piece]:
    running = Job.objects.filter(finished_at=None).values("pk")
    abandoned = Chapter.objects.exclude(filled_by="").exclude(filled_by__in=running)
    gone = {
        c.pk for rows in (Chapter.objects.filter(study=None), abandoned) for c in rows.only("pk")
    }
    pruned = set(_old_branches().values_list("chapter", "chapter__study"))
    return [
        *(partial(_clear_chapter, key) for key in gone),
        *(partial(_clear_branches, key, study) for key, study in pruned if study),
    ]


def _old_branches() -> QuerySet[StudyNode]:
    return StudyNode.objects.filter(removed_at__lt=timezone.now() - _UNDO_LASTS)


@transaction.atomic
def _clear_chapter(chapter_id: str) -> bool:
    if delete_some(StudyNode.objects.filter(chapter=chapter_id), _NODES_AT_A_TIME):
        return True
    Chapter.objects.filter(pk=chapter_id).delete()
    return False


@transaction.atomic
def _clear_branches(chapter_id: str, study_id: str) -> bool:
    """One level at a time. The children take over the mark, so nothing is left without one."""
    locked(study_id)
    nodes = StudyNode.objects.filter(chapter=chapter_id)
    tops = _old_branches().filter(chapter=chapter_id)[: _NODES_AT_A_TIME // 4]
    numbers = [node.number for node in tops.only("number")]
    nodes.filter(parent__in=numbers).update(removed_at=timezone.now() - 2 * _UNDO_LASTS)
    nodes.filter(number__in=numbers).delete()
    Chapter.objects.filter(pk=chapter_id).update(node_count=F("node_count") - len(numbers))
    return bool(numbers)
