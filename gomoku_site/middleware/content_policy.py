from django.http import HttpRequest, HttpResponse

from gomoku_site.middleware import Handler

FRAMEABLE_POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'"
_POLICY = f"{FRAMEABLE_POLICY}; frame-ancestors 'none'"


def content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", _POLICY)
        return response

    return middleware
