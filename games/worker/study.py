"""Works through reviews, analysis and puzzle moves in the time that live games leave over."""

from games import database
from games.commands import analysis, attempts, puzzles, reviews, study
from games.hub import STUDY_TOPIC, hub
from games.loops import in_background, repeat
from games.models import Analysis, Review
from games.pool import pool

_SCAN_SECONDS = 0.5


async def run() -> None:
    await repeat(_take_job, _SCAN_SECONDS, wake_on=STUDY_TOPIC)


async def _take_job() -> float | None:
    if pool.may_study and (job := await database.run(study.claim_job)):
        in_background(_work(job))
        return 0.01
    return None


async def _work(job: Analysis | Review) -> None:
    if not await (_judge_next_move(job) if isinstance(job, Review) else _answer(job)):
        await database.run(study.release, job)
    hub.publish(STUDY_TOPIC, {})


async def _judge_next_move(review: Review) -> bool:
    verdict = await pool.study("verdict", *reviews.next_position(review))
    if verdict is not None:
        for find in reviews.add_verdict(review, verdict):
            await database.run(puzzles.keep, find)
        await database.run(reviews.save_progress, review)
    return verdict is not None


async def _answer(question: Analysis) -> bool:
    terms = attempts.defence_terms(question, question.puzzle) if question.puzzle else ()
    answer = await pool.study(question.kind, question.position, *terms)
    if answer is not None:
        record = attempts.record_defence if question.puzzle_id else analysis.record_answer
        await database.run(record, question, answer)
    return answer is not None
