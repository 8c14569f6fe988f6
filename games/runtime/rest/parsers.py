import json
import re
from typing import Any

from rest_framework.exceptions import ParseError
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import JSONParser
from rest_framework.renderers import BaseRenderer, JSONRenderer

_SURROGATE = re.compile("[\ud800-\udfff]")


class BoundedJSONParser(JSONParser):
    """DRF's parser lets deep nesting, or a lone surrogate that an error quotes, become a crash."""

    def parse(self, *args: Any, **kwargs: Any) -> Any:
        try:
            text = json.dumps(super().parse(*args, **kwargs), ensure_ascii=False)
            return json.loads(_SURROGATE.sub("\ufffd", text))
        except RecursionError:
            raise ParseError from None


class AlwaysJSON(DefaultContentNegotiation):
    """Each route has one format, so no Accept header is a reason to refuse."""

    def select_renderer(self, *args: Any, **kwargs: Any) -> tuple[BaseRenderer, str]:
        return JSONRenderer(), JSONRenderer.media_type
