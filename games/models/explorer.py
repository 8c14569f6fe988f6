"""What the opening explorer has counted. All of it follows from the games."""

from django.db import models

from accounts.models import User

EVERYONE = 0
"""The `player` of the whole site's tallies."""


class MoveTally(models.Model):
    """The results of the public games in which a move was played in a position."""

    player = models.BigIntegerField(help_text="A user's id, or 0 for the whole site.")
    position = models.BigIntegerField(help_text="Its key, which includes rule set and size.")
    colour = models.CharField(max_length=5, blank=True, help_text="The player's.")
    opening = models.CharField(max_length=12)
    move = models.CharField(max_length=4, blank=True, help_text="Empty where no more is counted.")
    black = models.IntegerField()
    draws = models.IntegerField()
    white = models.IntegerField()
    samples = models.TextField(blank=True, help_text="The ids of the last few games counted.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "position", "colour", "opening", "move"], name="one_tally_a_move"
            )
        ]

    def __str__(self) -> str:
        return f"{self.move} in {self.position}"


class ImportedMove(models.Model):
    """A move of one imported game, so that it goes with the game.

    A person has a limited number of imports, and so these can be added up when they are read.
    """

    imported = models.ForeignKey("ImportedGame", models.CASCADE, related_name="explored_moves")
    owner = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    position = models.BigIntegerField()
    move = models.CharField(max_length=4, blank=True)
    result = models.CharField(max_length=5, blank=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["owner", "position", "move", "result", "id"], name="imported_moves_from"
            )
        ]

    def __str__(self) -> str:
        return f"{self.move} in {self.position}"
