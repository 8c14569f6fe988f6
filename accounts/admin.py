from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.auth.admin import GroupAdmin as DjangoGroupAdmin
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.contrib.auth.models import Group, Permission
from django.core.exceptions import BadRequest, ValidationError
from django.db.models import ManyToManyField
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from accounts.models import Attempts, Block, Follow, Pupil, Submission, Token

# The admin shows these, and Django's catalogue has no Chinese for them.
gettext_noop("Add link")
gettext_noop("Change or view list link")
gettext_noop("Model name")
gettext_noop("After you’ve created a user, you’ll be able to edit more user options.")

_VERBS = {
    "add": _("Can add {rows}"),
    "change": _("Can change {rows}"),
    "delete": _("Can delete {rows}"),
    "view": _("Can view {rows}"),
}


class PermissionsField(forms.ModelMultipleChoiceField[Permission]):
    """A permission's stored name is in English."""

    def label_from_instance(self, obj: Permission) -> str:
        if obj.codename == "moderate":
            return str(_("Can mute and ban"))
        verb = _VERBS.get(obj.codename.partition("_")[0])
        return verb.format(rows=obj.content_type.name) if verb else obj.name


class SiteAdmin(admin.ModelAdmin[Any]):
    """Every model's pages build on this."""

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        # Django puts the ticked rows' keys into a query unchecked.
        try:
            for key in request.POST.getlist(ACTION_CHECKBOX_NAME):
                self.opts.pk.to_python(key)
        except ValidationError as error:
            raise BadRequest from error
        return super().changelist_view(request, extra_context)


class Unlisted(SiteAdmin):
    """For the site's own bookkeeping. The pages are left out of the menus, but still open."""

    def get_model_perms(self, request: HttpRequest) -> dict[str, bool]:
        return {}


class UserAdmin(SiteAdmin, DjangoUserAdmin):  # type: ignore[type-arg]  # the stubs want an AbstractUser
    """games.community.moderation.admin registers this, with the actions that reach into games."""

    list_display = [
        "username",
        "kind",
        "email",
        "is_active",
        "muted_until",
        "is_staff",
        "date_joined",
    ]
    list_filter = ["kind", "is_bot", "is_active", "is_staff"]
    search_fields = ["username", "email"]
    filter_horizontal = []
    formfield_overrides = {ManyToManyField: {"widget": forms.CheckboxSelectMultiple}}
    readonly_fields = ["is_active", "ban_reason", "deleted_at"]
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "gender", "is_bot"]}),
        (_("Permissions"), {"fields": ["is_teacher", "is_staff", "is_superuser", "groups"]}),
        (_("Moderation"), {"fields": ["is_active", "ban_reason", "muted_until"]}),
        (_("Dates"), {"fields": ["last_login", "date_joined", "deleted_at"]}),
    ]


class GroupForm(forms.ModelForm[Group]):
    permissions = PermissionsField(
        Permission.objects.select_related("content_type"),
        label=_("Permissions"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )


admin.site.unregister(Group)


@admin.register(Group)
class GroupAdmin(SiteAdmin, DjangoGroupAdmin):
    form = GroupForm


@admin.register(Attempts)
class AttemptsAdmin(Unlisted):
    list_display = ["key", "count", "expires_at"]


@admin.register(Submission)
class SubmissionAdmin(Unlisted):
    list_display = ["key", "expires_at"]
    readonly_fields = ["key", "expires_at"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(Block)
class BlockAdmin(SiteAdmin):
    list_display = ["blocker", "blocked", "created_at"]
    readonly_fields = ["blocker", "blocked", "created_at"]
    search_fields = ["blocker__username", "blocked__username"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(Follow)
class FollowAdmin(Unlisted, BlockAdmin):
    list_display = ["follower", "followed", "created_at"]
    readonly_fields = ["follower", "followed", "created_at"]
    search_fields = ["follower__username", "followed__username"]


@admin.register(Pupil)
class PupilAdmin(SiteAdmin):
    """Deleting a row frees the account from its teacher."""

    list_display = ["user", "teacher", "class_name"]
    readonly_fields = ["user", "teacher"]
    search_fields = ["user__username", "teacher__username"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(Token)
class TokenAdmin(SiteAdmin):
    """An operator may revoke a token, but neither make one nor hand one to another account."""

    list_display = ["user", "name", "created_at"]
    readonly_fields = ["user", "name", "created_at"]
    search_fields = ["user__username"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
