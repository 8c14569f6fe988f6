"""Making studies, and adding, changing and deleting their chapters."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import Max, Sum

from accounts.models import User
from accounts.throttle import Limit
from games.learning.studies import access, node_store, packing
from games.learning.studies.commands.locking import lock_study, note_change
from games.models import Chapter, Study
from games.models.study import MAX_STUDY_NAME_LENGTH
from games.play.commands.players import lock_players
from games.play.commands.seats import require_active
from games.records.text import one_line
from games.records.tree import Tree
from games.rules import Rule
from games.runtime.refusals import RefusedError

MAX_STUDIES = 200
MAX_CHAPTERS = 300
MAX_NODES_AN_OWNER = 1_000_000
_NEW_STUDIES = Limit("new-studies", attempts=60, seconds=3600)


def as_a_name(text: str) -> str:
    return one_line(text)[:MAX_STUDY_NAME_LENGTH]


@transaction.atomic
def create_study(owner: User, name: str) -> Study:
    if owner.is_guest:
        raise RefusedError("members_only")
    lock_players(owner)
    require_active(owner)
    if wait := _NEW_STUDIES.spend(owner.pk):
        raise RefusedError("rate_limited", seconds=wait)
    if owner.studies.count() >= MAX_STUDIES:
        raise RefusedError("too_many_studies", limit=MAX_STUDIES)
    return Study.objects.create(owner=owner, name=as_a_name(name))


def add_chapter(user: User, study_id: str, tree: Tree, is_exercise: bool = False) -> Chapter:
    """For a tree that is small enough to store in one transaction."""
    packed = packing.pack(tree)
    with lock_study(study_id, user, access.Role.EDITOR) as study:
        [chapter] = append_chapters(study, [packed.fields | {"is_exercise": is_exercise}])
        for piece in packed.pieces:
            node_store.insert(chapter.id, piece)
        note_change(study)
    return chapter


def append_chapters(study: Study, chapters: Sequence[dict[str, Any]]) -> list[Chapter]:
    """Without their nodes. The caller holds the study's lock."""
    if study.chapters.count() + len(chapters) > MAX_CHAPTERS:
        raise RefusedError("too_many_chapters", limit=MAX_CHAPTERS)
    require_room(study, nodes=sum(fields["node_count"] for fields in chapters))
    last = study.chapters.aggregate(last=Max("number", default=0))["last"]
    return Chapter.objects.bulk_create(
        Chapter(study=study, number=number, **fields | {"name": as_a_name(fields["name"])})
        for number, fields in enumerate(chapters, last + 1)
    )


def require_room(study: Study, nodes: int) -> None:
    owned = Chapter.objects.filter(study__owner=study.owner_id)
    if owned.aggregate(nodes=Sum("node_count", default=0))["nodes"] + nodes > MAX_NODES_AN_OWNER:
        raise RefusedError("too_many_nodes", limit=f"{MAX_NODES_AN_OWNER:,}")


def change_chapter(
    user: User, study_id: str, chapter_id: str, seen: str, name: str, rule: str, is_exercise: bool
) -> None:
    """`seen` is `settings_of` the chapter as the form showed it."""
    with lock_study(study_id, user, access.Role.EDITOR) as study:
        chapter = access.chapter_in(study, chapter_id)
        if rule and chapter.size not in Rule(rule).sizes:
            raise RefusedError("renju_size")
        stored = settings_of(chapter)
        chapter.name, chapter.rule, chapter.is_exercise = as_a_name(name), rule, is_exercise
        if stored not in (seen, settings_of(chapter)):
            raise RefusedError("study_changed")
        chapter.version += 1
        chapter.save()
        note_change(study)


def settings_of(chapter: Chapter) -> str:
    return f"{chapter.name}|{chapter.rule}|{chapter.is_exercise}"


def move_up(user: User, study_id: str, chapter_id: str) -> None:
    with lock_study(study_id, user, access.Role.EDITOR) as study:
        chapter = access.chapter_in(study, chapter_id)
        if above := access.chapters_of(study).filter(number__lt=chapter.number).last():
            chapter.number, above.number = above.number, chapter.number
            Chapter.objects.bulk_update([chapter, above], ["number"])
            note_change(study)


def delete_chapter(user: User, study_id: str, chapter_id: str, seen: str) -> None:
    """`seen` is its version as the page showed it. The worker clears its nodes."""
    with lock_study(study_id, user, access.Role.EDITOR) as study:
        found = access.chapters_of(study).filter(pk=chapter_id)
        if any(str(chapter.version) != seen for chapter in found):
            raise RefusedError("study_changed")
        found.update(study=None)
        note_change(study)
