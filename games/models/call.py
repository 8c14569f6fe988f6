from django.db import models

from accounts.models import User


class Call(models.Model):
    """A voice call that is ringing or under way. Nothing is kept of one that has ended.

    It names people and not seats, so a swap or a rematch leaves it alone. Each end belongs to one
    connection, whose row may be gone: that is how a lost tab is noticed.
    """

    table = models.OneToOneField("Table", models.CASCADE, related_name="call")
    caller = models.ForeignKey(User, models.CASCADE, related_name="+")
    callee = models.ForeignKey(User, models.CASCADE, related_name="+")
    caller_connection = models.UUIDField()
    callee_connection = models.UUIDField(null=True, blank=True, help_text="Set by accepting.")
    version = models.PositiveIntegerField(default=1)
    rang_at = models.DateTimeField()
    away_since = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"call at {self.table_id}"

    @property
    def accepted(self) -> bool:
        return self.callee_connection is not None
