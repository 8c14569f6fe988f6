"""The operator's pages, logo and colour. The login page needs them, so they need no login."""

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import patch_cache_control
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.site import accent
from accounts.site.models import PAGES, current

_DAY = 24 * 3600


@login_not_required
@require_safe
def page(request: HttpRequest, page: str) -> HttpResponse:
    if not (text := getattr(current(), page)):
        raise Http404
    return render(request, "accounts/site_page.html", {"heading": PAGES[page], "text": text})


@login_not_required
@require_safe
def logo(request: HttpRequest, version: str) -> HttpResponse:
    site = current()
    if not site.logo:
        return redirect(site.logo_url)
    response = HttpResponse(bytes(site.logo), content_type="image/png")
    # Another server may have heard of a new logo before this one.
    if version == site.logo_version:
        patch_cache_control(response, public=True, max_age=365 * _DAY, immutable=True)
    return response


@login_not_required
@require_safe
@cache_control(public=True, max_age=7 * _DAY)
def accent_sheet(request: HttpRequest, colour: str) -> HttpResponse:
    """A sheet of its own, because the content policy allows no style inside a page."""
    return HttpResponse(accent.style_sheet(f"#{colour}"), content_type="text/css")
