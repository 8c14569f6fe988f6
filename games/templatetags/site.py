import re

from django import template
from django.utils.html import linebreaks, urlize
from django.utils.safestring import mark_safe

from accounts.site.models import current
from games.upkeep.overview import overview

register = template.Library()
# A tag and not a context processor, because the pages for failures are drawn without those.
register.simple_tag(current, name="site_settings")
register.simple_tag(overview, name="site_overview")

# Chinese puts no space after an address, and Django would take the rest of the sentence for it.
# Letters with accents come before this range, and may be part of an address.
_ENDS_AN_ADDRESS = re.compile(r"([\u2000-\U0010ffff]+)")


@register.filter
def paragraphs(text: str) -> str:
    """The operator's plain text, with its web and mail addresses as links."""
    pieces = (urlize(piece, autoescape=True) for piece in _ENDS_AN_ADDRESS.split(text))
    return mark_safe(linebreaks("".join(pieces)))
