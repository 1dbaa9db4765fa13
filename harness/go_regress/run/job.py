"""Work for one engine process, and what comes back. All of it can be sent to another machine."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..gtp.engine import Engine
from ..suite.model import Command
from ..suite.staging import Games


class Script(NamedTuple):
    """What to send for one scenario."""

    settings: tuple[Command, ...]
    steps: tuple[Command, ...]
    wanted: tuple[str, ...]  # the labels of the tests to report, in order
    games: Games


@dataclass(frozen=True)
class Job:
    """Scripts of one suite, which run in one process from top to bottom."""

    engine: Engine
    scripts: tuple[Script, ...]
    fresh: bool  # a process of its own, instead of a used one that has been reset
    orientation: int = 0
    seed: int | None = None
    inspect: bool = False  # also ask why, and keep the GTP exchange


@dataclass(frozen=True, slots=True)
class Answer:
    """What an engine made of one test, before it is judged."""

    label: str
    position: str  # as SGF
    context: str  # a hash of the set-up
    text: str | None = None
    seconds: float = 0.0
    nodes: Mapping[str, int] = field(default_factory=dict)
    failure: str | None = None  # the kind of error, or "unsupported"
    detail: str = ""
    insight: Mapping[str, str] = field(default_factory=dict)  # replies, by command
    transcript: Sequence[str] = ()
    stderr: str = ""
    cached: bool = False


class Notice(NamedTuple):
    """Something that the user should know, though no test is to blame."""

    message: str
    line: int = 0  # of the suite, if it is about one
    taints: bool = False  # the answers around it should not be cached
