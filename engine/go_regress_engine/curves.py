"""The curves that turn an amount into a degree."""

import math


def bounded_exp(power: float) -> float:
    """It is never 0 and never overflows, whatever the tunables are set to."""
    return math.exp(max(-40.0, min(power, 40.0)))


def logistic(log_odds: float) -> float:
    return 1.0 / (1.0 + bounded_exp(-log_odds))


def saturated(amount: float, half: float) -> float:
    """Between -1 and 1, and a half at `half`."""
    return amount / (abs(amount) + abs(half) + 1e-9)
