from games.consumers import requests
from games.consumers.base import SiteSocket
from games.consumers.lobby_feed import feed


class LobbySocket(SiteSocket):
    accepts = requests.LOBBY_REQUESTS

    async def greet(self) -> None:
        await self.arrive()
        await self.sync()

    async def sync(self) -> None:
        # Other pages keep this socket open too, to count as online, but show no lobby.
        if b"feed=0" in self.scope["query_string"].split(b"&"):
            await self.send_heartbeat()
        else:
            await feed.add(self)
