"""Glicko-2, as Mark Glickman describes it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

PROVISIONAL_ABOVE = 110

_SCALE = 173.7178
_START_DEVIATION = 350.0
_TAU = 0.5
_TOLERANCE = 1e-6


@dataclass(frozen=True)
class Glicko:
    rating: float = 1500.0
    deviation: float = _START_DEVIATION
    volatility: float = 0.06

    @property
    def provisional(self) -> bool:
        return self.deviation > PROVISIONAL_ABOVE

    def after_absence(self, periods: float) -> "Glicko":
        grown = math.sqrt(self.deviation**2 + max(0, periods) * (self.volatility * _SCALE) ** 2)
        return replace(self, deviation=min(grown, _START_DEVIATION))

    def periods_until_provisional(self) -> float:
        return (PROVISIONAL_ABOVE**2 - self.deviation**2) / (self.volatility * _SCALE) ** 2

    def after(self, results: Sequence[tuple["Glicko", float]]) -> "Glicko":
        """The rating after one period's games: each an opponent and a score of 1, 0.5 or 0."""
        information = surprise = 0.0
        for opponent, score in results:
            weight = 1 / math.sqrt(1 + 3 * (opponent.deviation / _SCALE / math.pi) ** 2)
            expected = 1 / (1 + math.exp(-weight * (self.rating - opponent.rating) / _SCALE))
            information += weight**2 * expected * (1 - expected)
            surprise += weight * (score - expected)
        volatility = self._next_volatility(1 / information, surprise / information)
        variance = 1 / (1 / ((self.deviation / _SCALE) ** 2 + volatility**2) + information)
        return Glicko(
            self.rating + _SCALE * variance * surprise,
            min(_SCALE * math.sqrt(variance), _START_DEVIATION),
            volatility,
        )

    def _next_volatility(self, variance: float, improvement: float) -> float:
        spread = (self.deviation / _SCALE) ** 2 + variance
        start = math.log(self.volatility**2)

        def residual(x: float) -> float:
            total = spread + math.exp(x)
            return math.exp(x) * (improvement**2 - total) / (2 * total**2) - (x - start) / _TAU**2

        if improvement**2 > spread:
            far = math.log(improvement**2 - spread)
        else:
            far = start - _TAU
            while residual(far) < 0:
                far -= _TAU
        # The Illinois variant of regula falsi.
        near, at_near, at_far = start, residual(start), residual(far)
        while abs(far - near) > _TOLERANCE:
            guess = near + (near - far) * at_near / (at_far - at_near)
            at_guess = residual(guess)
            near, at_near = (far, at_far) if at_guess * at_far <= 0 else (near, at_near / 2)
            far, at_far = guess, at_guess
        return math.exp(near / 2)
