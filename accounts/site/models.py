"""What the operator has chosen for their site."""

import hashlib
import secrets
import threading
import unicodedata
from functools import cached_property

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MinLengthValidator, RegexValidator, URLValidator
from django.db import models
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.site.accent import USUAL_ACCENT

PAGES = {"terms": _("Terms of use"), "privacy": _("Privacy"), "contact": _("Contact")}
_LONGEST_PAGE = 20_000
# Nothing that could be taken for another letter or digit.
_CODE_LETTERS, _CODE_LENGTH = "abcdefghkmnprstuwxyz2345678", 8


def validate_one_line(text: str) -> None:
    """A line break would end a mail's header, and an override would reverse the text beside it."""
    if any(unicodedata.category(c) in ("Cc", "Cf", "Zl", "Zp") for c in text):
        raise ValidationError(_("Use one line, without invisible characters."))


class SiteSettings(models.Model):
    """One row, or none until the first change. Read it through `current()`."""

    class Registration(models.TextChoices):
        OPEN = "open", _("Open to anyone")
        INVITATION = "invitation", _("By invitation code")
        CLOSED = "closed", _("Only accounts that staff and teachers make")

    class BackupHours(models.IntegerChoices):
        NEVER = 0, _("Never")
        HOURLY = 1, _("Every hour")
        DAILY = 24, _("Every day")
        WEEKLY = 168, _("Every week")

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    name = models.CharField(
        _("name of the site"), max_length=40, blank=True, validators=[validate_one_line]
    )
    logo = models.BinaryField(default=b"")
    accent = models.CharField(
        _("accent colour"),
        max_length=7,
        default=USUAL_ACCENT,
        validators=[RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", _("Write a colour like #1d4e89."))],
    )
    notice = models.TextField(_("notice on the home page"), max_length=1000, blank=True)
    terms = models.TextField(PAGES["terms"], max_length=_LONGEST_PAGE, blank=True)
    privacy = models.TextField(PAGES["privacy"], max_length=_LONGEST_PAGE, blank=True)
    contact = models.TextField(PAGES["contact"], max_length=_LONGEST_PAGE, blank=True)
    footer = models.CharField(
        _("footer line"), max_length=200, blank=True, validators=[validate_one_line]
    )
    footer_link = models.CharField(
        _("its link"), max_length=200, blank=True, validators=[URLValidator(["http", "https"])]
    )
    registration = models.CharField(
        _("registration"), max_length=10, choices=Registration, default=Registration.OPEN
    )
    login_required = models.BooleanField(_("Require a login to see anything"), default=False)
    guests = models.BooleanField(_("Allow guests"), default=True)
    chat = models.BooleanField(_("Allow text chat"), default=True)
    voice = models.BooleanField(_("Allow voice calls"), default=True)
    pictures = models.BooleanField(_("Allow profile pictures"), default=True)
    backup_hours = models.PositiveSmallIntegerField(
        _("back up"), choices=BackupHours, default=BackupHours.NEVER
    )
    backups_kept = models.PositiveSmallIntegerField(_("backups to keep"), default=7)

    class Meta:
        verbose_name = verbose_name_plural = _("site settings")
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_site")]

    def __str__(self) -> str:
        return str(self._meta.verbose_name)

    @property
    def shown_name(self) -> str:
        return self.name or str(_("Gomoku"))

    @cached_property
    def logo_version(self) -> str:
        return hashlib.sha256(self.logo).hexdigest()[:16]

    @property
    def logo_url(self) -> str:
        return reverse("site_logo", args=[self.logo_version]) if self.logo else static("icon.svg")

    @property
    def accent_url(self) -> str | None:
        colour = self.accent.lower()
        return None if colour == USUAL_ACCENT else reverse("site_accent", args=[colour[1:]])

    @property
    def written_pages(self) -> dict[str, str]:
        """The title of each page that has a text."""
        return {name: str(title) for name, title in PAGES.items() if getattr(self, name)}

    @property
    def guests_allowed(self) -> bool:
        """The environment's switch stops only new guests."""
        return self.guests_may_stay and settings.GUESTS_ALLOWED

    @property
    def guests_may_stay(self) -> bool:
        """Anyone can become a guest, so guests would defeat a required login."""
        return self.guests and not self.login_required

    @property
    def registration_open(self) -> bool:
        """Perhaps only to those with a code."""
        return settings.REGISTRATION_OPEN and self.registration != self.Registration.CLOSED

    @property
    def needs_invitation(self) -> bool:
        return self.registration == self.Registration.INVITATION


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _letter in range(_CODE_LENGTH))


class InvitationCode(models.Model):
    code = models.CharField(
        _("invitation code"),
        max_length=40,
        unique=True,
        default=new_code,
        validators=[MinLengthValidator(6), validate_one_line],
    )
    purpose = models.CharField(_("meant for"), max_length=80, blank=True)
    most_uses = models.PositiveSmallIntegerField(_("accounts allowed"), default=50)
    uses = models.PositiveSmallIntegerField(_("accounts made"), default=0, editable=False)
    expires_at = models.DateTimeField(_("expires"), null=True, blank=True)

    class Meta:
        verbose_name, verbose_name_plural = _("invitation code"), _("invitation codes")

    def __str__(self) -> str:
        # Not the code, which the admin's log would keep.
        return f"#{self.pk}"


_current: SiteSettings | None = None
_refreshing = threading.Lock()


def current() -> SiteSettings:
    """This process's copy, which costs no query. Do not change it.

    A server reads it before it listens, and `games.upkeep.site_settings` keeps it up to date.
    """
    return _current or refresh()


def stored() -> SiteSettings:
    return SiteSettings.objects.first() or SiteSettings()


def refresh() -> SiteSettings:
    global _current
    # Or a slow read could replace a newer copy with an older one.
    with _refreshing:
        _current = stored()
        return _current
