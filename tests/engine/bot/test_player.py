"""The bot with an engine that misbehaves, and no site."""

import asyncio

import pytest

from games.engine.bot import timing
from games.engine.bot.brain import Brain
from games.engine.bot.player import Player
from games.engine.bot.timing import TurnClock

TERMS = {"rule": "freestyle", "size": 15, "opening": "free", "clock": None}


def with_player(faulty, use):
    async def run():
        player = Player("Robo", Brain(faulty.command), ["freestyle", "renju"], 0.1)
        try:
            return await use(player)
        finally:
            await player.brain.close()

    return asyncio.run(run())


def points_played(faulty, *turns, rule="freestyle"):
    async def play(player):
        table, game = TERMS | {"rule": rule}, {"id": "a", "turn_id": 1, "step": None}
        game |= {"clocks": None, "abort_in": None}
        actions = [await player.act(table, game | {"moves": moves.split()}) for moves in turns]
        return [action and action["point"] for action in actions]

    return with_player(faulty, play)


@pytest.mark.parametrize(
    ("faults", "starts"),
    [("chatter", 1), ("suggest", 1), ("crash", 2), ("nonsense", 2), ("taken off_board", 3)],
)
def test_a_failing_engine_is_started_again_and_told_the_position(
    faulty, monkeypatch, faults, starts
):
    if faults == "nonsense":
        monkeypatch.setattr(timing, "_SECONDS_OF_GRACE", 0.7)
    faulty.will(faults)
    assert points_played(faulty, "h8 b15 a15") == ["c15"]
    assert faulty.log.count("BOARD\n7,7,2\n1,0,1\n0,0,2\nDONE\n") == starts


def test_after_three_failures_there_is_no_move(faulty):
    faulty.will("crash taken crash")
    assert points_played(faulty, "h8", "h8") == [None, "a15"]


def test_the_engine_is_sent_only_the_last_move_where_that_will_do(faulty):
    turns = "", "a15 h8", "a15 h8 b15 pass"
    assert points_played(faulty, *turns, rule="renju") == ["a15", "b15", "c15"]
    told = [line for line in faulty.log.splitlines() if not line.startswith("INFO time")]
    assert told[1:] == [
        *("START 15", "RESTART", "INFO rule 4", "RESTART", "BEGIN", "TURN 7,7"),
        *("RESTART", "BOARD", "0,0,1", "7,7,2", "1,0,1", "DONE", "END"),
    ]


@pytest.mark.parametrize(
    ("terms", "objection"),
    [
        ({"clock": {"initial": 86400, "increment": 0, "per_move": 86400, "days": 1}}, "in days"),
        ({"rule": "caro"}, "caro is not among"),
        ({"rule": "renju", "opening": "rif"}, "the opening rif"),
        ({"size": 19}, "ERROR only 15"),
        ({"opening": "swap2"}, "does not play swap2"),
    ],
)
def test_what_cannot_be_played_is_objected_to(faulty, terms, objection):
    assert objection in with_player(faulty, lambda player: player.prepare(TERMS | terms))


def allowance(left, increment=0, played=0, per_move=None, abort_in=None):
    table = {"size": 15, "clock": {"initial": 600, "increment": increment}}
    game = {"clocks": {"white": left, "move": per_move}, "moves": ["h8"] * played}
    return TurnClock.of(table, game | {"abort_in": abort_in, "colour_to_act": "white"}, 60).allow()


@pytest.mark.parametrize(("left", "increment"), [(30, 0), (60, 0), (10, 1), (600, 5)])
def test_a_game_that_fills_the_board_is_not_lost_on_time(left, increment):
    assert allowance(left, increment).thought > left / 50
    for played in range(1, 15 * 15, 2):
        left -= allowance(left, increment, played).thought + 0.1
        assert left > 0
        left += increment


@pytest.mark.parametrize(("per_move", "abort_in", "limit"), [(10, None, 10), (30, 8, 8)])
def test_the_nearest_limit_on_a_move_leaves_time_for_a_second_try(per_move, abort_in, limit):
    allowed = allowance(600, per_move=per_move, abort_in=abort_in)
    assert limit / 4 < allowed.thought < allowed.patience < limit * 0.75
