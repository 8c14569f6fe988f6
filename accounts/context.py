from django.conf import settings
from django.http import HttpRequest

from accounts.site.models import current


def operators_choices(request: HttpRequest) -> dict[str, bool]:
    """What the operator allows, and whether they have set up mail."""
    site = current()
    return {
        "guests_allowed": site.guests_allowed,
        "registration_open": site.registration_open,
        "chat_allowed": site.chat,
        "voice_allowed": site.voice,
        "sends_mail": bool(settings.EMAIL_HOST),
    }
