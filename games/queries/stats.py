from collections.abc import Iterable
from typing import Any

from accounts.models import User
from games.models import Score
from games.rules import Colour


def player_stats(user: User) -> dict[str, Any]:
    scores = list(user.scores.all())
    return {
        "username": user.username,
        **_tally(scores),
        "by_colour": {
            colour.value: _tally(score for score in scores if score.colour == colour)
            for colour in Colour
        },
        "ratings": {},
    }


def _tally(scores: Iterable[Score]) -> dict[str, int]:
    counted = list(scores)
    results = {
        result: sum(getattr(score, result) for score in counted)
        for result in ("wins", "draws", "losses")
    }
    return {"games": sum(results.values()), **results}
