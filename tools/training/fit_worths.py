"""Fit the worths so that the evaluation tells sibling moves apart, and write worths.bin.

    python -m tools.training.fit_worths GAMES

There are two losses. One is the cross-entropy with KataGo's policy among the siblings. The other
is the error in the differences of lead that its searches found, which keeps the worths in points.
"""

import argparse
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, special

from go_regress_engine.tunables import Tunables
from go_regress_engine.worth.features import FEATURES_BY_KIND, VALUES
from go_regress_engine.worth.network import FILE_NAME, UNITS, first_rows

from .adam import LARGEST, Adam, Floats, adding, as_bytes, from_bytes, noise
from .games import game_paths, is_held_out
from .tunables_file import FITTED_FILE, write_values
from .worth_examples import SIBLINGS, Example, examples_of

BATCH = 32
LEARNING_RATE = 0.006
REFINING_RATE = 0.0007
DECAY = 0.4
SHARPENING = 1.25  # the aim is the best move, more than the policy's spread
LEAD_WEIGHT = 0.1

# A move that is r points worse than the best has log-odds of -STEEPNESS * asinh(r / SLIP).
STEEPNESS = 4.0
SLIP = 4.0


class Batch:
    """Some examples as one. The arrays are by position, then by sibling."""

    def __init__(self, examples: list[Example]) -> None:
        kinds = range(len(FEATURES_BY_KIND))
        self.features = [np.concatenate([e.features[kind] for e in examples]) for kind in kinds]
        self.presence = [sparse.block_diag([e.presence[k] for e in examples], "csr") for k in kinds]
        self.count = np.array([example.count for example in examples])
        self.share = np.array([example.share for example in examples])
        self.lead = np.array([example.lead for example in examples])
        self.policy = np.array([example.policy for example in examples])


def in_batches(examples: list[Example]) -> list[Batch]:
    order = np.random.default_rng(0).permutation(len(examples))
    parts = np.array_split(order, max(len(order) // BATCH, 1))
    return [Batch([examples[index] for index in part]) for part in parts]


class Model:
    """The same sums as the engine's Valuation, on batches."""

    def __init__(self, dice: np.random.Generator) -> None:
        self.first_rows = [np.array(first_rows(each), np.int32) for each in FEATURES_BY_KIND]
        self.rows = [noise(dice, 0.03, each.max() + VALUES, UNITS) for each in self.first_rows]
        self.unit_worths = [noise(dice, 0.1, UNITS) for _ in self.rows]
        self.count_share = np.array([0.2], np.float32)
        self.parts = [*self.rows, *self.unit_worths, self.count_share]

    def take_weights(self, content: bytes, count_share: float) -> None:
        start = 0
        for rows, worths in zip(self.rows, self.unit_worths, strict=True):
            rows[:] = from_bytes(content[start : start + rows.size]).reshape(rows.shape)
            worths[:] = np.frombuffer(content, "<f8", UNITS, start + rows.size)
            start += rows.size + 8 * UNITS
        self.count_share[:] = count_share

    def forward(self, batch: Batch) -> tuple[list[sparse.csr_array], list[Floats], Floats]:
        """By kind, the rows that each item adds and its units; and each sibling's gain."""
        seen, units, gains = [], [], self.count_share * batch.count
        for kind, rows in enumerate(self.rows):
            seen.append(adding(batch.features[kind] + self.first_rows[kind], len(rows)))
            units.append(np.maximum(seen[kind] @ rows, 0))
            worths = units[kind] @ self.unit_worths[kind]
            gains += (batch.presence[kind] @ worths).reshape(-1, SIBLINGS)
        return seen, units, gains

    def gradients(self, batch: Batch) -> list[Floats]:
        seen, units, gains = self.forward(batch)
        by_gain = _policy_slopes(batch, gains) + LEAD_WEIGHT * np.tanh(_lead_errors(batch, gains))
        by_gain = (by_gain / len(gains)).astype(np.float32)
        by_rows, by_unit_worths = [], []
        for kind, unit_worths in enumerate(self.unit_worths):
            by_worth = batch.presence[kind].T @ by_gain.ravel()
            by_rows.append((seen[kind].T @ (by_worth[:, None] * (units[kind] > 0))) * unit_worths)
            by_unit_worths.append(by_worth @ units[kind])
        return [*by_rows, *by_unit_worths, np.sum(by_gain * batch.count).reshape(1)]

    def content(self) -> bytes:
        pairs = zip(self.rows, self.unit_worths, strict=True)
        return b"".join(as_bytes(rows) + worths.astype("<f8").tobytes() for rows, worths in pairs)


def _regrets(gains: Floats) -> NDArray[np.float32]:
    return np.asarray((gains.max(axis=1, keepdims=True) - gains) / SLIP)


def _chances_and_aims(batch: Batch, gains: Floats) -> tuple[Floats, Floats]:
    log_odds = np.log(batch.share) - STEEPNESS * np.arcsinh(_regrets(gains))
    aims = batch.policy**SHARPENING * batch.share + 1e-9
    return special.softmax(log_odds, axis=1), aims / aims.sum(axis=1, keepdims=True)


def _policy_slopes(batch: Batch, gains: Floats) -> Floats:
    chances, aims = _chances_and_aims(batch, gains)
    steepness = STEEPNESS / SLIP / np.hypot(1, _regrets(gains))
    slopes: Floats = ((chances - aims) * steepness).astype(np.float32)
    slopes[np.arange(len(gains)), gains.argmax(axis=1)] -= slopes.sum(axis=1)
    return slopes


def _lead_errors(batch: Batch, gains: Floats) -> Floats:
    """Against the position's other searched moves; 0 for a move that was not searched."""
    is_searched, errors = ~np.isnan(batch.lead), np.nan_to_num(gains - batch.lead)
    means = errors.sum(axis=1) / np.maximum(is_searched.sum(axis=1), 1)
    return np.asarray((errors - means[:, None]) * is_searched)


def describe(model: Model, batches: list[Batch]) -> str:
    losses, same, errors = [], [], []
    for batch in batches:
        gains = model.forward(batch)[2]
        chances, aims = _chances_and_aims(batch, gains)
        losses += [*-np.sum(aims * np.log(chances / batch.share + 1e-12), axis=1)]
        same += [*(gains.argmax(axis=1) == batch.policy.argmax(axis=1))]
        errors += [*np.abs(_lead_errors(batch, gains)[~np.isnan(batch.lead)])]
    return (
        f"loss {np.mean(losses):.4f}, same first move of {SIBLINGS} {np.mean(same):.1%}, "
        f"error in lead {np.mean(errors):.2f}"
    )


def fit(model: Model, batches: list[Batch], epochs: int, top_rate: float) -> Iterator[int]:
    """Yield after each epoch."""
    dice, adam = np.random.default_rng(1), Adam(model.parts, top_rate, epochs * len(batches))
    for epoch in range(1, epochs + 1):
        for index in dice.permutation(len(batches)):
            rate = adam.step(model.gradients(batches[index]))
            for rows in model.rows:
                np.clip(rows * (1 - rate * DECAY), -LARGEST, LARGEST, out=rows)
            np.clip(model.count_share, 0, 1, out=model.count_share)
        yield epoch


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path)
    parser.add_argument("--epochs", type=int, default=5)
    parser.add_argument("--refine", action="store_true", help="start from the present weights")
    options = parser.parse_args()
    paths = game_paths(options.games)
    with ProcessPoolExecutor() as pool:
        fitting, held_out = (
            in_batches(
                [*chain(*pool.map(examples_of, [p for p in paths if is_held_out(p) == out]))]
            )
            for out in (False, True)
        )
    model, file = Model(np.random.default_rng(0)), FITTED_FILE.parent / "worth" / FILE_NAME
    rate = REFINING_RATE if options.refine else LEARNING_RATE
    if options.refine:
        model.take_weights(file.read_bytes(), Tunables().count_share)
    print(f"before: {describe(model, held_out)}", flush=True)
    for epoch in fit(model, fitting, options.epochs, rate):
        print(f"epoch {epoch}: {describe(model, held_out)}", flush=True)
    file.write_bytes(model.content())
    write_values({"count_share": model.count_share[0]})


if __name__ == "__main__":
    main()
