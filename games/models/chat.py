from django.db import models

from accounts.models import User


class ChatMessage(models.Model):
    """Something that `user` wrote, or a notice about them, named by `notice`."""

    table = models.ForeignKey(
        "Table",
        models.CASCADE,
        null=True,
        blank=True,
        related_name="chat",
        help_text="Empty in the lobby.",
    )
    tournament = models.ForeignKey(
        "Tournament", models.CASCADE, null=True, blank=True, related_name="chat", db_index=False
    )
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    text = models.TextField(blank=True)
    notice = models.CharField(max_length=24, blank=True)
    watched_game = models.ForeignKey(
        "Game",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="spectator_chat",
        help_text="A spectator wrote this during that game, whose players see it afterwards.",
    )
    ref = models.CharField(
        max_length=40, blank=True, default="", help_text="The client's, to tell a line sent twice."
    )
    sent_at = models.DateTimeField()

    class Meta:
        indexes = [
            models.Index(fields=["user", "sent_at"], name="chat_by_user"),
            models.Index(fields=["sent_at"], condition=models.Q(table=None), name="lobby_chat"),
            models.Index(
                fields=["tournament", "id"],
                condition=models.Q(tournament__isnull=False),
                name="tournament_chat",
            ),
        ]

    def __str__(self) -> str:
        # Not the text: the admin's log keeps this after the message and its writer are gone.
        return f"Line {self.pk}"
