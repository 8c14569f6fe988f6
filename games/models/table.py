from datetime import datetime

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.models.labels import COLOURS, ColourChoice, Pace
from games.models.terms import Terms


class Table(Terms):
    """Its row is the lock for everything at the table: seats, game, offers and chat."""

    owner = models.ForeignKey(User, models.PROTECT, related_name="tables")
    colours = models.CharField(max_length=12, choices=ColourChoice, default=ColourChoice.SEATS)
    game = models.OneToOneField("Game", models.SET_NULL, null=True, blank=True, related_name="+")
    position = models.TextField(blank=True, help_text="Moves with which each game begins.")
    rematch = models.BooleanField(default=False, help_text="The same two have just played.")
    version = models.PositiveIntegerField(default=1)
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(pace=Pace.SOLO.value)
                ^ models.Q(one_screen=False, computer_level=None),
                name="solo_unless_two_people_play",
            )
        ]
        indexes = [
            models.Index(
                fields=["created_at"], condition=models.Q(closed_at=None), name="open_tables"
            ),
            # What is read every second must not pass over the slow games in progress.
            models.Index(
                fields=["pace", "game"], condition=models.Q(closed_at=None), name="open_by_pace"
            ),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.id])


class Seat(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    colour = models.CharField(max_length=5, choices=COLOURS)
    user = models.ForeignKey(User, models.PROTECT, related_name="seats")
    exclusive = models.BooleanField(help_text="From the table's policy, for the constraint.")
    ready_at = models.DateTimeField(null=True, blank=True)
    away_since = models.DateTimeField(null=True, blank=True)
    awaited = models.BooleanField(default=False, help_text="They have yet to see this game.")
    excused_until = models.DateTimeField(
        null=True, blank=True, help_text="The site cut them off, so being away is free until then."
    )
    vacation_until = models.DateTimeField(
        null=True, blank=True, help_text="At a slow table, their clock stands until then."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "colour"], name="one_player_a_seat"),
            models.UniqueConstraint(
                fields=["user"], condition=models.Q(exclusive=True), name="one_seat_a_player"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.colour} at {self.table_id}"

    @property
    def absent_from(self) -> datetime | None:
        """From when being away counts against the player. For an excused one it is yet to come."""
        return self.excused_until or self.away_since
