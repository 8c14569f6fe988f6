from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from accounts.models import User
from games.models.terms import Terms


class Tournament(Terms):
    """Its row is the lock for its entries and pairings. Take it before any table's or user's."""

    class Status(models.TextChoices):
        OPEN = "open", pgettext_lazy("tournament", "Open for entries")
        RUNNING = "running", pgettext_lazy("tournament", "Under way")
        FINISHED = "finished", pgettext_lazy("tournament", "Finished")
        CANCELLED = "cancelled", pgettext_lazy("tournament", "Cancelled")

    name = models.CharField(max_length=60)
    organiser = models.ForeignKey(User, models.PROTECT, related_name="tournaments")
    co_organiser = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    system = models.CharField(max_length=12)
    rounds = models.PositiveSmallIntegerField(help_text="0 in an arena.")
    cycles = models.PositiveSmallIntegerField(default=1, help_text="2 in a double round robin.")
    minutes = models.PositiveSmallIntegerField(help_text="An arena's length.")
    break_seconds = models.PositiveIntegerField()
    manual_rounds = models.BooleanField(default=False, help_text="The organiser begins each.")
    win_points = models.FloatField()
    draw_points = models.FloatField()
    bye_points = models.FloatField()
    tiebreaks = models.CharField(max_length=120, help_text="In order, separated by spaces.")

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    round = models.PositiveIntegerField(default=0, help_text="The latest that was paired.")
    version = models.PositiveIntegerField(default=1)
    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)
    starts_at = models.DateTimeField(null=True, blank=True, help_text="Planned, and then actual.")
    reminded_of = models.DateTimeField(
        null=True, blank=True, help_text="The planned start of which the entrants were told."
    )
    next_round_at = models.DateTimeField(null=True, blank=True)
    paused_at = models.DateTimeField(null=True, blank=True)
    ends_at = models.DateTimeField(null=True, blank=True, help_text="An arena's, or else actual.")

    class Meta:
        indexes = [models.Index(fields=["status", "-created_at"], name="tournaments_by_status")]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.id])

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.CANCELLED)


class Entrant(models.Model):
    class Status(models.TextChoices):
        ACTIVE = "active", pgettext_lazy("entrant", "Playing")
        PAUSED = "paused", pgettext_lazy("entrant", "Paused")
        WITHDRAWN = "withdrawn", pgettext_lazy("entrant", "Withdrawn")
        REMOVED = "removed", pgettext_lazy("entrant", "Removed")

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entrants", db_index=False
    )
    user = models.ForeignKey(User, models.PROTECT, related_name="entries")
    status = models.CharField(max_length=10, choices=Status, default=Status.ACTIVE)
    rating = models.FloatField(help_text="On entering.")
    number = models.PositiveSmallIntegerField(null=True, blank=True, help_text="From the start.")
    wants_bye = models.BooleanField(default=False, help_text="In the next round.")
    place = models.PositiveSmallIntegerField(null=True, blank=True, help_text="At the end.")
    joined_at = models.DateTimeField(help_text="Or came back.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "user"], name="one_entry_a_player")
        ]

    def __str__(self) -> str:
        return f"#{self.pk}"


class Pairing(models.Model):
    """Its result is `corrected`, or else `unplayed`, or else read from its game."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="pairings", db_index=False
    )
    round = models.PositiveIntegerField()
    board = models.PositiveSmallIntegerField()
    opener = models.ForeignKey(User, models.PROTECT, related_name="+")
    second = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    game = models.OneToOneField("Game", models.PROTECT, null=True, blank=True)
    unplayed = models.CharField(max_length=20, blank=True, help_text="A bye, forfeit or void.")
    corrected = models.CharField(max_length=20, blank=True)
    waits_until = models.DateTimeField(
        null=True, blank=True, help_text="For a player who is still in another game."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "round", "board"], name="a_round_is_paired_once"
            ),
            models.CheckConstraint(
                condition=~Q(game=None, unplayed="", corrected="", waits_until=None),
                name="no_pairing_is_stranded",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.tournament_id} {self.round}.{self.board}"


class Announcement(models.Model):
    """Something that an organiser, or the site, did to an event. Everyone sees these."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="announcements")
    kind = models.CharField(max_length=20)
    by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    about = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    pairing = models.ForeignKey(Pairing, models.CASCADE, null=True, blank=True, related_name="+")
    value = models.CharField(max_length=20, blank=True, help_text="A result or a number.")
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"#{self.pk}"
