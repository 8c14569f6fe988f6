from django.conf import settings
from django.http import HttpRequest


def doors(request: HttpRequest) -> dict[str, bool]:
    """Which ways into the site the operator has left open."""
    return {
        "guests_allowed": settings.GUESTS_ALLOWED,
        "registration_open": settings.REGISTRATION_OPEN,
    }
