"""The lesson that helps with each cause of a finding."""

from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.learning.lessons.course import Lesson, lessons


class Habit(NamedTuple):
    label: Any
    lesson: str
    causes: str


HABITS = [
    Habit(_("Missed five in a row"), "five", "missed_five"),
    Habit(_("Left a four unblocked"), "block-a-four", "left_four allowed_five"),
    Habit(_("Missed an open four"), "open-four", "missed_open_four"),
    Habit(_("Left an open three unblocked"), "block-a-three", "left_three allowed_open_four"),
    Habit(_("Missed a double three"), "double-three", "missed_double_three"),
    Habit(_("Missed a four-three"), "four-three", "missed_four_three"),
    Habit(_("Missed a double four"), "double-four", "missed_double_four"),
    Habit(
        _("Allowed two threats at once"),
        "see-it-coming",
        "allowed_double_three allowed_four_three allowed_double_four",
    ),
    Habit(_("Missed a win by fours"), "fours", "missed_fours"),
    Habit(_("Missed a win by threats"), "threats", "missed_threats"),
    Habit(_("Allowed a win by fours"), "stop-the-fours", "allowed_fours"),
    Habit(_("Allowed a win by threats"), "the-right-block", "allowed_threats"),
    Habit(_("Overlooked a forbidden-point trap"), "traps", "missed_trap allowed_trap"),
]


def lesson_for(cause: str) -> Lesson | None:
    return next((lessons()[h.lesson] for h in HABITS if cause in h.causes.split()), None)
