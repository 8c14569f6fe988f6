"""Fills a database with made-up finished games, far faster than playing them."""

import random
from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta

from django.db import transaction

from accounts.models import User
from games.models import Game, Move, Rating, Rivalry, Score, Table
from games.rules.opening_names import named_opening

START = datetime(2024, 1, 1, tzinfo=UTC)
LINE = "h8 h9 i9 g7 i8 i7 j8 g8 g9 k8 j7 k6 j9 j10 j6 j5 k9 l10 l9 m9"


@transaction.atomic
def store(count, with_moves=False, line=lambda chance: LINE):
    """One player for every 100 games. Busy plays half of the games, and the computer a quarter.

    The first two games are the only one under caro, the only rated renju game, and the only ones
    against Rare, so a query that has no index for these reads all of Busy's games.
    """
    chance = random.Random(count)
    names = ["Busy", "Rare", *(f"player{n}" for n in range(max(2, count // 100)))]
    busy, rare, *others = [User.objects.create_user(name) for name in names]
    computer, table = User.objects.computer(), Table.objects.create(owner=busy, closed_at=START)

    def game(number):
        first, second = chance.sample(others, 2)
        pair = [[busy, second], [busy, others[0]], [computer, second], [first, second]][number % 4]
        rule = chance.choice(["freestyle", "standard", "renju"])
        rated = computer not in pair and rule != "renju" and chance.random() < 0.5
        if number < 2:
            pair, rule, rated = [busy, rare], ["caro", "renju"][number], True
        chance.shuffle(pair)
        winner = chance.choices(["black", "white", ""], [50, 45, 5])[0]
        ratings = {
            f"{colour}_rating_{when}": chance.uniform(1400, 1600)
            for colour in ("black", "white")
            for when in ("before", "after")
        }
        at = START + timedelta(minutes=number)
        moves = line(chance)
        named = named_opening(15, moves.split())
        return Game(
            table=table,
            black=pair[0],
            white=pair[1],
            rule=rule,
            rated=rated,
            private=number > 1 and chance.random() < 0.1,
            line=moves,
            opening_code=named.code if named else "",
            winner=winner,
            reason="resigned" if winner else "agreed",
            **dict.fromkeys(["started_at", "turn_started_at", "ended_at"], at),
            **(ratings if rated else {}),
        )

    scores, rivalries, rated = defaultdict(Counter), defaultdict(Counter), Counter()
    for first in range(0, count, 2000):
        games = Game.objects.bulk_create(map(game, range(first, min(count, first + 2000))))
        if with_moves:
            Move.objects.bulk_create(move for played in games for move in _moves(played))
        for played in games:
            _count(played, scores, rivalries, rated)
    Score.objects.bulk_create(
        Score(user=user, rule=rule, colour=colour, **tally)
        for (user, rule, colour), tally in scores.items()
        if user != computer
    )
    Rivalry.objects.bulk_create(
        Rivalry(user=user, opponent=opponent, audience=audience, games=tally.total(), **tally)
        for (user, opponent, audience), tally in rivalries.items()
    )
    now = datetime.now(UTC)
    Rating.objects.bulk_create(
        Rating(
            user=user,
            rule=rule,
            games=games,
            rating=chance.gauss(1500, 200),
            deviation=60,
            volatility=0.06,
            played_at=now,
            established_until=now + timedelta(days=chance.choice([-100, 100])),
        )
        for (user, rule), games in rated.items()
    )


def _count(game, scores, rivalries, rated):
    for colour, other in (("black", "white"), ("white", "black")):
        user = game.player(colour)
        result = {colour: "wins", other: "losses", "": "draws"}[game.winner]
        scores[user, game.rule, colour][result] += 1
        for audience in ["players"] if game.private else ["players", "public"]:
            rivalries[user, game.player(other), audience][result] += 1
        if game.rated:
            rated[user, game.rule] += 1


def _moves(game):
    for ply, point in enumerate(game.moves):
        player = game.white if ply % 2 else game.black
        yield Move(
            game=game,
            number=ply + 1,
            action=point,
            player=player,
            played_at=game.ended_at,
            spent_ms=1500,
        )
