"""What the API reads from a request."""

from typing import Any

from rest_framework import serializers

from games.engine.levels import GENTLEST
from games.models.labels import COLOURS, OPENINGS, RULES, ColourChoice
from games.play.settings import ComputerSeat, TableSettings, clock_from
from games.rules.clock import DaysAMove, TimeControl
from games.runtime.refusals import RefusedError


class ClockSettingSerializer(serializers.Serializer[TimeControl]):
    initial = serializers.IntegerField(required=False, help_text="Needed unless there are `days`.")
    increment = serializers.IntegerField(required=False)
    per_move = serializers.IntegerField(required=False, allow_null=True)
    days = serializers.IntegerField(required=False, help_text="For each move of a slow game.")

    def validate(self, attrs: dict[str, Any]) -> TimeControl | DaysAMove:
        if "days" not in attrs and "initial" not in attrs:
            raise serializers.ValidationError({"initial": self.error_messages["required"]})
        return clock_from(**attrs)


class ComputerSerializer(serializers.Serializer[ComputerSeat]):
    level = serializers.IntegerField(required=False)
    seat = serializers.ChoiceField(list(COLOURS), required=False)

    def validate(self, attrs: dict[str, Any]) -> ComputerSeat:
        if attrs.get("level") == GENTLEST:
            raise RefusedError("bad_level")
        return ComputerSeat(**attrs)


class TableSettingsSerializer(serializers.Serializer[TableSettings]):
    rule = serializers.ChoiceField(list(RULES), required=False)
    size = serializers.IntegerField(required=False)
    opening = serializers.ChoiceField(list(OPENINGS), required=False)
    clock = ClockSettingSerializer(required=False, allow_null=True)
    rated = serializers.BooleanField(required=False)
    colours = serializers.ChoiceField(ColourChoice.values, required=False)
    private = serializers.BooleanField(required=False)
    one_screen = serializers.BooleanField(required=False)
    computer = ComputerSerializer(required=False, allow_null=True)

    def validate(self, attrs: dict[str, Any]) -> TableSettings:
        return TableSettings(**attrs)
