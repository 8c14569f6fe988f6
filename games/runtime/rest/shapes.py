"""The types of the API's answers, for the schema. Each feature has a `shapes.py` built on this.

The queries build the answers, as they do for the sockets. The tests hold real answers to these
types, and fail on a field that is not declared.
"""

from functools import cache
from typing import Any

from drf_spectacular.utils import inline_serializer
from rest_framework.serializers import (
    CharField,
    DictField,
    Serializer,
)


class Shape(Serializer[Any]):
    pass


class Error(Shape):
    code = CharField(help_text="Stable. For programs.")
    message = CharField(help_text="For people.")
    fields = DictField(  # type: ignore[assignment]  # DRF collects it before it can hide its own.
        child=CharField(), required=False, help_text="With `invalid`: each bad field's problem."
    )


@cache
def page_of(shape: type[Shape]) -> Any:
    links = {name: CharField(allow_null=True, help_text="A URL.") for name in ("next", "previous")}
    return inline_serializer(f"{shape.__name__}Page", {"results": shape(many=True), **links})
