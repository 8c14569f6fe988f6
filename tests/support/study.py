"""Does the worker's studying in the test's own process."""

from games.commands import analysis, attempts, puzzles, reviews, study
from games.engine.analyst import Analyst
from games.models import Review

# Each side has an open three. Black misses the win at move 7, and white at move 8.
CARELESS = "h8 h7 i8 i7 j8 j7 a15 o1 k8 l8 g8"


def work(engine, jobs=1000):
    while jobs and (job := study.claim_job()):
        jobs -= 1
        if isinstance(job, Review):
            verdict = Analyst(engine).verdict(*reviews.next_position(job))
            for find in reviews.add_verdict(job, verdict):
                puzzles.keep(find)
            reviews.save_progress(job)
        else:
            record = attempts.record_defence if job.puzzle_id else analysis.record_answer
            terms = attempts.defence_terms(job, job.puzzle) if job.puzzle else ()
            record(job, getattr(Analyst(engine), job.kind)(job.position, *terms))
