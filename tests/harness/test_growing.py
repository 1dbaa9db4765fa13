"""accept, review, note, show, add, lint and fetch."""

import functools
import hashlib
import http.server
import io
import tarfile
import threading
import zipfile

import pytest
from sgfmill import sgf

from support.toy import TOY
from support.workspace import GAME, ROOT, says, scripted


def test_accept_changes_stars_and_no_other_byte(work):
    text = (
        "# é\r\n1 say a\r\n#? [b]  why\r\n2 say c\r\n#? [c]* why\r\n"
        "3 say crash\r\n#? [x]\r\n4 say a\r\n#? [b]&"
    )
    path = work.write("a.tst", text.encode("utf-16"))
    work.run("a", "--engine", scripted("--fault", "exit", "--on", "say crash"))
    assert "2 stars would change" in work.regress("accept", "--dry-run").out
    assert path.read_bytes() == text.encode("utf-16")
    assert "a:3 is left alone: it gave an error" in work.regress("accept").out
    assert path.read_bytes() == text.replace("[b]  ", "[b]*  ").replace("[c]*", "[c]").encode(
        "utf-16"
    )


def test_accept_passes_over_a_test_edited_since(work):
    work.write("a.tst", says("one"))
    work.run("a", "--engine", scripted("--says", "one=1"))
    work.write("a.tst", says("two"))
    assert "changed since the run" in work.regress("accept").out
    assert work.read("a.tst") == says("two")


@pytest.fixture
def compared(work):
    work.write("a.sgf", GAME)
    work.write(
        "a.tst",
        "# Lean on it.\nloadsgf a.sgf 2\n1 reg_genmove white\n"
        "#? [F5|D5]\n2 reg_genmove white\n#? [!G5]\n",
    )
    work.compare_engines(scripted(), scripted("--step", 2), "a")
    return work


def test_show_draws_the_board_and_writes_sgf(compared):
    done = compared.regress("show", "a:1", "--sgf", "marked.sgf")
    assert "  5 . . . +(X)1 2 . . 5\n" in done.out
    assert "Lean on it." in done.out
    assert "regress run a.tst:1 --engine" in done.out
    node = sgf.Sgf_game.from_string(compared.read("marked.sgf")).get_last_node()
    assert node.get("CR") == {(4, 3), (4, 5)}
    assert node.get("LB") == [((4, 5), "old"), ((4, 6), "new")]


def test_review_accepts_skips_and_annotates(compared):
    done = compared.regress("review", feed="n\nToo far\ns\na\n")
    assert "1 row accepted, 1 note added." in done.out
    assert "[F5|D5]\n" in compared.read("a.tst")
    assert "[!G5]*\n" in compared.read("a.tst")
    assert "Too far" in compared.regress("note", "a:1").out


@pytest.mark.parametrize("format", ["text", "mail", "markdown", "junit", "json", "html"])
def test_a_note_comes_first_in_the_comment(compared, format):
    compared.regress("note", "a:1", "Bogus")
    options = ("--format", format, "-o", "-")
    assert "Bogus. Not sure: the old pass" in compared.regress("diff", *options).out
    run = compared.regress("report", "last", *options).out
    assert ('"notes": ["Bogus"]' if format == "json" else "Bogus. got G5") in run


def test_add_copies_the_game_and_sets_the_star(work):
    work.write("my game #1.sgf", GAME)
    add = functools.partial(work.regress, "add", "new", "my game #1.sgf", "--engine", scripted())
    assert "  5 . . . +(X)1" in add(2, "--expect", "f5, d5", "--comment", "? [why]").out
    add(3, "--avoid", "D3")
    assert work.read("new.tst") == (
        "# > ? [why]\nloadsgf games/my-game-1.sgf 2\n1 reg_genmove white\n#? [F5|D5]\n\n"
        "loadsgf games/my-game-1.sgf 3\n2 reg_genmove black\n#? [!D3]*\n"
    )
    assert work.run("new", "--engine", scripted()).code == 0
    for arguments, reason in (
        ([2, "--expect", "E5"], "occupied"),
        ([2, "--expect", "T1"], "not on the"),
        ([9, "--avoid", "A1"], "4 moves"),
    ):
        assert reason in add(*arguments).err


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("loadsgf b.sgf\n1 name\n#? [a]", "1: error: `loadsgf b.sgf`: b.sgf: no such file"),
        (
            "loadsgf a.sgf 6\n1 name\n#? [a]",
            "1: warning: `loadsgf a.sgf 6`: the game has only 4 moves",
        ),
        (
            "loadsgf a.sgf\nplay b E5\n1 name\n#? [a]",
            "2: error: `play b E5`: move 5 is played on E5",
        ),
        ("play b A2\nplay b B1\nplay w A1\n1 name\n#? [a]", "3: error: `play w A1`: A1 is suicide"),
        ("1 name\n#? [(a]", "2: error: a:1: [(a] is not a regular expression"),
        ("1 name\n#? [a", "2: warning: a:1: the pattern has no closing"),
        ("1 name\n#? [a]\n1 version\n#? [a]", "3: warning: a:1.2: the number 1 is used twice"),
        ("1 name\n#? [a]\n#? [b]", "3: warning: this `#?` has no command"),
        (
            "loadsgf a.sgf\n1 reg_genmove b\n#? [E5]",
            "3: error: a:1: the expected move E5 is occupied",
        ),
        (
            "loadsgf a.sgf\n1 attack E5\n#? [1 K3]",
            "3: error: a:1: the expected move K3 is not on the 9x9",
        ),
        ("1 name\n#? [.*]", "2: warning: a:1: [.*] accepts every answer"),
        ("1 restricted_genmove b A1 A2\n#? [!A3]", "2: warning: a:1: [!A3] accepts every answer"),
        (
            "1 reg_genmove b\n#? [A1|B3]",
            "2: warning: a:1: the runners read [A1|B3] differently: `A10`",
        ),
        (
            "1 color A1\n#? [a]\n2 color A1\n#? [b]",
            "3: warning: a:2: the same position and command as a:1",
        ),
    ],
    ids=range(14),
)
def test_lint(work, text, expected):
    work.write("a.sgf", GAME)
    work.write("a.tst", text)
    done = work.regress("lint", "a")
    finding, _ = done.out.splitlines()
    assert finding.startswith(f"a.tst:{expected}")
    assert done.code == ("error" in expected)


def test_lint_finds_tests_that_depend_on_order(work):
    work.write("a.tst", "boardsize 9\n1 remember x\n#? []\nboardsize 9\n2 recall\n#? [x]\n")
    (finding,) = work.regress("lint", "a", "--engine", scripted(), "--format", "json").json[
        "findings"
    ]
    assert (finding["test"], "depends on test order" in finding["message"]) == ("a:2", True)


def test_our_suites_lint_clean(work):
    assert work.regress("lint", ROOT / "suites", "--format", "json").json["findings"] == []


def test_lint_on_gnugos_suites(work, shared):
    findings = work.regress("lint", shared / "gnugo-3.8", "--format", "json").json["findings"]
    errors = {
        each["test"] or each["file"].rpartition("/")[2]
        for each in findings
        if each["level"] == "error"
    }
    assert errors == {"endgame1.tst", "STS-RV_1:67", "STS-RV_1:160"}
    assert sum("no closing" in each["message"] for each in findings) == 10


@pytest.fixture
def served(work):
    class Quiet(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    handler = functools.partial(Quiet, directory=work.folder)
    work.environment["no_proxy"] = "127.0.0.1"
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def tarball(files, links=()):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
        for name in links:
            member = tarfile.TarInfo(name)
            member.type, member.linkname = tarfile.SYMTYPE, "../elsewhere"
            archive.addfile(member)
    return content.getvalue()


def installed(work, name):
    folder = work.folder.parent / "data" / "collections" / name
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*.*"))


def test_fetch_gnugo_from_a_server(work, served, shared):
    with tarfile.open(work.folder / "gnugo.tar.gz", "w:gz", compresslevel=1) as archive:
        archive.add(
            shared / "gnugo-3.8",
            "gnugo-3.8/regression",
            filter=lambda m: None if m.name.endswith(".list") else m,
        )
    done = work.regress("fetch", "gnugo", "--from", f"{served}/gnugo.tar.gz")
    assert ("87 suites" in done.out, "GPL" in done.out) == (True, True)
    assert work.regress("list", "gnugo").out.endswith("5,267 tests in 83 suites.\n")
    work.write("toy.py", TOY.read_bytes())
    work.write("mind", '"pass"')
    done = work.run("nngs1:20", "gnugo/trevora:130", "--engine", "{python} toy.py mind")
    assert done.outcomes == ["fail", "fail"]
    work.regress("accept")
    listed = work.read("expectations/toy.txt").splitlines()[1:]
    assert listed == ["gnugo/nngs1:20 fail", "gnugo/trevora:130 fail"]


def test_fetch_takes_data_files_only(work, served):
    files = {
        "x/tests/a.tst": says("one"),
        "x/tests/games/a.sgf": GAME,
        "x/tests/run.sh": "",
        "x/COPYING.txt": "",
    }
    content = work.write("x.tgz", tarball(files, links=["x/tests/link.sgf"])).read_bytes()
    done = work.regress(
        "fetch", "x", "--from", f"{served}/x.tgz", "--sha256", hashlib.sha256(content).hexdigest()
    )
    assert "see COPYING.txt" in done.out
    assert installed(work, "x") == ["COPYING.txt", "a.tst", "games/a.sgf"]


def test_fetch_from_a_zip_file_whose_games_lie_above_the_suites(work):
    with zipfile.ZipFile(work.folder / "x.zip", "w") as archive:
        archive.writestr("x/tests/a.tst", "loadsgf ../sgf/a.sgf\n1 color E5\n#? [black]\n")
        archive.writestr("x/sgf/a.sgf", GAME)
    work.regress("fetch", "x", "--from", "x.zip")
    assert work.run("x", "--engine", scripted()).outcomes == ["pass"]


@pytest.mark.parametrize(
    ("content", "arguments", "reason"),
    [
        (tarball({"b.tst": says("x")}), ["--sha256", "0" * 64], "Nothing was installed"),
        (tarball({"b.tst": says("x"), "../c.tst": ""}), [], "leads outside"),
        (tarball({"b.tst": says(*map(str, range(3000)))})[:5000], [], "not a whole"),
        (tarball({"README": ""}), [], "no .tst file"),
        (None, [], "404"),
    ],
    ids=range(5),
)
def test_a_failed_fetch_keeps_the_old_collection(work, served, content, arguments, reason):
    work.write("old/a.tst", says("one"))
    work.regress("fetch", "x", "--from", "old")
    if content:
        work.write("x.tgz", content)
    done = work.regress("fetch", "x", "--from", f"{served}/x.tgz", *arguments)
    assert (done.code, reason in done.err, installed(work, "x")) == (2, True, ["a.tst"])


def test_completion_offers_suites_and_tests(work):
    work.write("mine.tst", says("one", "two"))
    assert "_REGRESS_COMPLETE" in work.regress("completion", "bash").out
    for typed, expected in (("mi", "plain,mine"), ("mine:", "plain,mine:2")):
        words = {
            "_REGRESS_COMPLETE": "bash_complete",
            "COMP_WORDS": f"regress run {typed}",
            "COMP_CWORD": "2",
        }
        assert expected in work.regress(env=work.environment | words).out.splitlines()
