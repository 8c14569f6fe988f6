import re

from django import template
from django.templatetags.static import static
from django.utils.html import format_html

from gomoku_site import assets
from gomoku_site.joined_assets import FOLDER

register = template.Library()


@register.simple_tag
def catalog_url(language: str) -> str:
    return static(assets.catalog_name(language))


@register.filter
def as_module_script(url: str) -> str:
    """It blocks drawing, because until it has run a button would ignore its click."""
    joined = static(FOLDER + url.removeprefix(static("")))
    return format_html('<script type="module" blocking="render" src="{}"></script>', joined)


@register.filter
def as_one_style_sheet(links: str) -> str:
    urls = dict.fromkeys(re.findall(r'href="([^"]+)"', links))
    names = (url.removeprefix(static("")) for url in urls)
    return format_html('<link rel="stylesheet" href="{}">', static(FOLDER + ",".join(names)))
