"""Random legal and illegal actions against the real commands, under every opening."""

from collections import Counter

import pytest
from django.db import transaction
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from games.models import Game, Offer, Rating, Score, Seat
from games.models.labels import OfferKind
from games.play.commands import deadlines, offers, quitting, seats
from games.rules import Colour, Point
from games.rules.actions import Choose, Declare, Propose
from games.rules.clock import TimeControl
from games.rules.match import Match
from games.rules.openings import Opening
from games.runtime.refusals import RefusedError
from tests.settings import ON_SERVICES
from tests.support.tables import Sitting, everything_stored, person, play

pytestmark = pytest.mark.usefixtures("db", "wait")

ANYONE = st.integers(0, 2)
POINTS = st.builds(Point, st.integers(5, 15), st.integers(5, 9))
ACTIONS = st.one_of(
    POINTS,
    st.just("pass"),
    st.builds(Choose, st.sampled_from(Colour)),
    st.builds(Declare, st.integers(0, 9)),
    st.builds(Propose, POINTS),
)


def legal_actions(match):
    step, board = match.step, match.board
    forbidden = board.forbidden_points() if board.turn == "black" else []
    free = [p for p in match.allowed_points() if not board.stone_at(p) and p not in forbidden]
    if step is None:
        # Each colour keeps to its own column, so that games reach a five.
        return [p for p in free if p.column == (1 if board.turn == "black" else 13)][:2] or free
    return [
        *(map(Choose, Colour) if step.choose else []),
        *map(Declare, range(1, step.declare + 1)),
        *([Propose(p) for p in free if not match.twin_of(p)][:3] if step.propose else []),
        *(free[::20] if step.place else free if step.keep else []),
    ]


class TableMachine(RuleBasedStateMachine):
    def __init__(self, opening, wait, endings_seen):
        super().__init__()
        self.opening, self.wait, self.endings_seen = opening, wait, endings_seen
        self.savepoint = transaction.savepoint()
        self.results, self.counters = {}, (0, 0)

    def teardown(self):
        self.endings_seen.update(reason for _, reason in self.results.values())
        transaction.savepoint_rollback(self.savepoint)

    @initialize(rated=st.booleans(), clock=st.sampled_from([None, TimeControl(100, 2, 50)]))
    def begin(self, rated, clock):
        rules = "renju" if self.opening.is_for_renju else "standard"
        self.table = Sitting(rule=rules, opening=self.opening, rated=rated, clock=clock)
        self.people = [self.table.ann, self.table.bob, person()]

    def attempt(self, command, who, *arguments):
        before = everything_stored()
        try:
            command(self.people[who], self.table.id, *arguments)
        except RefusedError:
            assert everything_stored() == before
            return False
        return True

    @rule(picks=st.lists(st.integers(0, 30), min_size=4, max_size=24))
    def play_on(self, picks):
        if not self.table.game.is_live:
            for who in (0, 1):
                any(self.attempt(seats.sit, who, colour) for colour in Colour)
                self.attempt(seats.ready, who)
        for pick in picks:
            game = self.table.game
            if not game.is_live or self.table.result:
                return
            legal = legal_actions(game.match())
            play(game.player(game.to_act), self.table.id, legal[pick % len(legal)], game.turn_id)

    @rule(who=ANYONE, action=ACTIONS, stale=st.booleans())
    def try_anything(self, who, action, stale):
        game = self.table.game
        if self.attempt(play, who, action, game.turn_id - stale):
            assert not stale
            assert self.people[who] == game.player(game.to_act)

    @rule(who=ANYONE, kind=st.sampled_from(OfferKind), answerer=ANYONE, accept=st.booleans())
    def offer_and_answer(self, who, kind, answerer, accept):
        self.attempt(offers.offer, who, kind)
        if latest := Offer.objects.last():
            self.attempt(offers.answer, answerer, latest.pk, accept)

    @rule(who=ANYONE, command=st.sampled_from([quitting.resign, quitting.abort, seats.leave]))
    def give_up(self, who, command):
        self.attempt(command, who)

    @rule(who=st.integers(0, 1), back=st.booleans(), seconds=st.sampled_from([1, 46, 200]))
    def go_away(self, who, back, seconds):
        self.table.disconnect(self.people[who])
        self.wait(seconds)
        self.attempt(quitting.claim, 1 - who, back)
        deadlines.enforce_deadline(self.table.id)
        if back:
            self.table.reconnect(self.people[who])

    @invariant()
    def stored_moves_replay_to_the_state_shown(self):
        game, shown = self.table.game, self.table.shown
        rows = game.move_rows.filter(taken_back_at=None).order_by("number")
        match = Match(game.size, game.rule, game.opening, [row.action for row in rows])
        assert [str(move) for move in match.board.moves] == shown["moves"]
        opener = game.player(match.opener_colour)
        assert [row.player == opener for row in rows] == [e.by_opener for e in match.history]
        assert bool(match.board.outcome) == (game.reason in ("five", "passes", "board_full"))
        if game.is_live:
            assert shown["to_act"] == game.player(match.to_act).username
        assert shown["version"] >= self.counters[0]
        assert shown["turn_id"] >= self.counters[1]
        self.counters = shown["version"], shown["turn_id"]

    @invariant()
    def each_game_has_one_result(self):
        for game in Game.objects.all():
            if game.id in self.results or not game.is_live:
                result = game.winner, game.reason
                assert self.results.setdefault(game.id, result) == result

    @invariant()
    def scores_equal_a_recount(self):
        recount, stored = Counter(), Counter()
        scored = [game for game in Game.objects.all() if game.is_scored]
        for game in scored:
            for colour in Colour:
                result = {"": "draws", colour: "wins"}.get(game.winner, "losses")
                recount[game.player(colour).pk, colour, result] += 1
        for score in Score.objects.all():
            for result in ("wins", "draws", "losses"):
                stored[score.user_id, score.colour, result] += getattr(score, result)
        assert +stored == recount
        assert sum(row.games for row in Rating.objects.all()) == 2 * sum(g.rated for g in scored)

    @invariant()
    def someone_can_act_or_time_out(self):
        game = self.table.game
        if game.is_live:
            seat = Seat.objects.get(table=self.table.id, colour=game.to_act)
            assert seat.user == game.player(game.to_act)
            assert legal_actions(game.match())
            assert game.deadline or not (seat.away_since or game.clock)


# Openings differ in their rules, not their SQL, so PostgreSQL gets one with every action.
@pytest.mark.parametrize("opening", [Opening("soosyrv8")] if ON_SERVICES else Opening)
@pytest.mark.slow
def test_the_invariants_hold(opening, wait):
    endings_seen = set()
    options = settings(
        max_examples=12,
        stateful_step_count=14,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: TableMachine(opening, wait, endings_seen), settings=options)
    assert len(endings_seen) >= 3
