"""Who may read a study, and who may change it."""

from enum import IntEnum

from django.db.models import Q, QuerySet

from accounts.blocks import kept_apart_from
from accounts.models import User
from games.models import Chapter, Study, StudyMember
from games.runtime.refusals import RefusedError


class Role(IntEnum):
    READER = 1
    EDITOR = 2
    OWNER = 3


def role_in(study: Study, user: User | None) -> Role | None:
    if not study.owner.is_active:
        return None
    if user == study.owner:
        return Role.OWNER
    if user and (member := study.members.filter(user=user).first()):
        return Role.EDITOR if member.may_edit else Role.READER
    return None if study.visibility == Study.Visibility.PRIVATE else Role.READER


def require(study: Study | None, user: User | None, least: Role) -> tuple[Study, Role]:
    """A private study is refused in the same words as one that does not exist."""
    role = role_in(study, user) if study else None
    if study is None or role is None:
        raise RefusedError("no_such_study")
    if role < least:
        raise RefusedError("not_owner" if least is Role.OWNER else "not_editor")
    return study, role


def open_study(study_id: str, user: User | None, least: Role = Role.READER) -> tuple[Study, Role]:
    return require(Study.objects.select_related("owner").filter(pk=study_id).first(), user, least)


def chapters_of(study: Study) -> QuerySet[Chapter]:
    return study.chapters.filter(filled_by="").order_by("number")


def chapter_in(study: Study, chapter_id: str) -> Chapter:
    chapter = chapters_of(study).filter(pk=chapter_id).first()
    if chapter is None:
        raise RefusedError("node_gone")
    return chapter


def is_hidden(chapter: Chapter, role: Role) -> bool:
    """Whether only the chapter's first position may be shown."""
    return chapter.is_exercise and role < Role.EDITOR


def editable_by(user: User) -> QuerySet[Study]:
    shared = StudyMember.objects.filter(user=user, may_edit=True).values("study")
    return Study.objects.filter(Q(owner=user) | Q(pk__in=shared), owner__is_active=True)


def shared_with(user: User) -> QuerySet[Study]:
    return Study.objects.filter(members__user=user, owner__is_active=True)


def public(viewer: User | None) -> QuerySet[Study]:
    studies = Study.objects.filter(visibility=Study.Visibility.PUBLIC, owner__is_active=True)
    return studies.exclude(owner__in=kept_apart_from(viewer) if viewer else [])
