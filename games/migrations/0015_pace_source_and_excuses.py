from typing import Any

from django.db import migrations, models
from django.db.models import Case, F, Q, Value, When
from django.utils import timezone

_SOLO = Q(one_screen=True) | Q(computer_level__isnull=False)
_PACES = [("live", "Live"), ("solo", "Solo")]
_SOURCES = [("lobby", "Lobby"), ("invitation", "Invitation")]


def fill_in(apps: Any, schema_editor: Any) -> None:
    """One statement a table: PostgreSQL will not alter a table whose rows were updated twice."""
    for name in ("Table", "Game"):
        apps.get_model("games", name).objects.filter(_SOLO | Q(private=True)).update(
            pace=Case(When(_SOLO, then=Value("solo")), default=Value("live")),
            source=Case(When(private=True, then=Value("invitation")), default=Value("lobby")),
        )
    now = timezone.now()
    # An excuse was stored as an absence that had yet to begin.
    apps.get_model("games", "Seat").objects.update(
        exclusive=~F("exclusive"),
        excused_until=Case(When(away_since__gt=now, then=F("away_since"))),
        away_since=Case(When(away_since__gt=now, then=Value(now)), default=F("away_since")),
    )


def undo(apps: Any, schema_editor: Any) -> None:
    apps.get_model("games", "Seat").objects.update(exclusive=~F("exclusive"))


class Migration(migrations.Migration):
    dependencies = [("games", "0014_drop_engine_due_at")]

    operations = [
        *(
            migrations.AddField(model, name, models.CharField(**field))
            for model in ("challenge", "game", "seek", "table")
            for name, field in dict[str, Any](
                pace={"choices": _PACES, "default": "live", "max_length": 8},
                source={"choices": _SOURCES, "default": "lobby", "max_length": 12},
            ).items()
        ),
        migrations.RemoveConstraint("seat", "one_seat_a_player"),
        migrations.RenameField("seat", "solo", "exclusive"),
        migrations.AlterField(
            "seat",
            "exclusive",
            models.BooleanField(help_text="From the table's policy, for the constraint."),
        ),
        migrations.AddField(
            "seat",
            "excused_until",
            models.DateTimeField(
                blank=True,
                help_text="The site cut them off, so being away is free until then.",
                null=True,
            ),
        ),
        migrations.RunPython(fill_in, undo),
        migrations.AddConstraint(
            "seat",
            models.UniqueConstraint(
                condition=Q(exclusive=True), fields=("user",), name="one_seat_a_player"
            ),
        ),
        migrations.AddConstraint(
            "table",
            models.CheckConstraint(
                condition=Q(pace="solo") ^ Q(one_screen=False, computer_level=None),
                name="solo_unless_two_people_play",
            ),
        ),
    ]
