"""The most that Daphne can do: no Channels, no database."""

import json
from collections import defaultdict

rooms = defaultdict(list)


async def application(scope, receive, send):
    room = rooms[scope["path"]]
    while (event := await receive())["type"] != "websocket.disconnect":
        if event["type"] == "websocket.connect":
            room.append(send)
            await send({"type": "websocket.accept"})
            await send({"type": "websocket.send", "text": '{"type": "table"}'})
            continue
        text = json.dumps(
            {"type": "game", "turn_id": json.loads(event["text"]).get("turn_id", 0) + 1}
        )
        for listener in room:
            await listener({"type": "websocket.send", "text": text})
    room.remove(send)
