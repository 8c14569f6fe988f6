"""Stock Channels, with one ORM transaction a move. It has no login and no rules."""

import os
from pathlib import Path

import django
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings
from django.db import connection, models, transaction

from gomoku_site import environment

settings.configure(
    DATABASES={"default": environment.database(Path(os.environ["GOMOKU_DATA_DIR"]))},
    CHANNEL_LAYERS=environment.channel_layers()
    or {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}},
)
django.setup()


class Stored(models.Model):
    class Meta:
        abstract = True
        app_label = "textbook"


class Game(Stored):  # noqa: DJ008
    id = models.CharField(primary_key=True, max_length=12)
    line = models.TextField(default="")


class Move(Stored):  # noqa: DJ008
    game = models.ForeignKey(Game, models.CASCADE)
    point = models.CharField(max_length=4)


@database_sync_to_async
@transaction.atomic
def play(game_id, point):
    game, _ = Game.objects.select_for_update().get_or_create(pk=game_id)
    if point:
        Move.objects.create(game=game, point=point)
        game.line += f" {point}"
        game.save()
    return game.line.split()


class Table(AsyncJsonWebsocketConsumer):
    async def connect(self):
        self.table = self.scope["path"].split("/")[-2]
        await self.channel_layer.group_add(self.table, self.channel_name)
        await self.accept()
        await self.send_json({"type": "table"})

    async def receive_json(self, content):
        moves = await play(self.table, content.get("point"))
        turn_id = content.get("turn_id", 0) + 1
        await self.channel_layer.group_send(
            self.table, {"type": "game", "moves": moves, "turn_id": turn_id}
        )

    async def game(self, event):
        await self.send_json(event)


if "textbook_game" not in connection.introspection.table_names():
    with connection.schema_editor() as editor:
        editor.create_model(Game)
        editor.create_model(Move)
application = Table.as_asgi()
