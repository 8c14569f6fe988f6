from django.db import models

from accounts.models import User


class SolvedExercise(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="exercises", db_index=False)
    lesson = models.CharField(max_length=30)
    number = models.PositiveSmallIntegerField(help_text="Its place in the lesson, from 1.")
    solved_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "lesson", "number"], name="solved_once")
        ]

    def __str__(self) -> str:
        return f"{self.user} at {self.lesson} {self.number}"
