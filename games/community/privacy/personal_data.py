"""Everything stored about one person, as JSON. docs/community.md describes it."""

import base64
import dataclasses
import json
from collections.abc import Iterator
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.sessions.models import Session
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import BooleanField, ExpressionWrapper, Model, Q, QuerySet

from accounts.models import Avatar, Block, Follow, Pupil, Report, Token, User
from accounts.sessions import session_keys_of
from games import models
from games.models.labels import Pace
from games.play.queries.games import played_by

_BATCH = 500


@dataclasses.dataclass(frozen=True)
class Section:
    """The rows in which one of `relations` is the person, less the `omitted` fields."""

    model: type[Model]
    relations: tuple[str, ...] = ("user",)
    omitted: tuple[str, ...] = ()
    derived: dict[str, Any] = dataclasses.field(default_factory=dict)
    """Keys of the download's format that no column holds, with the expression for each."""
    through: str = ""
    """For rows that name nobody: the lookup of whose they are."""

    def rows_of(self, user: User) -> QuerySet[Any]:
        theirs = Q(*((name, user.pk) for name in self.relations or [self.through]), _connector=Q.OR)
        if self.model is models.Move:
            # Moves have no index by player.
            theirs &= Q(game__in=models.Game.objects.filter(played_by(user)))
        return self.model._default_manager.filter(theirs)

    def columns(self) -> dict[str, Any]:
        """Each field's name with its lookup. People are given by name."""
        return {
            field.name: f"{field.name}__username" if field.related_model is User else field.name
            for field in self.model._meta.concrete_fields
            if field.name not in self.omitted
        } | self.derived


SECTIONS = {
    "account": Section(
        User,
        ("id",),
        ("password", "name_key", "skeleton", "has_older_twin", "erasure_pending", "merging_into"),
    ),
    "picture": Section(Avatar),
    "tokens": Section(Token, omitted=("digest",)),
    "blocks": Section(Block, ("blocker",)),
    "follows": Section(Follow, ("follower",)),
    "reports_made": Section(Report, ("reporter",), ("status",)),
    "reports_about_you": Section(
        Report, ("subject",), ("reporter", "comment", "table_id", "created_at")
    ),
    "chat": Section(models.ChatMessage),
    "tables": Section(models.Table, ("owner",), ("game",)),
    "seats": Section(
        models.Seat, derived={"solo": ExpressionWrapper(Q(table__pace=Pace.SOLO), BooleanField())}
    ),
    "games": Section(models.Game, ("black", "white")),
    "moves": Section(models.Move, ("player",)),
    "offers": Section(models.Offer, ("by",)),
    "plans": Section(models.Plan),
    "vacations": Section(models.Vacation),
    "notifications": Section(models.Notification),
    "mail": Section(models.Subscription),
    "scores": Section(models.Score),
    "streak": Section(models.Streak),
    "ratings": Section(models.Rating),
    "rivalries": Section(models.Rivalry),
    "seek": Section(models.Seek),
    "challenges": Section(models.Challenge, ("sender", "recipient")),
    "connections": Section(models.Connection, omitted=("process",)),
    "calls": Section(models.Call, ("caller", "callee"), ("caller_connection", "callee_connection")),
    "tournaments": Section(models.Tournament, ("organiser", "co_organiser")),
    "tournament_entries": Section(models.Entrant),
    "pairings": Section(models.Pairing, ("opener", "second")),
    "announcements": Section(models.Announcement, ("by", "about")),
    "classes": Section(Pupil, ("user", "teacher")),
    "imported_games": Section(models.ImportedGame, ("owner",)),
    "puzzle_attempts": Section(models.Attempt),
    "puzzle_rating": Section(models.Solver),
    "daily_puzzles": Section(models.SolvedDay),
    "timed_run": Section(models.Run),
    "exercises": Section(models.SolvedExercise),
    "studies": Section(models.Study, ("owner",), ("presenter",)),
    "study_chapters": Section(models.Chapter, (), through="study__owner"),
    "study_nodes": Section(models.StudyNode, (), ("position",), through="chapter__study__owner"),
    "studies_shared_with_you": Section(models.StudyMember),
    "study_exercises": Section(models.ChapterAttempt),
    "analysis": Section(models.Analysis),
    "jobs": Section(models.Job, ("owner",), ("lease", "error", "key")),
    "groups": Section(User.groups.through),
    "permissions": Section(User.user_permissions.through),
    "staff_actions": Section(LogEntry, omitted=("object_id", "object_repr", "change_message")),
}

WITHHELD = [
    # Whom someone has blocked or follows is their own affair, and so is their inbox.
    (Block, "blocked"),
    (Follow, "followed"),
    (models.Notification, "about"),
    # The mirror image of the person's own rows.
    (models.Rivalry, "opponent"),
    # Set only during a lesson.
    (models.Study, "presenter"),
    # The explorer's index of the imported games, which are there whole.
    (models.ImportedMove, "owner"),
    # Set for the moment in which a guest's games move to the account.
    (User, "merging_into"),
]


class _Encoder(DjangoJSONEncoder):
    def default(self, o: Any) -> Any:
        return (
            base64.b64encode(o).decode()
            if isinstance(o, bytes | memoryview)
            else super().default(o)
        )


def personal_data(user: User) -> Iterator[str]:
    """One JSON object, in pieces, with a row on each line."""
    sessions = Session.objects.filter(pk__in=session_keys_of(user)).values("expire_date")
    yield f'{{"format": 1,\n"sessions": {_json(list(sessions))}'
    for name, section in SECTIONS.items():
        yield f',\n"{name}": ['
        separator = "\n"
        for batch in _batches(section, user):
            yield separator + ",\n".join(map(_json, batch))
            separator = ",\n"
        yield "]"
    yield "}\n"


def _batches(section: Section, user: User) -> Iterator[list[dict[str, Any]]]:
    columns = section.columns()
    keys = list(section.rows_of(user).order_by("pk").values_list("pk", flat=True))
    for first in range(0, len(keys), _BATCH):
        rows = section.model._default_manager.filter(pk__in=keys[first : first + _BATCH])
        batch = [
            dict(zip(columns, row, strict=True))
            for row in rows.order_by("pk").values_list(*columns.values())
        ]
        if batch:
            yield batch


def _json(value: Any) -> str:
    return json.dumps(value, cls=_Encoder, ensure_ascii=False)
