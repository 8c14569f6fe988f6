import pytest

from accounts.models import User
from games.learning.lessons import judging
from games.learning.lessons.course import lessons
from games.models import SolvedExercise

pytestmark = pytest.mark.django_db


def try_it(client, exercise, point, line=""):
    return client.post(f"/learn/{exercise}/try/", {"point": str(point), "line": line})


def test_a_visitor_becomes_a_guest_only_by_solving_and_solving_twice_is_once(client):
    assert try_it(client, "five/1", "a1").json()["verdict"] == "wrong"
    assert not User.objects.filter(kind="guest").exists()
    for end in ("b5", "g5"):
        assert try_it(client, "five/1", end).json()["verdict"] == "solved"
    assert SolvedExercise.objects.get().user == User.objects.get(kind="guest")
    assert "1 of 5 solved" in client.get("/learn/").text


def test_the_home_page_offers_the_first_lesson_that_is_not_done(client):
    first, second, *_ = lessons().values()
    for number, exercise in enumerate(first.exercises, 1):
        assert first.get_absolute_url() in client.get("/").text
        try_it(client, f"{first.name}/{number}", next(judging.right_points(exercise)))
    assert second.get_absolute_url() in client.get("/").text


@pytest.mark.parametrize(
    ("point", "line", "code"),
    [
        ("c5", "", "occupied"),
        ("o15", "", "off_board"),
        ("pass", "", "off_board"),
        ("\0", "", "bad_point"),
        ("b5", "a1 a2", "stale_turn"),
    ],
)
def test_a_try_that_cannot_be_played_is_refused(client, point, line, code):
    response = try_it(client, "five/1", point, line)
    assert (response.status_code, response.json()["code"]) == (400, code)


def test_the_learner_cannot_choose_the_defence(client):
    exercise = lessons()["four-three"].exercises[4]
    right = next(judging.right_points(exercise))
    moves = try_it(client, "four-three/5", right).json()["position"]["moves"]
    assert try_it(client, "four-three/5", "a1", " ".join(moves[-2:])).status_code == 200
    for line in (f"{right} a2", f"{right}", f"{right} pass", f"a2 {moves[-1]}"):
        assert try_it(client, "four-three/5", "a1", line).json()["code"] == "stale_turn"


@pytest.mark.parametrize("exercise", ["five/0", "five/99", "six/1"])
def test_an_unknown_exercise_is_not_found(client, exercise):
    assert try_it(client, exercise, "a1").status_code == 404


def test_every_lesson_opens_in_the_readers_language(client):
    for lesson in lessons().values():
        page = client.get(lesson.get_absolute_url(), headers={"Accept-Language": "zh-CN"})
        assert lesson.title.zh in page.text
