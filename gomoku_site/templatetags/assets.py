from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join

from gomoku_site import assets

register = template.Library()


@register.simple_tag
def catalog_url(language: str) -> str:
    return static(assets.catalog_name(language))


@register.filter
@cache
def as_module_script(url: str) -> str:
    """With a preload for each module that it needs, or each level of imports costs a round trip.

    It blocks drawing, because until it has run a button would ignore its click.
    """
    needed = assets.imported_by(url.removeprefix(static("")))
    return format_html(
        '<script type="module" blocking="render" src="{}"></script>{}',
        url,
        format_html_join("", '<link rel="modulepreload" href="{}">', ([static(n)] for n in needed)),
    )
