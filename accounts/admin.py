from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import avatars
from accounts.models import Attempts, Block, Token, User


class UserAdmin(DjangoUserAdmin):  # type: ignore[type-arg]  # the stubs want an AbstractUser
    """games.views.staff registers this, with the actions that reach into games."""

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
    actions = ["remove_pictures"]
    readonly_fields = ["is_active", "ban_reason", "deleted_at"]
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "gender", "is_bot"]}),
        (_("Permissions"), {"fields": ["is_staff", "is_superuser", "groups"]}),
        (_("Moderation"), {"fields": ["is_active", "ban_reason", "muted_until"]}),
        (_("Dates"), {"fields": ["last_login", "date_joined", "deleted_at"]}),
    ]

    @admin.action(description=_("Remove their pictures"), permissions=["change"])
    def remove_pictures(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            avatars.replace(user, None)


@admin.register(Attempts)
class AttemptsAdmin(admin.ModelAdmin[Attempts]):
    list_display = ["key", "count", "expires_at"]


@admin.register(Block)
class BlockAdmin(admin.ModelAdmin[Block]):
    list_display = ["blocker", "blocked", "created_at"]
    readonly_fields = ["blocker", "blocked", "created_at"]
    search_fields = ["blocker__username", "blocked__username"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(Token)
class TokenAdmin(admin.ModelAdmin[Token]):
    """An operator may revoke a token, but neither make one nor hand one to another account."""

    list_display = ["user", "name", "created_at"]
    readonly_fields = ["user", "name", "created_at"]
    search_fields = ["user__username"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
