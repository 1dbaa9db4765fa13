"""Answers and results, as they are quoted in any report."""

from collections.abc import Iterable

from ..explain.insight import counts_in_points
from ..model.results import Attempt, Result
from ..model.statistics import Rate, wilson_interval
from ..words import one_line, points, roughly, sentence

_ANSWER_WIDTH = 60


def said(attempt: Attempt) -> str:
    if attempt.answer is None:
        return "no answer" if attempt.outcome == "ignored" else attempt.outcome
    return one_line(attempt.answer, _ANSWER_WIDTH) or "an empty answer"


def expected(result: Result) -> str:
    pattern = result.question.pattern
    return "" if pattern is None else f"expected [{one_line(pattern, 120)}]"


def in_its_units(amount: float, *sides: Result) -> str:
    """A difference between values in `top_moves`."""
    return points(amount) if all(map(counts_in_points, sides)) else f"{roughly(amount)} in value"


def pass_rate(rate: Rate) -> str:
    low, high = wilson_interval(rate)
    return f"{rate} ({low:.0%}-{high:.0%})"


def describe_result(result: Result) -> str:
    """What one engine answered, and what it should have."""
    if result.answer is None or result.error:
        return one_line(f"{result.error}: {result.detail}" if result.error else result.detail)
    rate = f"passes {pass_rate(result.trials.overall)}" if result.trials else ""
    return ", ".join(filter(None, (f"got {said(result.attempt)}", expected(result), rate)))


def answers(base: Result, patch: Result) -> str:
    change = f"{said(base.attempt)} -> {said(patch.attempt)}"
    if patch.trials and base.answer == patch.answer:  # the usual answers hide the change
        change = " -> ".join(
            " or ".join(one_line(answer, 20) for answer in [*side.trials.answers][:3])
            for side in (base, patch)
            if side.trials
        )
    return ", ".join(filter(None, (change, expected(patch))))


def with_notes(notes: Iterable[str], comment: str) -> str:
    return " ".join(filter(None, (*map(as_note, notes), comment)))


def as_note(text: str) -> str:
    return sentence(one_line(text))


def noted_result(result: Result) -> str:
    return with_notes(result.notes, describe_result(result))
