"""The oracles and the work folder. Each oracle is found and started when first needed."""

import os
import shutil
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

from .gnugo import GnuGo, start_gnugo
from .katago import KataGo, start_katago


class Workshop(ExitStack):
    def __init__(self, work: Path) -> None:
        super().__init__()
        self.work = work.resolve()
        self.work.mkdir(parents=True, exist_ok=True)

    @cached_property
    def katago(self) -> KataGo:
        program = shutil.which(os.environ.get("KATAGO", "katago"))
        network = Path(os.environ.get("KATAGO_MODEL", ""))
        if not program:
            raise SystemExit("KataGo was not found: put katago on PATH, or set KATAGO.")
        if not network.is_file():
            raise SystemExit("Set KATAGO_MODEL to KataGo's network file, g170-b6c96.bin.gz.")
        return self.enter_context(start_katago(program, network, self.work))

    @cached_property
    def gnugo(self) -> GnuGo:
        program = shutil.which("gnugo") or shutil.which("gnugo", path="/usr/games")
        if not program:
            raise SystemExit("GNU Go was not found: install the gnugo package.")
        return self.enter_context(start_gnugo(program, self.work))
