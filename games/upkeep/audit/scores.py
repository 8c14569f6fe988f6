"""Counts people's games again, apart from the code that scored them."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.db.models import Count, Q
from django.utils import timezone

from accounts.models import User
from games.models import Game, Rating, Rivalry, Score, Streak
from games.models.labels import UNSCORED
from games.rules import Colour

_RESULTS = ("wins", "draws", "losses")
_MIRRORED = dict(zip(_RESULTS, reversed(_RESULTS), strict=True))
# A guest's games against the computer are cleared after this, and what they counted for stays.
_GUEST_GAMES_KEPT = timedelta(days=30)


@dataclass
class _Tally:
    """One person's counts, each under a key that ends in a result."""

    scores: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    rivalries: Counter[tuple[int, str, str]] = field(default_factory=Counter)
    # The computer's rows about this person, turned to read from the person's side.
    computers: Counter[tuple[int, str, str]] = field(default_factory=Counter)
    rated: Counter[tuple[str, str]] = field(default_factory=Counter)


def score_faults(people: list[User]) -> Iterator[str]:
    computers = set(User.objects.filter(kind=User.Kind.COMPUTER).values_list("pk", flat=True))
    counted, stored = _recount(people, computers), _stored(people, computers)
    streaks = Streak.objects.in_bulk([person.pk for person in people])
    for person in people:
        found = _compare(person, stored[person.pk], counted[person.pk], computers)
        yield from (f"player {person.username}: {fault}" for fault in found)
        streak = streaks.get(person.pk) or Streak()
        wins = sum(n for key, n in stored[person.pk].scores.items() if key[-1] == "wins")
        if not streak.current <= streak.best <= wins or (wins and not streak.best):
            yield f"player {person.username}: the streak does not fit {wins} wins"
    for rating in Rating.objects.filter(user__in=people).select_related("user"):
        if rating.rating not in _last_ratings(rating):
            yield f"player {rating.user}: the {rating.rule} rating is not as the last game left it"


def _compare(person: User, stored: _Tally, counted: _Tally, computers: set[int]) -> Iterator[str]:
    if person.is_guest and person.date_joined < timezone.now() - _GUEST_GAMES_KEPT:
        _allow_for_cleared_games(stored, counted, computers)
    yield from _differences("the score for {} as {} has {held} {}", stored.scores, counted.scores)
    rivalry = "the record against user {} ({}) has {held} {}"
    yield from _differences(rivalry, stored.rivalries, counted.rivalries)
    mirror = "the computer's record (user {}, {}) gives them {held} {}"
    yield from _differences(mirror, stored.computers, counted.computers)
    yield from _differences("the {1} {0} rating counts {held} games", stored.rated, counted.rated)


def _differences(sentence: str, stored: Counter[Any], counted: Counter[Any]) -> Iterator[str]:
    for key in sorted({*stored, *counted}):
        if stored[key] != counted[key]:
            yield f"{sentence.format(*key, held=stored[key])}, but the games show {counted[key]}"


def _allow_for_cleared_games(stored: _Tally, counted: _Tally, computers: set[int]) -> None:
    """The score may exceed the games by just as much as the record against the computer does."""
    in_record: Counter[str] = Counter()
    for key, extra in (stored.rivalries - counted.rivalries).items():
        opponent, audience, result = key
        if opponent in computers:
            counted.rivalries[key] += extra
            counted.computers[key] += extra
            if audience == Rivalry.Audience.PLAYERS and result in _RESULTS:
                in_record[result] += extra
    in_score: Counter[str] = Counter()
    for (_, _, result), extra in (stored.scores - counted.scores).items():
        in_score[result] += extra
    if in_score == in_record:
        counted.scores |= stored.scores


def _recount(people: list[User], computers: set[int]) -> dict[int, _Tally]:
    tallies: dict[int, _Tally] = defaultdict(_Tally)
    scored = Game.objects.filter(ended_at__isnull=False, given=0, coached=False, one_screen=False)
    for colour in Colour:
        games = scored.filter(**{f"{colour}__in": people}).exclude(reason__in=UNSCORED)
        columns = (colour, colour.other, "rule", "pace", "private", "rated", "winner")
        kinds = games.values_list(*columns).annotate(Count("pk"))
        for user, opponent, rule, pace, private, rated, winner, count in kinds:
            tally = tallies[user]
            result = "wins" if winner == colour else "losses" if winner else "draws"
            tally.scores[rule, colour.value, result] += count
            tally.rated[rule, pace] += count if rated else 0
            for audience in ["players"] if private else ["players", "public"]:
                for counter in [tally.rivalries] + [tally.computers] * (opponent in computers):
                    counter[opponent, audience, result] += count
                    counter[opponent, audience, "games"] += count
    return tallies


def _stored(people: list[User], computers: set[int]) -> dict[int, _Tally]:
    tallies: dict[int, _Tally] = defaultdict(_Tally)
    for score in Score.objects.filter(user__in=people):
        for result in _RESULTS:
            tallies[score.user_id].scores[score.rule, score.colour, result] = getattr(score, result)
    for row in Rivalry.objects.filter(
        Q(user__in=people) | Q(user__in=computers, opponent__in=people)
    ):
        for column in (*_RESULTS, "games"):
            held = getattr(row, column)
            if row.user_id in computers:
                result = _MIRRORED.get(column, column)
                tallies[row.opponent_id].computers[row.user_id, row.audience, result] = held
            else:
                tallies[row.user_id].rivalries[row.opponent_id, row.audience, column] = held
    for rating in Rating.objects.filter(user__in=people):
        tallies[rating.user_id].rated[rating.rule, rating.pace] = rating.games
    return tallies


def _last_ratings(rating: Rating) -> Iterator[float]:
    for colour in Colour:
        games = Game.objects.filter(rule=rating.rule, pace=rating.pace, ended_at=rating.played_at)
        yield from games.filter(**{colour: rating.user_id}).values_list(
            f"{colour}_rating_after", flat=True
        )
