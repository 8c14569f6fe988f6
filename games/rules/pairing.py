from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

_FIRST_RANGE = 100
_WIDENING_PER_SECOND = 40
_ALONE_SECONDS = 3


class Seeker(NamedTuple):
    id: int
    rating: float
    waited: float
    avoids: Collection[int] = ()
    """The ids that this seeker must not meet. Each of those names this one too."""


def pair(pool: Sequence[Seeker]) -> list[tuple[Seeker, Seeker]]:
    """Pair people who want the same game, closest ratings first."""
    if len(pool) == 2 and min(seeker.waited for seeker in pool) >= _ALONE_SECONDS:
        return list(_neighbours(pool))
    # Among equal ratings the longest wait comes first, so that nobody is passed over for ever.
    ranked = sorted(pool, key=lambda seeker: (seeker.rating, -seeker.waited))
    pairs: list[tuple[Seeker, Seeker]] = []
    taken: set[int] = set()
    for low, high in sorted(_neighbours(ranked), key=lambda two: two[1].rating - two[0].rating):
        allowed = _FIRST_RANGE + _WIDENING_PER_SECOND * max(low.waited, high.waited)
        if high.rating - low.rating <= allowed and not {low.id, high.id} & taken:
            pairs.append((low, high))
            taken |= {low.id, high.id}
    return pairs


def _neighbours(ranked: Sequence[Seeker]) -> Iterator[tuple[Seeker, Seeker]]:
    """Each seeker with the next one whom they may meet."""
    for index, low in enumerate(ranked):
        for later in range(index + 1, len(ranked)):
            if ranked[later].id not in low.avoids:
                yield low, ranked[later]
                break
