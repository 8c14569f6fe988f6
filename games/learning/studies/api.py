"""What a study's page reads and sends."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from accounts.views import viewer_of
from games.learning.studies import access, queries
from games.learning.studies.commands import exercises, nodes, sharing
from games.records.text import one_line
from games.records.tree import Mark
from games.runtime.refusals import RefusedError
from games.runtime.rest.script_views import ScriptView, asker_of

_ACTIONS = (
    *("add", "take_back", "remove", "restore", "promote", "demote"),
    *("comment", "label", "mark", "accept", "present", "show", "stop_presenting"),
)
_LARGEST = 2**31 - 1


def _text(**options: Any) -> serializers.CharField:
    return serializers.CharField(default="", allow_blank=True, trim_whitespace=False, **options)


class _Change(serializers.Serializer[None]):
    action = serializers.ChoiceField(_ACTIONS)
    point = _text(max_length=8)
    value = _text()
    before = _text()
    version = serializers.IntegerField(default=-1)
    ranks = serializers.JSONField(binary=True, default=dict)

    def validate_ranks(self, ranks: Any) -> dict[int, int]:
        rank = serializers.IntegerField(min_value=-_LARGEST // 2, max_value=_LARGEST)
        checked = serializers.DictField(child=rank).run_validation(ranks)
        return {rank.run_validation(number): value for number, value in checked.items()}


class Contents(ScriptView):
    def get(self, request: Request, study_id: str) -> Response:
        viewer = viewer_of(request)
        return Response(queries.contents(*access.open_study(study_id, viewer), viewer))


class Node(ScriptView):
    def get(self, request: Request, study_id: str, chapter_id: str, number: str) -> Response:
        return Response(_view(viewer_of(request), nodes.Place(study_id, chapter_id, int(number))))

    def post(self, request: Request, study_id: str, chapter_id: str, number: str) -> Response:
        """Answers with the `view` that the page should now show, and what an undo would need."""
        user, place = viewer_of(request), nodes.Place(study_id, chapter_id, int(number))
        if user is None:
            raise RefusedError("login_required")
        sent = _Change(data=request.data)
        sent.is_valid(raise_exception=True)
        return Response(_carry_out(user, place, **sent.validated_data))


class Try(ScriptView):
    def post(self, request: Request, study_id: str, chapter_id: str) -> Response:
        access.open_study(study_id, viewer_of(request))
        line, move = str(request.data.get("line", "")).split(), str(request.data.get("move", ""))
        return Response(exercises.try_move(asker_of(request), study_id, chapter_id, line, move))


def _carry_out(
    user: User,
    place: nodes.Place,
    action: str,
    point: str,
    value: str,
    before: str,
    version: int,
    ranks: dict[int, int],
) -> dict[str, Any]:
    answer: dict[str, Any] = {}
    match action:
        case "add":
            number, answer["is_new"] = nodes.add_move(user, place, point)
            place = place._replace(node=number)
        case "remove":
            place = place._replace(node=nodes.remove(user, place, version))
        case "take_back":
            place = place._replace(node=nodes.take_back(user, place))
        case "restore":
            nodes.restore(user, place)
        case "promote":
            answer["ranks"] = nodes.promote(user, place)
        case "demote":
            nodes.demote(user, place, ranks)
        case "comment":
            nodes.set_comment(user, place, value, before)
        case "label":
            nodes.set_mark(
                user, place, "labels", point, one_line(value)[: nodes.MAX_LABEL_LENGTH], before
            )
        case "mark":
            if value not in ("", *Mark):
                raise RefusedError("invalid", field=_("Mark"))
            nodes.set_mark(user, place, "marks", point, value, before)
        case "accept":
            nodes.set_accepted(user, place, bool(value))
        case "stop_presenting":
            sharing.stop_presenting(user, place.study)
            return answer
        case _:
            sharing.present(user, place, take_over=action == "present")
            return answer
    return {**answer, "view": _view(user, place)}


def _view(user: User | None, place: nodes.Place) -> Any:
    study, role = access.open_study(place.study, user)
    return queries.view(study, access.chapter_in(study, place.chapter), place.node, role)
