"""Lets a script on any other site read the public API. The `CORS_` settings say which routes."""

from corsheaders.middleware import CorsMiddleware
from django.conf import settings
from django.http import HttpRequest


class ReadingCorsMiddleware(CorsMiddleware):
    """The library goes by the path alone, and some paths both read and write."""

    def is_enabled(self, request: HttpRequest) -> bool:
        method = request.method
        if method == "OPTIONS":
            method = request.headers.get("Access-Control-Request-Method")
        return method in settings.CORS_ALLOW_METHODS and super().is_enabled(request)
