import json
import signal
import sys

import pytest

from go_regress import EngineUnavailableError, Options, Project, run_suites
from support.workspace import GAME, SCRIPTED, says, scripted, wait_until

# Each answer is right on its own board only.
SUITE = """\
loadsgf a.sgf 2
1 color C3
#? [empty]
play white A1
2 color A1
#? [white]
loadsgf a.sgf 3
3 color C3
#? [white]
"""


@pytest.fixture(autouse=True)
def suite(work):
    work.write("a.sgf", GAME)
    work.write("a.tst", SUITE)


@pytest.mark.parametrize(
    ("fault", "kind", "detail"),
    [
        ("crash", "crash", "SIGSEGV"),
        ("exit", "crash", "status 7"),
        ("half", "crash", "Q1"),
        ("hang", "timeout", "no whole reply"),
        ("half-hang", "timeout", "Q1"),
        ("wrong-id", "protocol", "id 9999"),
        ("endless", "protocol", "MiB"),
        ("refuse", "refused", "no"),
    ],
)
def test_a_fault_costs_its_own_test_only(work, fault, kind, detail):
    engine = scripted("--fault", fault, "--on", "color A1", "--log", work.log, "--child")
    done = work.run("a", "--engine", engine, "--timeout", 2 if kind == "timeout" else 30)
    assert (done.code, done.outcomes) == (1, ["pass", "error", "pass"])
    assert done.results["a:2"]["error"] == kind
    assert detail in done.results["a:2"]["detail"]
    assert kind != "crash" or "last words" in done.results["a:2"]["detail"]
    work.assert_no_orphans()


@pytest.mark.parametrize("quirk", ["stderr", "banner", "debug", "crlf", "blank", "no-ids", "bytes"])
def test_quirks_are_survived(work, quirk):
    assert work.run("a", "--engine", scripted("--quirk", quirk)).outcomes == ["pass"] * 3


def test_an_engine_that_hangs_on_quit_is_killed(work):
    done = work.run("a", "--engine", scripted("--fault", "hang", "--on", "quit", "--log", work.log))
    assert (done.code, done.outcomes) == (0, ["pass"] * 3)
    work.assert_no_orphans()


@pytest.mark.parametrize(
    "engine",
    [
        "no-such-program",
        "./absent",
        "false",
        "sleep 600",
        scripted("--fault", "exit", "--on", "name"),
    ],
    ids=range(5),
)
def test_an_engine_that_never_starts_exits_3(work, engine):
    done = work.regress("run", "a", "--engine", engine, "--timeout", 1)
    assert (done.code, done.out) == (3, "")


def test_a_missing_game_is_not_judged_on_the_board_before(work):
    work.write(
        "a.tst", "loadsgf a.sgf\n1 color E5\n#? [black]\nloadsgf b.sgf\n2 color E5\n#? [black]*\n"
    )
    done = work.run("a", "--engine", scripted())
    assert (done.code, done.outcomes) == (1, ["pass", "error"])
    assert "b.sgf: no such file" in done.results["a:2"]["detail"]


def test_a_refused_move_spoils_the_tests_until_the_next_position(work):
    done = work.run("a", "--engine", scripted("--fault", "refuse", "--on", "play white A1"))
    assert done.outcomes == ["pass", "error", "pass"]
    assert done.results["a:2"]["error"] == "setup"


def test_a_refusal_never_passes_a_negated_pattern(work):
    work.write("a.tst", "1 color\n#? [!A1]\nplay b A1\n2 color\n#? [!A1]\n")
    assert work.run("a:2", "--engine", scripted()).outcomes == ["error"]


@pytest.mark.parametrize("fault", ["exit", "half", "garbage", "hang"])
def test_a_fault_at_every_step(work, fault, tmp_path):
    work.write("gtp.py", SCRIPTED.read_bytes())
    work.run("a", "--engine", scripted("--log", work.log))
    commands = work.logged()
    greeting = commands.index("list_commands") + 1
    for step in range(1, len(commands) + 1):
        if fault in ("garbage", "hang") and step < greeting:
            continue  # they wait out the time allowed for starting, and step `greeting` covers that
        work.log.unlink()
        command = f"{sys.executable} -S -E gtp.py --fault {fault} --at {step} --log {work.log}"
        work.write(
            "regress.toml", f"[engines.x]\ncommand = {json.dumps(command)}\nsources = ['gtp.py']"
        )
        project = Project.find(work.folder)
        seconds = 0.7 if fault in ("garbage", "hang") else 30
        if step <= greeting:
            with pytest.raises(EngineUnavailableError):
                run_suites("a", engine="x", project=project, options=Options(timeout=seconds))
        else:
            outcomes = [
                r.outcome
                for r in run_suites(
                    "a", engine="x", project=project, options=Options(timeout=seconds)
                ).results
            ]
            assert sorted(outcomes) == [
                "pass" if commands[step - 1] == "quit" else "error",
                "pass",
                "pass",
            ], step
            again = run_suites("a", engine="x", project=project)
            assert [result.outcome for result in again.results] == ["pass"] * 3, step
        work.assert_no_orphans()


def start_slow_run(work):
    work.write("a.tst", says("one") + "boardsize 9\n2 nap 600\n#? []\n")
    process = work.start(
        "run", "a", "--engine", scripted("--log", work.log, "--child"), "--format", "json"
    )
    wait_until(lambda: "nap 600" in work.logged())
    return process


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_keeps_results_and_leaves_no_process(work, stop):
    process = start_slow_run(work)
    process.send_signal(stop)
    output, _ = process.communicate(timeout=30)
    assert process.returncode == 130
    assert [result["test"] for result in json.loads(output)["results"]] == ["a:1"]
    assert work.regress("report", "--format", "json").outcomes == ["pass"]
    work.assert_no_orphans()


def test_kill_9_leaves_no_process_and_no_damage(work):
    work.run("a", "--engine", scripted())
    process = start_slow_run(work)
    process.kill()
    process.communicate()
    work.assert_no_orphans()
    assert work.regress("report", "1", "--format", "json").outcomes == ["pass"] * 3
    assert work.run("a:1", "--engine", scripted()).code == 0


def test_an_interrupted_run_resumes(work):
    work.write(
        "a.tst", "loadsgf a.sgf\n1 say one\n#? [one]\nloadsgf a.sgf 2\n2 say two\n#? [two]\n"
    )
    work.run("a", "-j1", "--order", "isolated", "--engine", scripted("--log", work.log))
    second = max(work.logged().index(f"say {word}") for word in ("one", "two"))
    work.log.unlink()
    (work.folder / ".regress" / "history.sqlite").unlink()  # its times would change the order
    engine = scripted("--log", work.log, "--fault", "hang", "--at", second + 1)
    arguments = ("a", "-j1", "--order", "isolated", "--engine", engine)
    process = work.start("run", *arguments)
    wait_until(lambda: len(work.logged()) == second + 1)
    process.terminate()
    process.communicate()
    done = work.run(*arguments, "--resume")
    assert done.outcomes == ["pass", "pass"]
    assert work.logged().count("say one") == 1
