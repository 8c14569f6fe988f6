"""Addresses that people pass to each other."""

import io

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port


def shareable(request: HttpRequest, path: str) -> str:
    """The host of a LAN party may be on loopback, which is no use to a friend's phone."""
    on_loopback = split_domain_port(request.get_host())[0] in ("localhost", "127.0.0.1")
    return request.build_absolute_uri((settings.LAN_URL if on_loopback else "") + path)


def qr_code_of(request: HttpRequest, path: str) -> HttpResponse:
    svg = io.BytesIO()
    segno.make_qr(shareable(request, path)).save(svg, kind="svg", light="white", omitsize=True)
    return HttpResponse(svg.getvalue(), content_type="image/svg+xml")
