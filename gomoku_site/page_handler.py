from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase


class PageHandler(ASGIHandler):
    """Runs a request's middleware and view on one thread, so that a request once begun is finished.

    Django's own handler abandons the middleware when the browser hangs up, as it does on a second
    click. An account would then be made, and the session that logs in to it never saved.
    """

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)
