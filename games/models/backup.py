from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy


class LastBackup(models.Model):
    """The latest of each kind. It is a row because the file may be on another server's disk."""

    class Kind(models.TextChoices):
        SCHEDULED = "scheduled", _("Scheduled")
        MANUAL = "manual", _("By command")

    kind = models.CharField(_("kind"), primary_key=True, max_length=10, choices=Kind)
    made_at = models.DateTimeField(pgettext_lazy("admin", "made at"))
    machine = models.TextField(_("machine"))
    path = models.TextField(_("file"))
    size = models.PositiveBigIntegerField(_("size in bytes"))

    class Meta:
        verbose_name, verbose_name_plural = _("last backup"), _("last backups")

    def __str__(self) -> str:
        return self.get_kind_display()
