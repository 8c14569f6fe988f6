from games.notifications.mail import sending
from games.runtime import database
from games.runtime.loops import repeat

_SCAN_SECONDS = 60


async def run() -> None:
    await repeat(_queue_what_is_due, _SCAN_SECONDS, wake_on=sending.MAIL_TOPIC)


async def _queue_what_is_due() -> None:
    await database.run_in_pieces(sending.plan)
