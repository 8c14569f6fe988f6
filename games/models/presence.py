from django.db import models

from accounts.models import User


class Pulse(models.Model):
    """One row: when any server was last known to be running."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.at)


class Process(models.Model):
    """A running server. When it falls silent, its connections are cleared."""

    id = models.CharField(primary_key=True, max_length=32)
    seen_at = models.DateTimeField()
    judged_until = models.DateTimeField(
        null=True, blank=True, help_text="It has dealt with its players' deadlines up to this."
    )

    class Meta:
        verbose_name_plural = "processes"

    def __str__(self) -> str:
        return self.id


class Connection(models.Model):
    """A logged-in person's open socket, to a table or else to the lobby."""

    id = models.UUIDField(primary_key=True)
    process = models.ForeignKey(Process, models.PROTECT, related_name="connections")
    user = models.ForeignKey(User, models.CASCADE, related_name="connections")
    table = models.ForeignKey("Table", models.CASCADE, null=True, related_name="connections")

    def __str__(self) -> str:
        return str(self.id)
