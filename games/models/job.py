"""The site's one queue of background work. `games.runtime.jobs` reads and writes these rows."""

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import User
from games.models.terms import new_id


class Job(models.Model):
    class State(models.TextChoices):
        STORING = "storing", pgettext_lazy("job", "Being stored")
        WAITING = "waiting", pgettext_lazy("job", "Queued")
        RUNNING = "running", pgettext_lazy("job", "Running")
        DONE = "done", pgettext_lazy("job", "Done")
        FAILED = "failed", pgettext_lazy("job", "Failed")
        CANCELLED = "cancelled", pgettext_lazy("job", "Cancelled")

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    kind = models.CharField(_("kind"), max_length=20)
    owner = models.ForeignKey(
        User, models.CASCADE, null=True, blank=True, related_name="+", verbose_name=_("user")
    )
    # What it is about. A kind has one unfinished job for each key but the empty one.
    key = models.CharField(_("subject"), max_length=64, blank=True)
    arguments = models.JSONField(_("arguments"), default=dict, blank=True)
    priority = models.SmallIntegerField(_("priority"), default=0)  # The lowest goes first.
    state = models.CharField(_("status"), max_length=10, choices=State, default=State.WAITING)
    # When any process may claim it. While it runs, this is the end of its lease.
    due_at = models.DateTimeField(_("due"), null=True, blank=True)
    # New at each claim, so that an earlier holder's writes match no row.
    lease = models.CharField(max_length=12, blank=True, editable=False)
    # Claims since it last made progress.
    attempts = models.PositiveSmallIntegerField(_("attempts"), default=0)
    done = models.PositiveIntegerField(_("steps done"), default=0)
    total = models.PositiveIntegerField(_("steps in all"), default=0)
    # Until it is done, what the next attempt needs in order to go on.
    result = models.JSONField(_("outcome"), default=dict, blank=True)
    error = models.TextField(_("last error"), blank=True)
    created_at = models.DateTimeField(_("made"), default=timezone.now)
    finished_at = models.DateTimeField(_("finished"), null=True, blank=True)

    class Meta:
        verbose_name, verbose_name_plural = _("background job"), _("background jobs")
        indexes = [
            models.Index(
                fields=["kind", "due_at"], condition=Q(due_at__isnull=False), name="jobs_due"
            ),
            models.Index(fields=["key"], name="jobs_by_key"),
            models.Index(fields=["finished_at"], name="jobs_finished"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(due_at__isnull=True, finished_at__isnull=False)
                | Q(due_at__isnull=False, finished_at__isnull=True),
                name="a_job_is_due_or_finished",
            ),
            models.UniqueConstraint(
                fields=["kind", "key"],
                condition=Q(finished_at__isnull=True) & ~Q(key=""),
                name="one_unfinished_job_a_key",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.id}"

    @property
    def is_finished(self) -> bool:
        return self.finished_at is not None


class JobInput(models.Model):
    """A piece of a job's file. In pieces, a large upload needs no long transaction."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="input", db_index=False)
    number = models.PositiveIntegerField()
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["job", "number"], name="one_input_a_number")]

    def __str__(self) -> str:
        return f"{self.job_id} {self.number}"
