from django.db import models

from accounts.models import User


class Notification(models.Model):
    """An entry in someone's inbox. It is stored without words, which follow their language."""

    class Kind(models.TextChoices):
        YOUR_MOVE = "your_move"
        LOW_TIME = "low_time"
        OFFER = "offer"
        CHALLENGE = "challenge"
        DECLINED = "declined"
        BEGUN = "begun"
        MESSAGE = "message"
        RESULT = "result"
        TOURNAMENT = "tournament"
        STANDINGS = "standings"
        REVIEW = "review"
        IMPORT = "import"
        STUDY = "study"
        SOLVED = "solved"

    user = models.ForeignKey(User, models.CASCADE, related_name="notifications", db_index=False)
    kind = models.CharField(max_length=12, choices=Kind)
    subject = models.CharField(max_length=12, help_text="The id of its table, challenge or job.")
    path = models.CharField(max_length=80, help_text="The page on which to deal with it.")
    about = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    value = models.CharField(max_length=80, blank=True, help_text="What else its words need.")
    count = models.PositiveIntegerField(default=1, help_text="How many were merged into it.")
    at = models.DateTimeField()
    read = models.BooleanField(default=False)
    mailed = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "kind", "subject"], name="notifications_merge")
        ]
        indexes = [models.Index(fields=["subject"], name="notifications_by_subject")]

    def __str__(self) -> str:
        return f"#{self.pk}"


class Subscription(models.Model):
    """The mail that someone has asked for."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True)
    warnings = models.BooleanField(default=False)
    digest = models.BooleanField(default=False)
    confirmed_address = models.EmailField(
        blank=True, help_text="Mail is sent only while this is the account's address."
    )
    language = models.CharField(max_length=10)
    site = models.CharField(max_length=300, help_text="Where they reach the site, for links.")
    warnings_sent_at = models.DateTimeField(null=True, blank=True)
    digest_sent_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"#{self.pk}"
