"""Addresses that people pass to each other."""

import io

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port


def shareable(request: HttpRequest, path: str) -> str:
    """The host of a LAN party may be on loopback, which is no use to a friend's phone."""
    return request.build_absolute_uri((settings.LAN_URL if _on_loopback(request) else "") + path)


def work_only_here(request: HttpRequest) -> bool:
    """Whether no other device could open the shareable addresses."""
    return _on_loopback(request) and not settings.LAN_URL


def _on_loopback(request: HttpRequest) -> bool:
    return split_domain_port(request.get_host())[0] in ("localhost", "127.0.0.1")


def qr_code_of(request: HttpRequest, path: str) -> HttpResponse:
    svg = io.BytesIO()
    segno.make_qr(shareable(request, path)).save(svg, kind="svg", light="white", omitsize=True)
    return HttpResponse(svg.getvalue(), content_type="image/svg+xml")
