"""GNU Go as an oracle, over GTP."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .position import COLOUR_NAMES, Point, Position, to_sgf, vertex


class RefusedError(RuntimeError):
    """GNU Go answered a command with `?`."""


class GnuGo:
    def __init__(self, process: "subprocess.Popen[str]", work: Path) -> None:
        self._process = process
        self._sgf = work / f"position-{process.pid}.sgf"

    def ask(self, command: str) -> str:
        assert self._process.stdin and self._process.stdout
        print(command, file=self._process.stdin, flush=True)
        lines: list[str] = []
        for line in self._process.stdout:
            if line.strip():
                lines.append(line)
            elif lines:
                break
        else:
            raise RuntimeError(f"GNU Go ended on `{command}`")
        reply = "".join(lines)
        if reply.startswith("?"):
            raise RefusedError(f"GNU Go refused `{command}`: {reply[1:].strip()}")
        return reply[1:].strip()

    def code(self, command: str) -> int:
        """The result of a reading command: 0 fails, 1 succeeds, 2 and 3 are ko."""
        return int(self.ask(command).split()[0])

    def load(self, position: Position) -> None:
        """Set a position up, with nothing remembered from earlier ones."""
        self._sgf.write_bytes(to_sgf(position))
        self.ask(f"loadsgf {self._sgf.name}")
        self._sgf.unlink()
        self.ask("clear_cache")

    def is_legal(self, colour: str, move: Point) -> bool:
        return self.ask(f"is_legal {COLOUR_NAMES[colour]} {vertex(move)}") == "1"


@contextmanager
def start_gnugo(program: str, work: Path) -> Iterator[GnuGo]:
    with subprocess.Popen(
        [program, "--quiet", "--mode", "gtp"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=work,
        text=True,
    ) as process:
        yield GnuGo(process, work)
