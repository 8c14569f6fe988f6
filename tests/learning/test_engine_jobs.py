import pytest

from games.engine.verdicts import Verdict
from games.learning import engine_jobs
from games.learning.analysis import commands as analysis
from games.learning.reviews import commands as reviews
from games.learning.reviews.queries import review_report
from games.learning.reviews.subjects import review_of
from games.learning.worker import job_kind
from games.models import Analysis, ImportedGame, Job, Review
from games.rules.position import Position
from games.runtime.jobs import queue, runner
from tests.support.engine_jobs import work_with
from tests.support.tables import person

pytestmark = pytest.mark.usefixtures("db", "wait")

POSITION = Position.parse("freestyle", 15, "h8 i9")
LEVEL = Verdict(0, ["a1"])


def ask_for_review(line="h8 i9 j10"):
    game = ImportedGame.objects.create(owner=person(), rule="freestyle", size=15, line=line)
    reviews.request_review(game.owner, game)
    return game


def standing(game):
    report = review_report(review_of(game))
    return report["status"], report["progress"]


def level(lease, method, *given):
    return LEVEL if method == "verdict" else {"lines": []}


def crash(*given):
    raise RuntimeError("no engine")


def fail_until_given_up(wait):
    for _ in range(3):
        assert engine_jobs.count_waiting() == 1
        work_with(crash)
        wait(5)
    assert engine_jobs.count_waiting() == 0


def test_a_question_goes_first_and_reviews_take_turns_a_position_at_a_time(wait):
    for line in ("a1 a2", "b1 b2"):
        ask_for_review(line)
        wait(1)
    analysis.ask(person(), Analysis.Kind.LINES, POSITION)
    seen = []

    def note(lease, method, position, *rest):
        seen.append("".join(position.moves))
        wait(1)
        return level(lease, method)

    work_with(note)
    assert seen == ["h8i9", "a1a2", "b1b2", "a1", "b1", "", ""]
    assert not Job.objects.exclude(state=Job.State.DONE).exists()


def test_an_interruption_is_never_a_failure():
    game = ask_for_review()

    def interrupt(*given):
        raise queue.LeaseLostError

    work_with(interrupt, jobs=10)
    assert standing(game) == ("queued", 0)
    work_with(level)
    assert standing(game) == ("done", 1)


def test_a_review_that_keeps_failing_stops_and_goes_on_when_asked_again(wait):
    game = ask_for_review()
    work_with(level, jobs=2)
    fail_until_given_up(wait)
    assert standing(game) == ("failed", 0.5)
    reviews.request_review(game.owner, game)
    assert standing(game) == ("running", 0.5)
    work_with(level, jobs=2)
    assert standing(game) == ("done", 1)


def test_a_question_that_keeps_failing_says_so_and_can_be_asked_again(client, wait):
    def ask():
        question = client.post("/analysis/lines/", {"moves": "h8"}).json()["question"]
        return f"/analysis/answers/{question}/"

    url = ask()
    assert not client.get(url).json()["failed"]
    fail_until_given_up(wait)
    assert client.get(url).json()["failed"]
    url = ask()
    work_with(level)
    assert client.get(url).json()["answer"] == {"lines": []}


def test_a_review_keeps_its_progress_when_its_worker_stalls(wait):
    game = ask_for_review()
    work_with(level, jobs=1)
    kind = job_kind(lambda *given: LEVEL._replace(score=1))
    stalled = queue.claim(Job.objects.get().pk)
    assert runner.due([kind]) == []
    wait(16)
    work_with(level, jobs=1)
    with pytest.raises(queue.LeaseLostError):
        kind.run(stalled)
    assert standing(game) == ("running", 0.5)
    assert [verdict["score"] for verdict in Review.objects.get().verdicts] == [0, 0]


def test_a_replaced_question_and_a_deleted_import_leave_no_work():
    ann = person()
    analysis.ask(ann, Analysis.Kind.LINES, POSITION)
    analysis.ask(ann, Analysis.Kind.WIN, POSITION)
    assert Job.objects.count() == 1
    work_with(level)
    ask_for_review().delete()
    work_with(crash)
    assert not Job.objects.exclude(state=Job.State.DONE).exists()
