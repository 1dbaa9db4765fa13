"""How often --repeat reports breakage between a random engine and itself.

    python -m benchmarks.false_alarms --trials 100

Each trial has 200 tests that pass half the time, and one that falls from always to never.
"""

import argparse
import shlex
import sys
from pathlib import Path

from go_regress import Options, compare

from .peers import scratch_project

ENGINE = Path(__file__).parents[1] / "tests" / "support" / "scripted_engine.py"
TESTS = 200


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=100)
    trials = parser.parse_args().trials
    # The second engine draws other numbers from the same seed, and uses each coin's second chance.
    base = shlex.join([sys.executable, "-S", str(ENGINE)])
    alarms = found = 0
    with scratch_project() as project:
        coins = "".join(f"{number} coin 0.5 0.5\n#? [heads]\n" for number in range(1, TESTS + 1))
        (project.root / "coins.tst").write_text(
            f"loadsgf empty.sgf\n{coins}999 coin 1 0\n#? [heads]\n"
        )
        (project.root / "empty.sgf").write_text("(;SZ[9])")
        for trial in range(trials):
            options = Options(repeat=10, seed=1000 * trial, record=False)
            rows = compare(
                "coins",
                base_engine=base,
                patch_engine=f"{base} --step 2",
                options=options,
                project=project,
            ).news
            alarms += any(row.test != "coins:999" for row in rows)
            found += any(row.test == "coins:999" for row in rows)
    print(f"False alarms in {alarms} of {trials} trials. The real fall was found in {found}.")


if __name__ == "__main__":
    main()
