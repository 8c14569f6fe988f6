from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from games.learning.studies import queries
from games.learning.studies.commands.locking import study_topic
from games.runtime import database
from games.runtime.events import Event
from games.runtime.refusals import RefusedError
from games.runtime.sockets.base import Close, SiteSocket
from games.runtime.sockets.requests import Pong, Sync


class StudySocket(SiteSocket):
    """Says that a study has changed, and where its presenter is. Changes themselves go by HTTP."""

    accepts = TypeAdapter[Any](Annotated[Pong | Sync, Field(discriminator="type")])

    @property
    def _study_id(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["study_id"])

    async def greet(self) -> None:
        self.listen(study_topic(self._study_id))
        await self.send_message(await database.read(queries.message_for, self.user, self._study_id))

    async def sync(self) -> None:
        try:
            message = await database.read(queries.message_for, self.user, self._study_id)
        except RefusedError:
            await self.shut(Close.NO_SUCH_TABLE)
        else:
            await self.send_message(message)

    async def on_event(self, event: Event) -> None:
        if event["kind"] != "study":
            await super().on_event(event)
        elif event["readers"] is None or (self.user and self.user.pk in event["readers"]):
            await self.send_message(event["message"])
        else:
            await self.shut(Close.NO_SUCH_TABLE)
