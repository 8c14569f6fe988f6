from django.http import Http404
from django.shortcuts import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.views import viewer_of
from games.history.imports.commands import imports_of
from games.history.imports.views import step_of
from games.runtime.rest.script_views import ScriptView


class Progress(ScriptView):
    def get(self, request: Request, job_id: str) -> Response:
        if (viewer := viewer_of(request)) is None:
            raise Http404
        job = get_object_or_404(imports_of(viewer), pk=job_id)
        progress = {"state": job.state, "done": job.done, "total": job.total, "step": step_of(job)}
        return Response({"finished": job.is_finished, **progress})
