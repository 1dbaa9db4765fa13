"""The curves that turn an amount into a degree."""

import math


def logistic(log_odds: float) -> float:
    return 1.0 / (1.0 + math.exp(-max(-40.0, min(log_odds, 40.0))))


def saturated(amount: float, half: float) -> float:
    """Between -1 and 1, and a half at `half`."""
    return amount / (abs(amount) + abs(half) + 1e-9)
