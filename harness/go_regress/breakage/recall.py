"""A run or a breakage that was kept: in the history, or in a JSON file."""

import json
import re
from pathlib import Path

from .. import limits
from ..errors import InputError
from ..project import Project
from ..run.results import Run
from ..store.codec import FORMAT, MalformedError, run_from_json, take
from ..store.history import History
from ..textfile import read_text, shown
from .codec import breakage_from_json
from .diff import diff
from .memory import with_memory
from .model import Breakage


def read_file(path: Path) -> Run | Breakage:
    try:
        data = json.loads(read_text(path, limits.RUN_FILE_BYTES).text, parse_constant=_refuse)
        if take(data, "format", int) > FORMAT:
            raise InputError(
                f"{shown(path)} is from a newer go-regress (format {data['format']}; this one "
                f"knows {FORMAT}). Upgrade go-regress to read it."
            )
        if take(data, "kind", str) not in ("run", "breakage"):
            raise MalformedError(f'its "kind" is {data["kind"][:30]!r}')
        return run_from_json(data) if data["kind"] == "run" else breakage_from_json(data)
    except json.JSONDecodeError as error:
        reason = f"{error.lineno}: not valid JSON ({error.msg.lower()}). Was it cut short?"
        raise InputError(f"{shown(path)}:{reason}") from None
    except (MalformedError, RecursionError, ValueError) as error:
        raise InputError(f"{shown(path)}: not a file from --format json: {error}") from None


def _refuse(constant: str) -> None:
    raise MalformedError(f"it holds {constant}, which is not a number")


def recall(project: Project, name: str) -> Run | Breakage:
    """`name` is a run's number, `last`, or a file."""
    if name != "last" and not re.fullmatch(r"[0-9]{1,30}", name):
        return read_file(project.here / name)
    with History(project) as history:
        return history.last_run() if name == "last" else history.run(int(name))


def recall_run(project: Project, name: str) -> Run:
    found = recall(project, name)
    if isinstance(found, Breakage):
        raise InputError(f"{name} holds a comparison, and this needs a run")
    return found


def remembered(project: Project, breakage: Breakage) -> Breakage:
    with History(project) as history:
        return with_memory(breakage, history)


def last_breakage(project: Project) -> Breakage:
    with History(project) as history:
        return with_memory(diff(*history.last_comparison()), history)
