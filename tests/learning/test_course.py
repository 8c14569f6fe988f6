"""Proves each exercise. The engine, which has a search of its own, is the second opinion."""

import re
from functools import cache

import pytest
from django.utils import translation

from games.engine.searcher import Budget
from games.learning.lessons import judging, replies
from games.learning.lessons.course import chapters, lessons
from games.learning.puzzles.queries import THEMES
from games.rules import Colour, Point
from games.rules.shapes import FOURS, made_by
from tests.support.exact_count import wins_within

EXERCISES = {
    f"{name} {number}": exercise
    for name, lesson in lessons().items()
    for number, exercise in enumerate(lesson.exercises, 1)
}
ON_THE_BOARD = ("make", "stop", "win", "fours", "forbidden")


@pytest.fixture(scope="module", autouse=True)
def _every_judgement_kept():
    """The site keeps fewer than these tests make, and would work most of them out twice."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(judging, "judge", cache(judging.judge.__wrapped__))
        yield


def each(*goals):
    chosen = {name: exercise for name, exercise in EXERCISES.items() if exercise.goal in goals}
    return pytest.mark.parametrize("exercise", chosen.values(), ids=chosen)


def free_points(exercise, line=()):
    points = (Point(x, y) for x in range(exercise.size) for y in range(exercise.size))
    return [point for point in points if judging.is_free(exercise, line, point)]


def legal_points(exercise, line=()):
    layout = judging.layout_after(exercise, line)
    points = free_points(exercise, line)
    return [p for p in points if layout.is_legal(layout.grid.index(p), exercise.colour)]


def set_up(engine, exercise, line=()):
    turns = [(move, (exercise.colour, exercise.colour.other)[n % 2]) for n, move in enumerate(line)]
    stones = [*exercise.stones.items(), *(turn for turn in turns if isinstance(turn[0], Point))]
    to_move = exercise.colour.other if len(line) % 2 else exercise.colour
    engine.set_position(exercise.layout().rule, exercise.size, stones, to_move)


def wins_by_fours(layout, point, colour, left):
    """Tries every four and every block, with none of the judge's shortcuts."""
    made = made_by(layout, point, colour)
    if not made or made.kind not in FOURS or not left:
        return bool(made and made.kind == "five")

    def goes_on(block):
        with layout.with_stone(block, colour.other):
            points = map(layout.grid.point, layout.gaps(colour, 3))
            return any(wins_by_fours(layout, next_one, colour, left - 1) for next_one in points)

    with layout.with_stone(layout.grid.index(point), colour):
        return not layout.fives(colour.other) and all(map(goes_on, layout.blocks(colour.other)))


def test_the_course_is_whole_and_in_both_languages():
    assert len(lessons()) >= 20
    assert len(EXERCISES) >= 100
    assert len(set(EXERCISES.values())) == len(EXERCISES)
    texts = [chapter.title for chapter in chapters()]
    for lesson in lessons().values():
        assert lesson.theme in ("", *THEMES)
        # The page draws one board for a lesson.
        assert len({exercise.size for exercise in lesson.exercises}) == 1
        texts += [lesson.title, lesson.text]
    for exercise in EXERCISES.values():
        assert exercise.goal in (*ON_THE_BOARD, *replies.CHOICES)
        assert re.fullmatch(rf"([.XO]{{{exercise.size}}}\n)+", exercise.board)
        assert exercise.because or exercise.goal in ON_THE_BOARD
        texts += filter(None, [exercise.say, exercise.because])
    for text in texts:
        assert text.en.isascii(), text
        assert re.search("[一-鿿]", text.zh), text


@pytest.mark.slow
@each(*ON_THE_BOARD)
def test_every_first_try_is_answered_and_the_hint_is_right(exercise):
    with translation.override("zh-hans"):
        answers = {point: replies.reply_to(exercise, (), point) for point in free_points(exercise)}
    right = [point for point in answers if answers[point]["verdict"] in ("right", "solved")]
    assert 1 <= len(right) <= 12
    for answer in answers.values():
        assert re.fullmatch("[^{}]*[一-鿿][^{}]*", answer["explanation"]["text"])
        assert "None" not in answer["explanation"]["text"]
    assert Point.parse(*replies.hint_for(exercise, ())["points"]) in right


@each("win", "fours")
def test_a_win_takes_as_long_as_it_says_and_every_move_that_wins_in_time_is_taken(engine, exercise):
    colour, lines = exercise.colour, [()]
    set_up(engine, exercise)
    assert exercise.goal == "fours" or not wins_within(engine, colour, exercise.moves - 1)
    while lines:
        line = lines.pop()
        layout, left = judging.layout_after(exercise, line), exercise.moves - len(line) // 2 - 1
        verdicts = {p: judging.judge(exercise, line, p) for p in legal_points(exercise, line)}
        assert {"right", "solved"} & {judgement.verdict for judgement in verdicts.values()}
        for point, (verdict, reply) in verdicts.items():
            made = made_by(layout, point, colour)
            assert (verdict == "solved") == bool(made and made.kind == "five")
            if verdict == "solved":
                continue
            set_up(engine, exercise, (*line, point))
            wins = wins_within(engine, colour, left)
            if exercise.goal == "fours":
                wins = wins and wins_by_fours(
                    judging.layout_after(exercise, line), point, colour, left
                )
            assert wins == (verdict == "right"), (line, point)
            if verdict == "right":
                lines.append((*line, point, reply[0]))


@each("stop")
def test_a_defence_is_taken_unless_the_engine_proves_a_win_after_it(engine, exercise):
    for point in legal_points(exercise):
        verdict = judging.judge(exercise, (), point).verdict
        if (made := made_by(exercise.layout(), point, exercise.colour)) and made.kind == "five":
            assert verdict == "solved"
            continue
        set_up(engine, exercise, (point,))
        loses = engine.forced_win(Budget(nodes=50_000)) is not None
        assert loses == (verdict == "wrong"), point


@each("forbidden")
def test_the_forbidden_points_are_those_that_the_engine_will_not_play(engine, exercise):
    set_up(engine, exercise)
    refused = [p for p in free_points(exercise) if not engine.best_lines(Budget(depth=1), 1, [p])]
    assert sorted(judging.right_points(exercise)) == refused


@each("better_side")
def test_the_better_side_is_far_ahead_by_the_engines_search(engine, exercise):
    engine.set_position(exercise.layout().rule, 15, exercise.stones.items(), Colour.WHITE)
    engine.forget()
    (line,) = engine.best_lines(Budget(nodes=100_000))
    assert (line.score if exercise.colour is Colour.WHITE else -line.score) > 200


@each("next_side")
def test_the_next_side_is_the_one_with_fewer_stones(exercise):
    assert exercise.colour is Colour.of_ply(len(exercise.stones))
