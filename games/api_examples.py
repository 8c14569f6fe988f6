"""A request and its answer for each route in the OpenAPI schema. A test sends every one.

The caller is Ann. She has beaten Bob in a rated game, has the first move in a slow game against
him, and organises a tournament that Cat and Dan have entered.
"""

import json
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]


@dataclass(frozen=True)
class Example:
    answer: Json
    status: int = 200
    query: Json = field(default_factory=dict)
    body: Json | None = None


_IN_PATHS = {
    "game_id": "EpoSHOU2qAnM",
    "table_id": "ZtyTrC0aM3Lf",
    "tournament_id": "2YKViBy595eo",
    "name": "Ann",
    "opponent": "Bob",
}
_NOW, _IN_THREE_DAYS = "2030-01-01T00:00:00Z", "2030-01-04T00:00:00Z"
_MOVES = ["h8", "a1", "h9", "a2", "h10", "a3", "h11", "a4", "h12"]


def _page(*results: Json) -> Json:
    return {"results": list(results), "next": None, "previous": None}


_TERMS: Json = {
    "rule": "freestyle",
    "size": 15,
    "opening": "free",
    "clock": None,
    "rated": False,
    "private": False,
    "computer_level": None,
    "one_screen": False,
}
_SLOW_TERMS = _TERMS | {"clock": {"initial": 259200, "increment": 0, "per_move": 259200, "days": 3}}
_ANN: Json = {"username": "Ann", "avatar": "/accounts/avatars/1/0/", "bot": False}
_BOB: Json = {"username": "Bob", "avatar": "/accounts/avatars/2/0/", "bot": False}
_SEATED: Json = {"kind": "member", "ready": False, "connected": False, "rating": None}
_RATING: Json = {"rating": 1662, "deviation": 290, "provisional": True, "games": 1}
_ONE_WIN: Json = {"games": 1, "wins": 1, "draws": 0, "losses": 0}

_TABLE: Json = {
    "id": _IN_PATHS["table_id"],
    **_SLOW_TERMS,
    "colours": "seats",
    "seats": {"black": _ANN | _SEATED, "white": _BOB | _SEATED},
    "game": "dKu3OAhEpLHp",
    "playing": True,
    "moves": [],
}
_TURN: Json = {"deadline": _IN_THREE_DAYS, "step": None, "forbidden": [], "can_pass": False}
_GAME: Json = {
    "id": _IN_PATHS["game_id"],
    "table": "1MXyEaQkCqLJ",
    **_TERMS,
    "rated": True,
    "black": "Ann",
    "white": "Bob",
    "moves": _MOVES,
    "given": 0,
    "named_opening": None,
    "opening_choices": [],
    "rating_changes": {
        "black": {"before": 1500, "change": 162},
        "white": {"before": 1500, "change": -162},
    },
    "winner": "black",
    "reason": "five",
    "scored": True,
    "started_at": _NOW,
    "ended_at": _NOW,
}
_TIMED_GAME = _GAME | {
    "timed_moves": [
        {"move": move, "by": ("Ann", "Bob")[ply % 2], "at": _NOW, "seconds": 0, "clocks": None}
        for ply, move in enumerate(_MOVES)
    ]
}
_QUEUED_REVIEW: Json = {
    "status": "queued",
    "progress": 0,
    "chances": [],
    "faults": [],
    "deciding_move": None,
    "summary": "",
    "moments": [],
    "ending": None,
}
_TOURNAMENT: Json = {
    "id": _IN_PATHS["tournament_id"],
    "name": "Club night",
    "system": "round_robin",
    "status": "open",
    "round": 0,
    "rounds": 0,
    "cycles": 1,
    "minutes": 45,
    "break_seconds": 30,
    "manual_rounds": False,
    "win_points": 1,
    "draw_points": 0.5,
    "bye_points": 0,
    "starts_at": None,
    "next_round_at": None,
    "ends_at": None,
    **_TERMS,
    "tiebreaks": ["direct_encounter", "sonneborn_berger", "wins"],
    "paused": False,
    "players": 2,
    "organiser": "Ann",
    "co_organiser": None,
}
_STANDING: Json = {
    "rank": 1,
    "points": 0,
    "tiebreaks": {
        "buchholz": 0,
        "buchholz_cut": 0,
        "buchholz_median": 0,
        "sonneborn_berger": 0,
        "direct_encounter": 0,
        "wins": 0,
    },
    "status": "active",
    "streak": False,
}
_BLACK_WON_ONCE: Json = {"games": 1, "black": 1, "draws": 0, "white": 0}

_BY_OPERATION = {
    "list_tables": Example(_page(_TABLE)),
    "get_table": Example(_TABLE),
    "create_table": Example(
        {
            **_TABLE,
            **_TERMS,
            "rule": "renju",
            "clock": {"initial": 300, "increment": 3, "per_move": None},
            "seats": {"black": None, "white": None},
            "game": None,
            "playing": False,
        },
        status=201,
        body={"rule": "renju", "clock": {"initial": 300, "increment": 3}},
    ),
    "list_my_games": Example(
        _page(
            {
                "table": _TABLE["id"],
                "game": _TABLE["game"],
                "opponent": "Bob",
                "colour": "black",
                **_SLOW_TERMS,
                "moves": [],
                "your_turn": True,
                "turn_id": 1,
                **_TURN,
            }
        )
    ),
    "play_move": Example(
        {
            **_GAME,
            **_SLOW_TERMS,
            "id": _TABLE["game"],
            "table": _TABLE["id"],
            "moves": ["h8"],
            **dict.fromkeys(["rating_changes", "winner", "reason", "ended_at"]),
            "scored": False,
            "your_turn": False,
            "turn_id": 2,
            **_TURN,
        },
        body={"point": "h8", "turn_id": 1},
    ),
    "list_games": Example(_page(_GAME), query={"rated": True, "size": 15, "against": "people"}),
    "get_game": Example(_TIMED_GAME),
    "export_games": Example(_TIMED_GAME, query={"pace": "live"}),
    "request_review": Example(_QUEUED_REVIEW, status=202),
    "get_review": Example(_QUEUED_REVIEW),
    "get_me": Example(_ANN | {"kind": "member"}),
    "get_stats": Example(
        {
            "username": "Ann",
            "bot": False,
            **_ONE_WIN,
            "by_colour": {"black": _ONE_WIN, "white": dict.fromkeys(_ONE_WIN, 0)},
            "streak": {"current": 1, "best": 1},
            "ratings": {"freestyle": _RATING},
            "slow_ratings": {},
        }
    ),
    "list_ratings": Example(
        _page({"at": _NOW, "rating": 1662, "change": 162}), query={"rule": "freestyle"}
    ),
    "get_head_to_head": Example({"opponent": "Bob", **_ONE_WIN}),
    "list_leaders": Example(
        _page(_ANN | _RATING, _BOB | _RATING | {"rating": 1338}), query={"rule": "freestyle"}
    ),
    "get_daily_puzzle": Example(
        {
            "id": "ac637c250091",
            "rule": "freestyle",
            "size": 15,
            "moves": ["h8", "a1", "i8", "a3", "j9", "o1", "j10", "o3"],
            "goal": "win",
            "rating": 1000,
        }
    ),
    "explore": Example(
        {
            "opening": None,
            "moves": [{"move": "h9", **_BLACK_WON_ONCE}],
            **_BLACK_WON_ONCE,
            "samples": [
                {
                    "id": _GAME["id"],
                    "black": "Ann",
                    "white": "Bob",
                    "result": "black",
                    "date": "2030-01-01",
                }
            ],
        },
        query={"moves": "h8a1"},
    ),
    "list_tournaments": Example(_page(_TOURNAMENT)),
    "create_tournament": Example(
        _TOURNAMENT | {"players": 0},
        status=201,
        body={"name": "Club night", "system": "round_robin"},
    ),
    "get_tournament": Example(_TOURNAMENT),
    "join_tournament": Example(_TOURNAMENT | {"players": 3}),
    "withdraw_from_tournament": Example(_TOURNAMENT),
    "start_tournament": Example(
        _TOURNAMENT | {"status": "running", "round": 1, "rounds": 1, "starts_at": _NOW}
    ),
    "list_standings": Example(
        _page({"username": "Cat", **_STANDING}, {"username": "Dan", **_STANDING})
    ),
    "list_pairings": Example(
        _page(
            {
                "round": 1,
                "board": 1,
                "opener": "Cat",
                "second": "Dan",
                "table": "V5PWpSTntiVd",
                "game": "NyaHJufgivLY",
                "result": None,
                "corrected": False,
            }
        ),
        query={"round": 1},
    ),
}


def add_to(result: Json, **_: Any) -> Json:
    """A hook of drf-spectacular's, which names the schema `result`."""
    for operations in result["paths"].values():
        for operation in operations.values():
            if example := _BY_OPERATION.get(operation["operationId"]):
                _add(example, operation)
    return result


def _add(example: Example, operation: Json) -> None:
    for parameter in operation.get("parameters", []):
        values = _IN_PATHS if parameter["in"] == "path" else example.query
        if parameter["name"] in values:
            parameter["example"] = values[parameter["name"]]
    if example.body is not None:
        operation["requestBody"]["content"]["application/json"]["example"] = example.body
    for media_type, content in operation["responses"][str(example.status)]["content"].items():
        is_json = media_type == "application/json"
        content["example"] = example.answer if is_json else f"{json.dumps(example.answer)}\n"
