from django.http import HttpResponseBase
from django.utils.cache import patch_cache_control
from django.utils.http import content_disposition_header


def as_download(response: HttpResponseBase, name: str) -> HttpResponseBase:
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    patch_cache_control(response, private=True, no_cache=True)
    return response
