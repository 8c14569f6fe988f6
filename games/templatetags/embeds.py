from urllib.parse import quote

from django import template
from django.http import HttpRequest

from accounts.links import shareable
from games.embeds.urls import FOLDER
from games.models.terms import Terms
from games.play.visibility import is_public

register = template.Library()


@register.filter
def is_unlisted(terms: Terms) -> bool:
    return not is_public(terms)


@register.filter
def embed_address(request: HttpRequest) -> str:
    """Of the compact version of the page that was asked for."""
    return shareable(request, f"/{FOLDER}{quote(request.path[1:])}")


@register.filter
def full_page(request: HttpRequest) -> str:
    """Of an embed. It is on this site, even for a made-up address with two slashes."""
    return "/" + quote(request.path.removeprefix(f"/{FOLDER}").lstrip("/"))
