from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import avatars
from accounts.models import Attempts, Token, User


@admin.register(User)
class UserAdmin(DjangoUserAdmin):  # type: ignore[type-arg]  # the stubs want an AbstractUser
    list_display = ["username", "kind", "email", "is_active", "is_staff", "date_joined"]
    list_filter = ["kind", "is_bot", "is_active", "is_staff"]
    search_fields = ["username", "email"]
    actions = ["remove_pictures"]
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "gender", "is_bot"]}),
        (_("Permissions"), {"fields": ["is_active", "is_staff", "is_superuser", "groups"]}),
        (_("Dates"), {"fields": ["last_login", "date_joined"]}),
    ]

    @admin.action(description=_("Remove their pictures"), permissions=["change"])
    def remove_pictures(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            avatars.replace(user, None)


@admin.register(Attempts)
class AttemptsAdmin(admin.ModelAdmin[Attempts]):
    list_display = ["key", "count", "expires_at"]


@admin.register(Token)
class TokenAdmin(admin.ModelAdmin[Token]):
    """An operator may revoke a token, but neither make one nor hand one to another account."""

    list_display = ["user", "name", "created_at"]
    readonly_fields = ["user", "name", "created_at"]
    search_fields = ["user__username"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
