"""Breakage as JSON, format 1. What a row's two results imply is written out, and not read back."""

from collections import Counter
from typing import Any

from ..store.codec import (
    FORMAT,
    Json,
    MalformedError,
    heading_to_json,
    result_from_json,
    result_to_json,
    run_from_heading,
    take,
    take_list,
    take_map,
)
from .comment import describe_row, describe_unstable
from .explain import Explanation, explain
from .model import CHANGES, Breakage, Cost, Flip, Row
from .probe import looks_symmetric
from .referee import ruling
from .verdict import figures, verdict


def breakage_to_json(breakage: Breakage) -> Json:
    positions: dict[str, str] = {}
    rows = [_row_to_json(row, describe_row(row), positions) for row in breakage.rows]
    unstable = [_row_to_json(row, describe_unstable(row), positions) for row in breakage.unstable]
    summary = {"text": verdict(breakage), **figures(breakage)._asdict()}
    return {
        "format": FORMAT,
        "kind": "breakage",
        "verdict": summary | {"symmetric": looks_symmetric(breakage)},
        "base": heading_to_json(breakage.base),
        "patch": heading_to_json(breakage.patch),
        "counts": dict.fromkeys(("tests", "unchanged", *CHANGES), 0) | breakage.counts,
        "suites": breakage.suites,
        "categories": breakage.categories,
        "costs": {name: cost._asdict() for name, cost in breakage.costs.items()},
        "rows": rows,
        "unstable": unstable,
        "positions": positions,
    }


def _row_to_json(row: Row, comment: str, positions: dict[str, str]) -> Json:
    data: Json = {
        "test": row.test,
        "change": row.change,
        "accepted": row.accepted,
        "comment": comment,
        "base": row.base and result_to_json(row.base, positions),
        "patch": row.patch and result_to_json(row.patch, positions),
    }
    probe, explanation, found = row.probe, explain(row), ruling(row)
    optional = {
        "probe": probe and probe._asdict(),
        "explanation": explanation and _explanation_to_json(explanation),
        "referee": found and {**found._asdict(), "gain": found.gain},
        "p_value": row.p_value,
        "notes": list(row.notes) or None,
        "last_flip": row.last_flip and row.last_flip._asdict(),
    }
    return data | {key: value for key, value in optional.items() if value is not None}


def _explanation_to_json(explanation: Explanation) -> Json:
    leads = {"base": explanation.base_lead, "patch": explanation.patch_lead}
    return {
        "text": explanation.text,
        "moves": [move._asdict() for move in explanation.moves],
        "leads": {side: lead._asdict() for side, lead in leads.items() if lead},
        "groups": [group._asdict() for group in explanation.groups],
    }


def breakage_from_json(data: Any) -> Breakage:
    positions = take_map(data, "positions", str)

    def row(item: Any) -> Row:
        base, patch = (take(item, side, dict, None) for side in ("base", "patch"))
        change, flip = take(item, "change", str), take(item, "last_flip", dict, None)
        if change not in CHANGES or not (
            base and patch if change not in ("added", "removed") else base or patch
        ):
            raise MalformedError(f'the row of {take(item, "test", str)} lacks a side or a "change"')
        return Row(
            take(item, "test", str),
            change,
            result_from_json(base, positions) if base else None,
            result_from_json(patch, positions) if patch else None,
            take(item, "p_value", (int, float), None),
            take_list(item, "notes", str),
            Flip(*(take(flip, key, str) for key in Flip._fields)) if flip else None,
        )

    def tallies(key: str) -> dict[str, Counter[str]]:
        table = take_map(data, key, dict)
        return {name: Counter(take_map(table, name, int)) for name in table}

    costs = take_map(data, "costs", dict)
    return Breakage(
        run_from_heading(take(data, "base", dict, {})),
        run_from_heading(take(data, "patch", dict, {})),
        tuple(map(row, take(data, "rows", list))),
        take_list(data, "unstable", row),
        tallies("suites"),
        tallies("categories"),
        {name: Cost(*(take(costs[name], s, (int, float)) for s in Cost._fields)) for name in costs},
    )
