from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from accounts.throttle import BatchedLimit, Limit, address_of
from accounts.views import viewer_of


class CallerThrottle(BaseThrottle):
    """Someone logged in has an allowance of their own, so classmates cannot use it up."""

    for_account: Limit | BatchedLimit
    for_address: Limit | BatchedLimit

    def allow_request(self, request: Request, view: object) -> bool:
        viewer = viewer_of(request)
        limit = self.for_account if viewer else self.for_address
        self._seconds = limit.spend(viewer.pk if viewer else address_of(request))
        return not self._seconds

    def wait(self) -> int:
        return self._seconds


class RequestThrottle(CallerThrottle):
    for_account = BatchedLimit("api", attempts=600, seconds=60, batch=20)
    for_address = BatchedLimit("api-address", attempts=1200, seconds=60, batch=20)


class ExportThrottle(CallerThrottle):
    for_account = Limit("api-export", attempts=30, seconds=600)
    for_address = Limit("api-export-address", attempts=120, seconds=600)
