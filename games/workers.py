"""What runs in the background, and the kinds of job in the queue."""

from games.community import worker as interrupted_removals
from games.history.imports import commands as imports
from games.learning import worker as engine_jobs
from games.learning.explorer import worker as explorer
from games.learning.studies import worker as studies
from games.learning.studies.commands import importing as study_imports
from games.lobby import feed
from games.lobby import worker as quick_match
from games.notifications.mail import sending
from games.notifications.mail import worker as reminders
from games.play import worker as deadlines
from games.play.computer import worker as computer
from games.play.voice import worker as calls
from games.runtime.hub import COMPUTER_TOPIC, hub
from games.runtime.jobs import mail, pictures
from games.runtime.jobs import worker as jobs
from games.runtime.jobs.queue import JOBS_TOPIC
from games.tournaments import feed as tournament_feed
from games.tournaments import worker as tournaments
from games.tournaments.commands import pairing
from games.upkeep import socket_checks
from games.upkeep import worker as upkeep

JOB_KINDS = (
    pairing.JOB,
    pictures.PICTURE,
    imports.SMALL_IMPORT,
    mail.MAIL,
    sending.JOB,
    imports.LARGE_IMPORT,
    study_imports.JOB,
)
"""Engine jobs have a loop of their own, which waits for an idle engine process."""


async def _run_jobs() -> None:
    await jobs.run(JOB_KINDS)


async def _run_hub_of_a_worker() -> None:
    """All of an engine worker's work comes from the servers, so they wake it."""
    await hub.run(COMPUTER_TOPIC, JOBS_TOPIC)


WHILE_LISTENING = (
    upkeep.watch_for_outages,
    upkeep.clear_abandoned,
    deadlines.run,
    quick_match.run,
    tournaments.run,
    socket_checks.run,
)
"""A server stops these before it closes its sockets: they act on players' silence."""

_ALWAYS = (
    hub.run,
    feed.run,
    tournament_feed.run,
    upkeep.clear_old,
    calls.run,
    reminders.run,
    studies.run,
    interrupted_removals.run,
    explorer.run,
    _run_jobs,
)
_ENGINE = (computer.run, engine_jobs.run)

IN_A_SERVER = (*_ALWAYS, *WHILE_LISTENING, *_ENGINE)
IN_A_SERVER_WITHOUT_ENGINE = (*_ALWAYS, *WHILE_LISTENING, computer.run_for_hints_only)
IN_AN_ENGINE_WORKER = (_run_hub_of_a_worker, *_ENGINE, jobs.hold_leases)
"""It does not beat: while only workers run, the site is down, and clocks must not be charged."""
