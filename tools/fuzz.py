"""Fuzz one of our parsers with atheris: `python -m tools.fuzz suite -max_total_time=180`.

The targets are in fuzz_targets.py. Other arguments go to libFuzzer. What it finds belongs in
tests/test_fuzzed.py.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["go_regress", "go_regress_engine"]):
    from . import fuzz_targets


def main() -> None:
    name, *options = sys.argv[1:] or [""]
    if name not in fuzz_targets.TARGETS:
        sys.exit(f"name one of: {', '.join(fuzz_targets.TARGETS)}")
    target, seed = fuzz_targets.TARGETS[name]
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as corpus:
        Path(corpus, "seed").write_bytes(seed)
        project = fuzz_targets.prepared(Path(folder))
        atheris.Setup(
            [sys.argv[0], corpus, "-max_len=300", *options], lambda data: target(project, data)
        )
        atheris.Fuzz()


if __name__ == "__main__":
    main()
