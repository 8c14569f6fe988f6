from django.conf import settings
from django.http import HttpRequest


def operators_choices(request: HttpRequest) -> dict[str, bool]:
    """Whether the operator allows guests and new members, and has set up mail."""
    return {
        "guests_allowed": settings.GUESTS_ALLOWED,
        "registration_open": settings.REGISTRATION_OPEN,
        "sends_mail": bool(settings.EMAIL_HOST),
    }
