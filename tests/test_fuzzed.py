"""What the fuzzer has found."""

import pytest

from go_regress import Project, select
from tools import fuzz_targets


def test_a_control_byte_within_the_expectation_mark(tmp_path):
    (tmp_path / "a.tst").write_bytes(b"1 name\n#\x1f? [A1]*\n")
    ((suite, _),) = select(Project.find(tmp_path), ["a"]).picks
    assert [test.pattern for test in suite.scenarios[0].tests] == ["A1"]


@pytest.mark.parametrize("name", fuzz_targets.TARGETS)
def test_every_beginning_of_a_seed_is_read_or_refused(tmp_path, name):
    """A target raises on anything else."""
    target, seed = fuzz_targets.TARGETS[name]
    project = fuzz_targets.prepared(tmp_path)
    for length in range(len(seed) + 1):
        target(project, seed[:length])
