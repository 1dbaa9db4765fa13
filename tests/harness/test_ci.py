import json
import sys
from xml.etree import ElementTree

import pytest
import yaml

from support.workspace import GAME, REGRESS, ROOT, Workspace, says, scripted


@pytest.fixture
def job(work, tmp_path):
    """A shallow clone of a pull request's head. Its base branch has since broken another test."""
    work.make_repository()
    work.git("checkout", "-b", "feature")
    work.write("engine/options", "--says two=::error::injected")
    work.commit("Break two")
    work.write("README", "more")
    work.commit("Explain")
    work.git("checkout", "main")
    work.write("engine/options", "--says one=1")
    tip = work.commit("Break one")
    work.git("config", "uploadpack.allowAnySHA1InWant", "true")
    work.git(
        "clone", "--depth=1", "--branch=feature", work.folder.as_uri(), tmp_path / "job" / "clone"
    )
    clone = Workspace(tmp_path / "job" / "clone")
    files = {name: tmp_path / "job" / name for name in ("EVENT_PATH", "STEP_SUMMARY", "OUTPUT")}
    files["EVENT_PATH"].write_text(json.dumps({"pull_request": {"base": {"sha": tip}}}))
    clone.environment |= {f"GITHUB_{name}": str(path) for name, path in files.items()} | {
        "GITHUB_ACTIONS": "true"
    }
    return clone


def test_a_pull_request_is_compared_with_its_merge_base(job):
    done = job.regress("ci", "--html", "out.html", "--junit", "out.xml")
    assert done.code == 1
    stop, *_, resume, annotation = done.out.splitlines()
    assert resume == f"::{stop.removeprefix('::stop-commands::')}::"
    assert annotation.startswith(
        "::error title=a%3A2 FAIL,file=a.tst,line=5::"
        "Broken. The answer to `say` is now ::error::injected"
    )
    assert "## Regressions breakage: 0 PASSes and 1 FAIL" in job.read("../STEP_SUMMARY")
    assert job.read("../OUTPUT").startswith(
        "passes=0\nfails=1\nerrors=0\nverdict=0 PASSes and 1 FAIL"
    )
    assert "Break two" in job.read("out.html")
    assert ElementTree.fromstring(job.read("out.xml")).get("failures") == "1"


def test_a_branch_can_be_named_outside_github(job):
    del job.environment["GITHUB_ACTIONS"], job.environment["GITHUB_EVENT_PATH"]
    done = job.regress("ci", "--base", "main", "--fail-on", "never", "--json", "out.json")
    assert (done.code, "stop-commands" in done.out) == (0, False)
    assert [row["test"] for row in json.loads(job.read("out.json"))["rows"]] == ["a:2"]


def test_the_actions_own_step(job, tmp_path):
    (step,) = (
        s
        for s in yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"]
        if s.get("id") == "compare"
    )
    job.write(
        "../temp/go-regress/bin/regress", f'#!/bin/sh\nexec {" ".join(REGRESS)} "$@"\n'
    ).chmod(0o755)
    inputs = dict.fromkeys(step["env"], "") | {
        "FAIL_ON": "any",
        "GAMES": "2",
        "TESTS": "a:1\na:3",
        "ARGUMENTS": "-j 1",
    }
    environment = job.environment | inputs | {"RUNNER_TEMP": str(tmp_path / "job" / "temp")}
    done = job.call("bash", "-eo", "pipefail", "-c", step["run"], env=environment)
    assert (done.code, "No breakage in 2 tests" in job.read("../temp/breakage.html")) == (0, True)
    assert "in 2 games" in job.read("../temp/breakage-match.html")


def test_the_workflows_pass_actionlint(work, actionlint):
    work.regress("init", "--command", "./engine")
    work.write("action.yml", (ROOT / "action.yml").read_bytes())
    work.write(
        ".github/workflows/ours.yml", (ROOT / ".github" / "workflows" / "ci.yml").read_bytes()
    )
    work.git("init")
    done = work.call(actionlint)
    assert (done.code, done.out) == (0, "")


class TestPytestPlugin:
    @pytest.fixture
    def pytest_in(self, work):
        work.write("a.sgf", GAME)
        text = says("one", "two", "three", "four", starred=["two", "three"])
        work.write(
            "suites/a.tst",
            text
            + (
                "loadsgf ../a.sgf 2\n5 reg_genmove w\n#? [D5]\n"
                "6 attack E5\n#? [0]\n7 say crash\n#? [a]*\n"
            ),
        )
        work.write("pytest.ini", "")
        return lambda *arguments: work.call(sys.executable, "-m", "pytest", "-q", "-rA", *arguments)

    @pytest.mark.parametrize("workers", [[], ["-n", "2"]])
    def test_outcomes(self, pytest_in, workers):
        engine = scripted("--says", "two=2", "--fault", "exit", "--on", "say crash")
        done = pytest_in("suites", f"--regress-engine={engine}", *workers)
        assert "3 failed, 2 passed, 1 skipped, 1 xfailed" in done.out
        assert all(f"FAILED suites/a.tst::a:{number}" in done.out for number in (3, 5, 7))
        assert "5 . . . +(X)1" in done.out

    def test_selection_by_keyword(self, pytest_in):
        assert (
            "1 skipped, 6 deselected"
            in pytest_in("-k", "attack", f"--regress-engine={scripted()}").out
        )

    def test_it_collects_and_imports_nothing_unless_asked(self, pytest_in, work):
        work.write(
            "test_own.py", "import sys\ndef test(): assert 'go_regress.suite' not in sys.modules\n"
        )
        assert "1 passed in" in pytest_in(".").out
        work.write("regress.toml", "")
        assert "7 tests collected" in pytest_in("suites", "--collect-only").out
