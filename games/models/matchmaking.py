"""Seeks and challenges. A row is deleted as soon as it is answered, withdrawn or expires."""

from django.db import models

from accounts.models import User
from games.models.labels import COLOURS
from games.models.terms import Terms


class Seek(Terms):
    user = models.OneToOneField(User, models.CASCADE, related_name="seek")
    connection = models.ForeignKey("Connection", models.CASCADE, related_name="+")
    rating = models.FloatField()
    made_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.user} seeks {self.rule}"


class Challenge(Terms):
    sender = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    recipient = models.ForeignKey(User, models.CASCADE, related_name="+")
    colour = models.CharField(
        max_length=5, choices=COLOURS, blank=True, help_text="The sender's; random if blank."
    )
    expires_at = models.DateTimeField()
    sender_left_at = models.DateTimeField(
        null=True, blank=True, help_text="When the sender's last socket to the lobby closed."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["sender", "recipient", "pace"], name="one_challenge_a_pair_and_pace"
            ),
            models.CheckConstraint(
                condition=~models.Q(sender=models.F("recipient")), name="no_challenge_to_oneself"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.sender} challenges {self.recipient}"
