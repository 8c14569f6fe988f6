"""The two pages that log someone in to an existing account. A guest's games come along."""

from typing import Any

from django.http import HttpResponse
from django.views.generic import FormView

from accounts import views
from games.community.guests import merging


class BringsGuestGames(FormView[Any]):
    def form_valid(self, form: Any) -> HttpResponse:
        before = views.viewer_of(self.request)
        guest_id = before.pk if before and before.is_guest else None
        response = super().form_valid(form)
        if guest_id is not None and "leave_guest_games" not in self.request.POST:
            merging.merge(guest_id, views.user_of(self.request))
        return response


class LoginView(BringsGuestGames, views.LoginView):
    pass


class PasswordResetConfirmView(BringsGuestGames, views.PasswordResetConfirmView):
    pass
