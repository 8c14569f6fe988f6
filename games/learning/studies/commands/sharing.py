"""Who a study is shared with, presenting it, and deleting it."""

from django.db import transaction
from django.utils import timezone

from accounts.blocks import is_blocked_between
from accounts.models import User
from accounts.throttle import Limit
from games.learning.studies import access, queries
from games.learning.studies.commands.chapters import as_a_name
from games.learning.studies.commands.locking import lock_study, locked, note_change, publish
from games.learning.studies.commands.nodes import Place
from games.models import Notification, Study
from games.notifications import commands as notifications
from games.play.commands.players import lock_players
from games.runtime.refusals import RefusedError

MAX_MEMBERS = 300
_INVITATIONS = Limit("study-members", attempts=600, seconds=3600)


def change_study(owner: User, study_id: str, seen: str, name: str, visibility: str) -> None:
    """`seen` is `settings_of` the study as the form showed it."""
    with lock_study(study_id, owner, access.Role.OWNER) as study:
        stored = settings_of(study)
        study.name, study.visibility = as_a_name(name), visibility
        if stored not in (seen, settings_of(study)):
            raise RefusedError("study_changed")
        note_change(study)


def settings_of(study: Study) -> str:
    return f"{study.name}|{study.visibility}"


def share(owner: User, study_id: str, users: list[User], may_edit: bool) -> None:
    """With all of them, or none."""
    with lock_study(study_id, owner, access.Role.OWNER) as study:
        lock_players(owner, *users)
        for user in set(users) - {owner}:
            if user.kind != User.Kind.MEMBER or not user.is_active:
                raise RefusedError("no_such_member", name=user.username)
            if is_blocked_between(owner, user):
                raise RefusedError("blocked")
            if study.members.update_or_create(user=user, defaults={"may_edit": may_edit})[1]:
                if wait := _INVITATIONS.spend(owner.pk):
                    raise RefusedError("rate_limited", seconds=wait)
                tell(user, Notification.Kind.STUDY, study, owner, study.get_absolute_url())
        if study.members.count() > MAX_MEMBERS:
            raise RefusedError("too_many_members", limit=MAX_MEMBERS)
        _after_members_change(study)


def tell(user: User, kind: str, study: Study, about: User, path: str) -> None:
    details = {"subject": study.id, "value": study.name, "about": about, "path": path}
    notifications.post(Notification(user=user, kind=kind, **details))


def stop_sharing(asker: User, study_id: str, user: User) -> None:
    """By the owner, or by someone who leaves."""
    least = access.Role.READER if asker == user else access.Role.OWNER
    with lock_study(study_id, asker, least) as study:
        _remove_member(study, user)


def stop_sharing_between(*pair: User) -> None:
    """For a block. A study's lock comes before the users', so this follows that transaction."""
    for owner, member in (pair, pair[::-1]):
        for study_id in owner.studies.filter(members__user=member).values_list("pk", flat=True):
            with transaction.atomic():
                if study := locked(study_id):
                    _remove_member(study, member)
                    publish(study)


def _remove_member(study: Study, user: User) -> None:
    if study.members.filter(user=user).delete()[0]:
        notifications.clear(study.id, Notification.Kind.STUDY, user)
        _after_members_change(study)


def _after_members_change(study: Study) -> None:
    if study.presenter and (access.role_in(study, study.presenter) or 0) < access.Role.EDITOR:
        study.presenter = None
    note_change(study)


def present(user: User, place: Place, take_over: bool) -> None:
    """Only pressing Present takes over, so that a forgotten tab cannot."""
    with lock_study(place.study, user, access.Role.EDITOR) as study:
        if take_over or study.presenter == user:
            queries.path_to(access.chapter_in(study, place.chapter), place.node)
            study.presenter, study.presented_at = user, timezone.now()
            study.presented_chapter, study.presented_node = place.chapter, place.node


def stop_presenting(user: User, study_id: str) -> None:
    with lock_study(study_id, user, access.Role.EDITOR) as study:
        if study.presenter == user:
            study.presenter = None


@transaction.atomic
def delete_study(owner: User, study_id: str) -> None:
    """The worker clears its chapters."""
    study, _ = access.require(locked(study_id), owner, access.Role.OWNER)
    publish(study, deleted=True)
    notifications.clear(study.id)
    study.delete()
