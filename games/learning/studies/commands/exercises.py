"""A chapter as an exercise: the pupil plays the side to move, and the main line answers."""

from collections.abc import Sequence
from typing import TypedDict

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.blocks import is_blocked_between
from accounts.models import User
from accounts.throttle import Limit
from games.learning.studies import access, queries
from games.learning.studies.commands.locking import locked
from games.learning.studies.commands.sharing import tell
from games.models import Chapter, Notification, Study, StudyNode
from games.runtime.refusals import RefusedError
from games.runtime.sockets import protocol

_TRIES = Limit("study-tries", attempts=120, seconds=60)


class Outcome(TypedDict):
    right: bool
    solved: bool
    comment: str
    """What the study says of the move that was tried."""
    view: protocol.NodeView
    """After the reply, or where the pupil was."""


@transaction.atomic
def try_move(user: User, study_id: str, chapter_id: str, line: Sequence[str], move: str) -> Outcome:
    study, role = access.require(locked(study_id), user, access.Role.READER)
    chapter = access.chapter_in(study, chapter_id)
    if wait := _TRIES.spend(user.pk):
        raise RefusedError("rate_limited", seconds=wait)
    outcome = judge(chapter, line, move)
    if role < access.Role.EDITOR:
        _record(user, study, chapter, outcome["right"], outcome["solved"])
    return outcome


def judge(chapter: Chapter, line: Sequence[str], move: str) -> Outcome:
    """`line` is what has been played. It is followed from the start, so no step can be skipped."""
    path = _follow(chapter, line)
    options = queries.children_of(path[-1])
    if not (chapter.is_exercise and options):
        raise RefusedError("no_exercise")
    tried = next((node for node in options if node.move == move), None)
    right = solved = False
    if tried and _is_right(tried, options):
        path += [tried, *queries.children_of(tried)[:1]]
        right, solved = True, not queries.children_of(path[-1])
    comment = tried.comment if tried and tried != path[-1] else ""
    view = queries.as_a_question(chapter, path)
    return {"right": right, "solved": solved, "comment": comment, "view": view}


def _is_right(node: StudyNode, options: Sequence[StudyNode]) -> bool:
    return node.accepted or node == options[0]


def _follow(chapter: Chapter, line: Sequence[str]) -> list[StudyNode]:
    path = queries.path_to(chapter, 0)
    for ply, move in enumerate(line):
        options = queries.children_of(path[-1])
        allowed = options[:1] if ply % 2 else [o for o in options if _is_right(o, options)]
        step = next((node for node in allowed if node.move == move), None)
        if step is None or len(line) % 2:
            raise RefusedError("study_changed")
        path.append(step)
    return path


def _record(user: User, study: Study, chapter: Chapter, right: bool, solved: bool) -> None:
    attempt, _ = chapter.attempts.get_or_create(user=user)
    unsolved = chapter.attempts.filter(pk=attempt.pk, solved_at=None)
    if not right:
        unsolved.update(slips=F("slips") + 1)
    is_news = solved and unsolved.update(solved_at=timezone.now())
    if is_news and not is_blocked_between(user, study.owner):
        results = f"{study.get_absolute_url()}results/"
        tell(study.owner, Notification.Kind.SOLVED, study, user, results)
