from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.site.models import current

_PAPER = "#f6f1e7"
_ICONS = [("192", 192, "any"), ("512", 512, "any"), ("maskable", 512, "maskable")]


@require_safe
def manifest(request: HttpRequest) -> JsonResponse:
    """A view and not a file, so that the installed app is named in the browser's language."""
    icons = [
        {
            "src": static(f"icons/{name}.png"),
            "sizes": f"{side}x{side}",
            "type": "image/png",
            "purpose": purpose,
        }
        for name, side, purpose in _ICONS
    ]
    site = current()
    if site.logo:
        icons = [{"src": site.logo_url, "sizes": "256x256", "type": "image/png", "purpose": "any"}]
    description = {
        "id": "/",
        "name": site.shown_name,
        "description": _("Five in a row wins."),
        "lang": get_language(),
        "start_url": "/",
        "display": "standalone",
        "background_color": _PAPER,
        "theme_color": _PAPER,
        "icons": icons,
    }
    return JsonResponse(description, content_type="application/manifest+json")
