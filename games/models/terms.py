import secrets
import string
from typing import Any

from django.db import models

from games.models.labels import OPENINGS, RULES, Pace, Source
from games.rules import Rule
from games.rules.clock import TimeControl
from games.rules.rule_sets import DEFAULT_SIZE

ID_PATTERN = "[A-Za-z0-9]{1,12}"


def new_id() -> str:
    """71 random bits: knowing the id is what admits someone to a private table or game."""
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(12))


class Terms(models.Model):
    """What is played. A game copies these from its table, so that its record stands alone."""

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    rule = models.CharField(max_length=12, choices=RULES, default=Rule.FREESTYLE.value)
    size = models.PositiveSmallIntegerField(default=DEFAULT_SIZE)
    opening = models.CharField(max_length=12, choices=OPENINGS, default="free")
    clock_initial = models.PositiveIntegerField(null=True, blank=True)
    clock_increment = models.PositiveIntegerField(default=0)
    clock_per_move = models.PositiveIntegerField(null=True, blank=True)
    clock_days = models.PositiveSmallIntegerField(null=True, blank=True)
    rated = models.BooleanField(default=False)
    private = models.BooleanField(default=False)
    computer_level = models.PositiveSmallIntegerField(null=True, blank=True)
    one_screen = models.BooleanField(default=False, help_text="The owner holds both seats.")
    # `games.play.policy` says what follows from these two.
    pace = models.CharField(max_length=8, choices=Pace, default=Pace.LIVE.value)
    source = models.CharField(max_length=12, choices=Source, default=Source.LOBBY.value)

    class Meta:
        abstract = True

    @property
    def clock(self) -> TimeControl | None:
        """None in a slow game, which has `clock_days`."""
        if self.clock_initial is None:
            return None
        return TimeControl(self.clock_initial, self.clock_increment, self.clock_per_move)

    @clock.setter
    def clock(self, clock: TimeControl | None) -> None:
        self.clock_initial = clock.initial if clock else None
        self.clock_increment = clock.increment if clock else 0
        self.clock_per_move = clock.per_move if clock else None

    def terms(self) -> dict[str, Any]:
        names = [field.name for field in Terms._meta.fields if not field.primary_key]
        return {name: getattr(self, name) for name in names}
