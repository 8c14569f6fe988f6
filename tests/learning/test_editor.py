import random

import pytest

from games.engine.analyst import Analyst
from games.learning.editor.setups import Setup
from games.models import Table
from games.play.commands import seats
from games.rules import Colour, Point, Rule
from games.rules.actions import parse_action
from games.rules.position import Position
from games.upkeep import audit
from tests.support.studies import client_of
from tests.support.tables import person, play, refused

FOUR_AGAINST_ONE = "h8passh9passh10a1h11pass"


def check(client, **fields):
    return client.get("/editor/check/", fields).json()


@pytest.mark.parametrize("rule", Rule)
def test_any_line_that_it_gives_replays_to_the_same_stones(rule):
    chance, given = random.Random(rule.value), 0
    points = [Point(column, row) for column in range(4, 11) for row in range(4, 11)]
    for _ in range(150):
        colours = [Colour.BLACK] * chance.randint(1, 4) + [Colour.WHITE]
        stones = {p: chance.choice(colours) for p in chance.sample(points, chance.randint(0, 26))}
        setup = Setup(rule, 15, stones, chance.choice(list(Colour)))
        if position := setup.position():
            board, given = position.board(), given + 1
            assert (board.stones, board.turn, board.outcome) == (stones, setup.turn, None)
        else:
            assert setup.five() or rule is not Rule.FREESTYLE
    assert given > 100


@pytest.mark.parametrize(
    ("fields", "playable", "said"),
    [
        ({"black": "h8", "white": "h9"}, True, ""),
        ({"black": "h8 h9 h10", "turn": "white"}, True, "Black has 2 stones more"),
        ({"turn": "white"}, True, "White has 1 stone more"),
        ({"white": "a1a2a3a4a5"}, False, "White already has five"),
        ({"rule": "standard", "black": "a1a2a3a4a5a6"}, True, "6 stones more"),
        ({"rule": "renju", "black": "a1a2a3a4a5a6"}, False, "forbidden move"),
    ],
)
def test_an_odd_or_impossible_position_is_explained(client, fields, playable, said):
    verdict = check(client, **fields)
    assert (verdict["moves"] is not None, said in verdict["remark"]) == (playable, True)
    assert bool(said) == bool(verdict["remark"])


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("black=h8&white=h8", "a black and a white stone on h8"),
        ("size=9&black=j1", "j1 is not a point of a 9×9 board"),
        ("black=pass", "pass is not a point"),
    ],
)
def test_a_damaged_address_says_what_is_wrong(client, query, said):
    page = client.get(f"/editor/?{query}")
    assert (page.status_code, said in page.text) == (400, True)


def test_the_engine_takes_a_position_with_uneven_stones(engine, client, db):
    assert client.get(f"/analysis/?moves={FOUR_AGAINST_ONE}").status_code == 200
    verdict = Analyst(engine).verdict(Position.parse("freestyle", 15, FOUR_AGAINST_ONE), None, None)
    assert verdict.line[0] in ("h7", "h12")


def test_two_friends_play_from_a_position_unscored_and_may_not_pass(db):
    ann, bob = person(), person()
    made = client_of(ann).post("/editor/invite/", {"moves": FOUR_AGAINST_ONE}).json()["table"]
    for user, colour in ((ann, Colour.BLACK), (bob, Colour.WHITE)):
        seats.sit(user, made, colour)
        seats.ready(user, made)
    turn = Table.objects.get().game.turn_id
    with refused("cannot_pass"):
        play(ann, made, parse_action("pass"), turn)
    play(ann, made, parse_action("h12"), turn)
    game = Table.objects.get().game
    assert (game.winner, game.is_scored, game.private) == ("black", False, True)
    assert list(audit.faults()) == []
    for path in (
        f"/games/{game.id}/",
        f"/export/games/{game.id}/sgf/",
        f"/diagram.png?moves={FOUR_AGAINST_ONE}",
    ):
        assert client_of(ann).get(path).status_code == 200, path
