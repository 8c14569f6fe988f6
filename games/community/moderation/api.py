from django import forms
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.forms import ReportForm
from accounts.views import viewer_of
from games.community.moderation import complaints
from games.models.terms import ID_PATTERN
from games.runtime.refusals import RefusedError
from games.runtime.rest.script_views import ScriptView


class MessageReportForm(ReportForm):
    line = forms.IntegerField(min_value=1, help_text="The chat message's id.")
    table = forms.RegexField(rf"^{ID_PATTERN}\Z", required=False)


class ReportMessage(ScriptView):
    def post(self, request: Request) -> Response:
        user, form = viewer_of(request), MessageReportForm(request.data)
        if user is None:
            raise RefusedError("login_required")
        if not form.is_valid():
            raise RefusedError("invalid", field=next(iter(form.errors)))
        sent = form.cleaned_data
        complaints.report_message(
            user, sent["table"] or None, sent["line"], sent["reason"], sent["comment"]
        )
        return Response({"message": complaints.THANKS})
