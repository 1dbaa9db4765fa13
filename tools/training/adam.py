"""What the fits of both networks share: Adam, and a first layer as the engine stores it."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from go_regress_engine.layers import UNIT, ZERO

WARM_UP = 200  # steps
LARGEST = (255 - ZERO) * UNIT  # of the weights that a byte can hold

Floats = NDArray[np.float32]


class Adam:
    """Changes the parts in place. The rate falls to nothing over `steps`."""

    def __init__(self, parts: list[Floats], rate: float, steps: int) -> None:
        self._parts, self._rate, self._steps, self._step = parts, rate, steps, 0
        self._means = [np.zeros_like(part) for part in parts]
        self._squares = [np.zeros_like(part) for part in parts]

    def step(self, gradients: list[Floats]) -> float:
        """Return the rate that was used."""
        self._step += 1
        rate = self._rate * min(self._step / WARM_UP, 1.0) * (1.01 - self._step / self._steps)
        for part, gradient, mean, square in zip(
            self._parts, gradients, self._means, self._squares, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += max(0.002, 1 / self._step) * (gradient * gradient - square)
            part -= rate * mean / (np.sqrt(square) + 1e-5)
        return rate


def noise(dice: np.random.Generator, scale: float, *shape: int) -> Floats:
    return (scale * dice.standard_normal(shape)).astype(np.float32)


def adding(rows: NDArray[np.int32], row_count: int) -> sparse.csr_array:
    """A matrix that adds up, for each item, the rows listed along the last axis."""
    starts = np.arange(0, rows.size + 1, rows.shape[-1], dtype=np.int32)
    matrix = (np.ones(rows.size, np.float32), rows.ravel(), starts)
    return sparse.csr_array(matrix, shape=(len(starts) - 1, row_count))


def as_bytes(rows: Floats) -> bytes:
    return np.rint(rows / UNIT + ZERO).astype(np.uint8).tobytes()


def from_bytes(content: bytes) -> Floats:
    return ((np.frombuffer(content, np.uint8) - np.float32(ZERO)) * UNIT).astype(np.float32)
