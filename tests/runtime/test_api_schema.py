"""Holds the real server's answers to the schema that it publishes."""

import io
import time

import pytest
import schemathesis
from django.core.management import call_command
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.support.clients import Duel, Program
from tests.support.programs import eventually
from tests.support.slow import begin_by_socket

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
EXAMPLES = 10
EVENT = {"name": "Club night", "system": "swiss"}
BODIES = {
    "POST /api/v1/tournaments/": EVENT,
    "POST /api/v1/tables/{table_id}/moves/": {"point": "h8", "turn_id": 1},
}
BLACK_MISSES_A_WIN = "h8 a1 h9 a3 h10 a5 h11 a7 o1 a2 o3 a4"


def test_the_schema_is_valid_and_nothing_in_it_is_a_guess():
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=io.StringIO())


@pytest.fixture
def site(server):
    """A caller, and real values for each parameter, which between them fill every field."""
    won = Duel(server, rated=True, clock={"initial": 600, "increment": 1})
    game = won.play(BLACK_MISSES_A_WIN)["id"]
    live = Duel(server, opening="swap")
    for point in ("h8", "h9", "h10"):
        live.black.move(point)
        live.both_see(lambda game, point=point: point in game["moves"])
    live.white.send("choose", colour="white", turn_id=live.game["turn_id"])
    live.both_see(step=None)
    caller = Program(server, won.people[0].make_token())
    caller.post(f"games/{game}/review/", None).raise_for_status()
    name, opponent = (person.name for person in won.people)
    event = caller.post("tournaments/", EVENT).json()["id"]
    for person in live.people:
        person.post(f"tournaments/{event}/join/", None).raise_for_status()
    real = {"name": name, "player": name, "opponent": opponent, "tournament_id": event}
    return caller, [
        {**real, "game_id": game, "table_id": won.table},
        {**real, "game_id": live.game["id"], "table_id": live.table},
        {**real, "game_id": game, "table_id": begin_by_socket(*won.people)},
    ]


def closed_schema(caller):
    """With undeclared fields forbidden, so that nothing private can slip into an answer."""
    document = caller.get("schema/")
    for component in document["components"]["schemas"].values():
        component["additionalProperties"] = False
    return schemathesis.openapi.from_dict(document)


def test_schemathesis_finds_no_server_error_and_no_mismatch(server, site):
    caller, samples = site
    schema, succeeded = closed_schema(caller), set()
    operations = [result.ok() for result in schema.get_all_operations()]

    def check(case):
        answer = case.call_and_validate(base_url=server.url, headers=caller.headers, checks=CHECKS)
        if answer.status_code < 300:
            succeeded.add(case.operation.label)

    for operation in operations:
        for real in samples:
            ids = {part.name: real[part.name] for part in operation.path_parameters}
            given_body = BODIES.get(operation.label)
            body = {"body": given_body, "media_type": "application/json"} if given_body else {}
            check(operation.Case(path_parameters=ids, **body))

        @seed(5)
        @settings(
            max_examples=EXAMPLES,
            deadline=None,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(
            st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode]),
            st.sampled_from([*samples, {}]),
        )
        def fuzz(case, real):
            for part in (case.path_parameters or {}, case.query or {}):
                part.update({key: real[key] for key in part.keys() & real.keys()})
            check(case)

        fuzz()
    assert succeeded == {operation.label for operation in operations}

    # The review has had time to run meanwhile.
    game = samples[0]["game_id"]

    def reviewed():
        # Slowly enough to stay under the limit on requests.
        time.sleep(0.3)
        report = caller.get(f"games/{game}/review/")
        return report["status"] == "done" and report

    assert eventually(reviewed, "the review", seconds=90)["faults"]
    for operation in schema["/api/v1/games/{game_id}/review/"].values():
        check(operation.Case(path_parameters={"game_id": game}))
