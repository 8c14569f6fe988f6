from datetime import datetime
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import PermissionsMixin
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.lookalikes import skeleton
from accounts.names import COMPUTER_NAME, MAX_NAME_LENGTH, is_reserved, name_key, validate_name
from accounts.site.models import current

NAME_TAKEN = _("That name is taken.")


class UserManager(DjangoUserManager["User"]):
    use_in_migrations = False

    def named(self, name: str) -> "models.QuerySet[User]":
        # PostgreSQL raises on a NUL in a query; no name has one.
        return self.none() if "\0" in name else self.filter(name_key=name_key(name))

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()

    def computer(self) -> "User":
        """The account that the computer plays under. Nobody can log in to it."""
        # In 0.1.0, a member could take a name that looks like the computer's.
        defaults = {"username": COMPUTER_NAME, "password": "!", "has_older_twin": True}
        return self.get_or_create(kind=User.Kind.COMPUTER, defaults=defaults)[0]


class User(AbstractBaseUser, PermissionsMixin):
    class Kind(models.TextChoices):
        MEMBER = "member", _("Member")
        GUEST = "guest", _("Guest")
        COMPUTER = "computer", _("Computer")

    class Gender(models.TextChoices):
        FEMALE = "female", _("Female")
        MALE = "male", _("Male")
        OTHER = "other", _("Other")

    class Challengers(models.TextChoices):
        EVERYONE = "everyone", _("Everyone")
        FOLLOWED = "followed", _("People whom I follow")
        NOBODY = "nobody", _("Nobody")

    username = models.CharField(
        _("name"),
        max_length=MAX_NAME_LENGTH,
        unique=True,
        validators=[validate_name],
        error_messages={"unique": NAME_TAKEN},
    )
    name_key = models.TextField(unique=True, editable=False)
    skeleton = models.TextField(editable=False, db_index=True, default="")
    # Names that looked alike before that was checked all stay.
    has_older_twin = models.BooleanField(default=False, editable=False)
    kind = models.CharField(
        _("kind"), max_length=10, choices=Kind, default=Kind.MEMBER, editable=False
    )
    email = models.EmailField(_("email"), blank=True)
    gender = models.CharField(_("gender"), max_length=10, choices=Gender, blank=True)
    is_bot = models.BooleanField(_("bot"), default=False)
    challengers = models.CharField(
        _("who may challenge me"), max_length=10, choices=Challengers, default=Challengers.EVERYONE
    )
    avatar_version = models.PositiveIntegerField(default=0, editable=False)
    is_staff = models.BooleanField(_("staff"), default=False)
    is_teacher = models.BooleanField(_("may make accounts for a class"), default=False)
    is_active = models.BooleanField(_("active"), default=True)
    date_joined = models.DateTimeField(_("joined"), default=timezone.now)
    muted_until = models.DateTimeField(_("muted until"), null=True, blank=True)
    ban_reason = models.CharField(_("reason for the ban"), max_length=200, blank=True)
    deleted_at = models.DateTimeField(_("deleted"), null=True, blank=True)
    # These two mark work that is done in pieces, so that a server can finish what another began.
    erasure_pending = models.BooleanField(default=False, editable=False)
    merging_into = models.ForeignKey(
        "self", models.SET_NULL, null=True, editable=False, related_name="+"
    )

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"

    class Meta:
        verbose_name, verbose_name_plural = _("user"), _("users")
        indexes = [
            models.Index(fields=["kind"]),
            models.Index(fields=["id"], condition=models.Q(erasure_pending=True), name="to_erase"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["skeleton"],
                condition=models.Q(has_older_twin=False) & ~models.Q(skeleton=""),
                name="no_lookalike_names",
            )
        ]
        permissions = [("moderate", "Can mute and ban")]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key, self.skeleton = name_key(self.username), skeleton(self.username)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.username])

    def clean(self) -> None:
        super().clean()
        stored = User.objects.filter(pk=self.pk, username=self.username, kind=self.kind)
        if stored.exists():
            return
        reserved = self.kind == User.Kind.MEMBER and is_reserved(self.username)
        twins = User.objects.named(self.username) | User.objects.filter(
            skeleton=skeleton(self.username)
        )
        if reserved or twins.exclude(pk=self.pk).exists():
            raise ValidationError({"username": NAME_TAKEN})

    @property
    def is_computer(self) -> bool:
        return self.kind == User.Kind.COMPUTER

    @property
    def is_guest(self) -> bool:
        return self.kind == User.Kind.GUEST

    @property
    def may_teach(self) -> bool:
        return self.is_staff or self.is_teacher

    @property
    def is_banned(self) -> bool:
        return bool(self.ban_reason)

    @property
    def is_muted(self) -> bool:
        """Asks the database, since a socket keeps its user for as long as it is open."""
        return User.objects.filter(pk=self.pk, muted_until__gt=timezone.now()).exists()

    @property
    def mute_end(self) -> datetime | None:
        """None unless they were muted when this row was read."""
        return self.muted_until if self.muted_until and self.muted_until > timezone.now() else None

    @property
    def avatar_url(self) -> str:
        return f"/accounts/avatars/{self.pk}/{self.shown_avatar_version}/"

    @property
    def shown_avatar_version(self) -> int:
        """With pictures off, a number that no upload has had, so that no cached one is shown."""
        return self.avatar_version + (0 if current().pictures else 1_000_000)


class Avatar(models.Model):
    """An uploaded picture. It is a few kilobytes, and in the database every server can read it."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True)
    webp = models.BinaryField()

    def __str__(self) -> str:
        return str(self.user)


class Pupil(models.Model):
    """An account that a teacher made, and whose password they can reset."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, verbose_name=_("user"))
    teacher = models.ForeignKey(
        User, models.CASCADE, related_name="pupils", verbose_name=_("teacher")
    )
    class_name = models.CharField(_("class"), max_length=40)

    class Meta:
        verbose_name, verbose_name_plural = _("pupil"), _("pupils")

    def __str__(self) -> str:
        return f"#{self.pk}"


class Token(models.Model):
    """A personal token. Only its hash is kept."""

    user = models.ForeignKey(
        User, models.CASCADE, related_name="tokens", db_index=False, verbose_name=_("user")
    )
    name = models.CharField(_("name"), max_length=40)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(_("made"), default=timezone.now)

    class Meta:
        verbose_name, verbose_name_plural = _("token"), _("tokens")
        constraints = [models.UniqueConstraint(fields=["user", "name"], name="one_token_a_name")]

    def __str__(self) -> str:
        return self.name


class Block(models.Model):
    """One person wants nothing to do with another. It works both ways; only they can lift it."""

    blocker = models.ForeignKey(
        User, models.CASCADE, related_name="blocks", db_index=False, verbose_name=_("blocked by")
    )
    blocked = models.ForeignKey(
        User, models.CASCADE, related_name="+", verbose_name=_("person blocked")
    )
    created_at = models.DateTimeField(_("made"), default=timezone.now)

    class Meta:
        verbose_name, verbose_name_plural = _("block"), _("blocks")
        constraints = [models.UniqueConstraint(fields=["blocker", "blocked"], name="one_block")]

    def __str__(self) -> str:
        # No names: the admin's log keeps this after an account is deleted.
        return f"#{self.pk}"


class Follow(models.Model):
    """One person keeps another in view. The other is not asked, and not told."""

    follower = models.ForeignKey(
        User, models.CASCADE, related_name="follows", db_index=False, verbose_name=_("follower")
    )
    followed = models.ForeignKey(
        User, models.CASCADE, related_name="+", verbose_name=_("person followed")
    )
    created_at = models.DateTimeField(_("made"), default=timezone.now)

    class Meta:
        verbose_name, verbose_name_plural = _("follow"), _("follows")
        constraints = [models.UniqueConstraint(fields=["follower", "followed"], name="one_follow")]

    def __str__(self) -> str:
        return f"#{self.pk}"


class Report(models.Model):
    """A complaint to the staff about a person, or about a chat message that they wrote."""

    class Reason(models.TextChoices):
        ABUSE = "abuse", _("Insults or harassment")
        SPAM = "spam", _("Spam")
        CHEATING = "cheating", _("Cheating")
        PROFILE = "profile", _("Offensive name or picture")
        OTHER = "other", _("Something else")

    class Status(models.TextChoices):
        OPEN = "open", _("Waiting")
        ACTED_ON = "acted_on", _("Acted on")
        DISMISSED = "dismissed", _("Dismissed")

    reporter = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="+", verbose_name=_("reported by")
    )
    subject = models.ForeignKey(
        User, models.CASCADE, related_name="reports", verbose_name=_("about")
    )
    reason = models.CharField(_("reason"), max_length=10, choices=Reason)
    comment = models.TextField(_("comment"), blank=True)
    line = models.TextField(
        _("chat line"), blank=True, help_text=_("A copy, which outlasts the line.")
    )
    table_id = models.CharField(_("table"), max_length=12, blank=True)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.OPEN)
    created_at = models.DateTimeField(_("made"), default=timezone.now)

    class Meta:
        verbose_name, verbose_name_plural = _("report"), _("reports")

    def __str__(self) -> str:
        return f"#{self.pk}"


class Attempts(models.Model):
    """How often something was tried in the current window of a rate limit."""

    key = models.CharField(_("key"), max_length=64, primary_key=True)
    count = models.PositiveIntegerField(_("count"), default=0)
    expires_at = models.DateTimeField(_("expires"), db_index=True)

    class Meta:
        verbose_name, verbose_name_plural = _("rate limit"), _("rate limits")

    def __str__(self) -> str:
        return self.key


class Submission(models.Model):
    """A form that was just sent. The same form sent again gets the same answer."""

    key = models.CharField(_("key"), max_length=64, primary_key=True)
    # Empty while the form is being dealt with. Encrypted with a key that only its sender has.
    answer = models.TextField(blank=True, editable=False)
    expires_at = models.DateTimeField(_("expires"), db_index=True)

    class Meta:
        verbose_name, verbose_name_plural = _("sent form"), _("sent forms")

    def __str__(self) -> str:
        return self.key
