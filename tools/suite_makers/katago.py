"""KataGo's analysis engine, with every answer kept on disk so that a run can resume."""

import hashlib
import json
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .position import KOMI, Point, Position, point_at, vertex

# One thread and a fixed symmetry keep searches repeatable.
CONFIG = """\
numAnalysisThreads = 1
numSearchThreadsPerAnalysisThread = 1
numEigenThreadsPerModel = 1
nnMaxBatchSize = 1
nnCacheSizePowerOfTwo = 17
nnRandomize = false
searchRandSeed = 1
reportAnalysisWinratesAs = SIDETOMOVE
logToStderr = false
"""


@dataclass(frozen=True)
class Analysis:
    """One search. Leads (in points) and ownership (-1 to 1) are for the side to move."""

    lead: float
    leads: dict[Point, float]  # the searched moves, best first
    policy: dict[Point, float]  # the legal moves
    ownership: dict[Point, float]

    @property
    def best(self) -> Point:
        return next(iter(self.leads))

    def owns(self, stones: Iterable[Point]) -> float:
        values = [self.ownership[stone] for stone in stones]
        return sum(values) / len(values)


class KataGo:
    def __init__(self, process: "subprocess.Popen[str]", cache: Path) -> None:
        self._process = process
        self._cache = cache

    def analyse(self, position: Position, visits: int, only: Iterable[Point] = ()) -> Analysis:
        """Search a position; `only` restricts the first move."""
        return self._search(position, visits, only, passing=False)

    def analyse_pass(self, position: Position, visits: int) -> Analysis:
        """Search for the opponent, after the side to move has passed."""
        return self._search(position, visits, (), passing=True)

    def _search(
        self, position: Position, visits: int, only: Iterable[Point], *, passing: bool
    ) -> Analysis:
        moves = [[colour, vertex(point)] for colour, point in position.moves]
        query: dict[str, object] = {
            "id": "search",
            "boardXSize": position.size,
            "boardYSize": position.size,
            "rules": "japanese",
            "komi": KOMI,
            "moves": [*moves, [position.to_move, "pass"]] if passing else moves,
            "maxVisits": visits,
            "includePolicy": True,
            "includeOwnership": True,
        }
        if allowed := [vertex(point) for point in sorted(only)]:
            query["allowMoves"] = [{"player": position.to_move, "moves": allowed, "untilDepth": 1}]
        reply = self._ask(json.dumps(query))
        top_down = sorted(position.points(), key=lambda point: (-point[0], point[1]))
        searched = sorted(reply["moveInfos"], key=lambda info: info["order"])
        # The policy has one more entry, for the pass; an illegal move has -1.
        policy = zip(top_down, reply["policy"][:-1], strict=True)
        return Analysis(
            lead=reply["rootInfo"]["scoreLead"],
            leads={point_at(m["move"]): m["scoreLead"] for m in searched if m["move"] != "pass"},
            policy={point: prior for point, prior in policy if prior >= 0},
            ownership=dict(zip(top_down, reply["ownership"], strict=True)),
        )

    def _ask(self, query: str) -> Any:
        kept = self._cache / f"{hashlib.sha256(query.encode()).hexdigest()}.json"
        if not kept.exists():
            assert self._process.stdin and self._process.stdout
            print(query, file=self._process.stdin, flush=True)
            line = self._process.stdout.readline()
            if not line or "rootInfo" not in json.loads(line):
                raise RuntimeError(f"KataGo gave no analysis: {line or 'see katago.log'}")
            partial = kept.with_suffix(f".{self._process.pid}")
            partial.write_text(line)
            partial.replace(kept)
        return json.loads(kept.read_text())


@contextmanager
def start_katago(program: str, network: Path, work: Path) -> Iterator[KataGo]:
    cache = work / "analyses" / network.name
    cache.mkdir(parents=True, exist_ok=True)
    config = work / "analysis.cfg"
    config.write_text(CONFIG)
    command = [program, "analysis", "-model", str(network), "-config", str(config)]
    with (
        (work / "katago.log").open("a") as log,
        subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log, text=True
        ) as process,
    ):
        yield KataGo(process, cache)
