from django.conf import settings
from django.http import HttpRequest


def ways_to_join(request: HttpRequest) -> dict[str, bool]:
    """Whether the operator allows guests, and new members."""
    return {
        "guests_allowed": settings.GUESTS_ALLOWED,
        "registration_open": settings.REGISTRATION_OPEN,
    }
