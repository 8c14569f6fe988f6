from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import avatars
from accounts.models import Attempts, User


@admin.register(User)
class UserAdmin(DjangoUserAdmin):  # type: ignore[type-arg]  # the stubs want an AbstractUser
    list_display = ["username", "kind", "email", "is_active", "is_staff", "date_joined"]
    list_filter = ["kind", "is_active", "is_staff"]
    search_fields = ["username", "email"]
    actions = ["remove_pictures"]
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "gender"]}),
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
