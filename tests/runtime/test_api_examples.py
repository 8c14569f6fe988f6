"""Sends each example in the published schema, and compares the answer with the one shown there."""

import json
import re

from asgiref.sync import async_to_sync
from django.db import transaction
from django.urls import get_resolver

from accounts import tokens
from games.learning.reviews.commands import request_review
from games.models import Puzzle, Tournament
from games.play.commands import seats
from games.tournaments.commands import entries, organising
from tests.middleware.test_no_crashes import routes
from tests.support.events import Event
from tests.support.explorer import count_all
from tests.support.slow import SlowGame
from tests.support.tables import BLACK_WINS, Sitting, person

MADE_UP = ("id", "game", "table", "avatar")


def comparable(value):
    """Without what the site makes up anew each time."""
    if isinstance(value, list):
        return [comparable(item) for item in value]
    if isinstance(value, dict):
        return {k: type(v) if k in MADE_UP else comparable(v) for k, v in value.items()}
    return value


def body_of(response):
    async def read():
        return b"".join([chunk async for chunk in response.streaming_content])

    return json.loads(async_to_sync(read)() if response.streaming else response.content)


def test_every_route_of_the_api_is_in_the_schema(client, db):
    routed = {f"/{template}" for template, _ in routes(get_resolver().url_patterns)}
    api = {re.sub(r"%\((\w+)\)s", r"{\1}", path) for path in routed if path.startswith("/api/")}
    described = client.get("/api/v1/schema/").json()["paths"]
    assert api - set(described) == {"/api/v1/schema/", "/api/v1/docs/"}


def test_every_operation_has_an_example_and_answers_as_it_shows(client, db, wait):
    ann, bob = person("Ann"), person("Bob")
    won = Sitting(ann=ann, bob=bob, rated=True).play(BLACK_WINS)
    for player in (ann, bob):
        seats.leave(player, won.id)
    count_all()
    event = Event(names=["Cat", "Dan"], system="round_robin", start=False, break_seconds=30)
    Tournament.objects.update(organiser=ann)
    event.organiser = ann
    line = "h8 a1 i8 a3 j9 o1 j10 o3"
    terms = {"rule": "freestyle", "size": 15, "length": 3, "listed": True}
    Puzzle.objects.create(id="1", line=line, solution="j8 g8 j11 j12 j7", book={}, **terms)
    ids = {"game_id": won.game.id, "table_id": SlowGame(ann, bob).id, "tournament_id": event.id}
    beforehand = {
        "get_review": lambda: request_review(ann, won.game),
        "withdraw_from_tournament": lambda: entries.join(ann, event.id),
        "list_standings": lambda: event.organise(organising.start),
        "list_pairings": lambda: event.organise(organising.start),
    }
    client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {tokens.issue(ann, 'Examples')}"

    def send(method, route, operation):
        given = {"path": {}, "query": {}}
        for parameter in operation.get("parameters", []):
            if "example" in parameter:
                value = parameter["example"]
                text = value if isinstance(value, str) else json.dumps(value)
                given[parameter["in"]][parameter["name"]] = text
        body = operation.get("requestBody")
        sent = json.dumps(body["content"]["application/json"]["example"]) if body else ""
        path = route.format(**given["path"] | ids)
        return client.generic(method, path, sent, "application/json", query_params=given["query"])

    for route, operations in client.get("/api/v1/schema/").json()["paths"].items():
        for method, operation in operations.items():
            name = operation["operationId"]
            with transaction.atomic():
                if name in beforehand:
                    beforehand[name]()
                response = send(method.upper(), route, operation)
                answer = body_of(response)
                transaction.set_rollback(True)
            assert response.status_code < 300, (name, answer)
            described = operation["responses"][str(response.status_code)]["content"]
            shown = described[response["Content-Type"]].get("example")
            assert shown, f"{name} has no example in games/api_examples.py"
            shown = json.loads(shown) if isinstance(shown, str) else shown
            assert comparable(answer) == comparable(shown), name
