from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from games.learning.studies import queries
from games.learning.studies.commands.locking import study_topic
from games.runtime import database
from games.runtime.events import Event
from games.runtime.hub import hub
from games.runtime.refusals import RefusedError
from games.runtime.sockets.base import Close, SiteSocket
from games.runtime.sockets.protocol import StudyMessage
from games.runtime.sockets.requests import Pong, Sync


class StudySocket(SiteSocket):
    """Says that a study has changed, and where its presenter is. Changes themselves go by HTTP."""

    accepts = TypeAdapter[Any](Annotated[Pong | Sync, Field(discriminator="type")])

    def __init__(self) -> None:
        super().__init__()
        self._shown: StudyMessage | None = None
        self._gaps = hub.gaps

    @property
    def _study_id(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["study_id"])

    async def greet(self) -> None:
        await self.listen(study_topic(self._study_id))
        await self._read(even_if_shown=True)

    async def sync(self) -> None:
        await self._read_or_shut(even_if_shown=True)

    async def beat(self) -> None:
        """Send a heartbeat, after any change that the hub may have lost."""
        if self._gaps != hub.gaps:
            await self._read_or_shut(even_if_shown=False)
        await self.send_message(self.next_heartbeat())

    async def _read_or_shut(self, even_if_shown: bool) -> None:
        try:
            await self._read(even_if_shown)
        except RefusedError:
            await self.shut(Close.NO_SUCH_TABLE)

    async def _read(self, even_if_shown: bool) -> None:
        before, gaps = self._shown, hub.gaps
        message = await database.read(queries.message_for, self.user, self._study_id)
        # An event that came meanwhile may be newer than what was read.
        if self._shown is before:
            self._gaps = gaps
            if even_if_shown or message != before:
                await self._show(message)

    async def _show(self, message: StudyMessage) -> None:
        self._shown = message
        await self.send_message(message)

    async def on_event(self, event: Event) -> None:
        if event["kind"] != "study":
            await super().on_event(event)
        elif event["readers"] is None or (self.user and self.user.pk in event["readers"]):
            await self._show(event["message"])
        else:
            await self.shut(Close.NO_SUCH_TABLE)
