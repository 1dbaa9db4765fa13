"""Running git, and reading a repository. Nothing here changes a tree, an index or a ref."""

import os
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError
from ..model.results import Commit, Revision

# Inside a hook these point at the user's repository, wherever a command runs.
_REPOSITORY_VARIABLES = (
    "GIT_DIR",
    "GIT_COMMON_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_PREFIX",
)

Finished = subprocess.CompletedProcess[bytes]


def isolated_environment(ceiling: Path | None = None) -> dict[str, str]:
    """Return our environment, less what ties git to one repository.

    With a ceiling, git run in a folder below it finds no repository above.
    """
    environment = {k: v for k, v in os.environ.items() if k not in _REPOSITORY_VARIABLES}
    environment["GIT_OPTIONAL_LOCKS"] = "0"
    if ceiling:
        environment["GIT_CEILING_DIRECTORIES"] = str(ceiling)
    return environment


def complaint(done: Finished) -> str:
    """Return what a command wrote to stderr, on one line."""
    return " ".join(done.stderr.decode(errors="replace").split())


def zero_ended(names: Sequence[str]) -> bytes:
    """Return the input of a command that reads with -z."""
    return b"".join(os.fsencode(name) + b"\0" for name in names)


@dataclass(frozen=True)
class Repository:
    top: Path
    git_folder: Path | None = None  # if it is not the one that git would find from `top`

    @staticmethod
    def around(folder: Path) -> "Repository | None":
        top = next((up for up in (folder, *folder.parents) if (up / ".git").exists()), None)
        return Repository(top) if top else None

    def writing_to(self, folder: Path) -> "Repository":
        """Return the same objects and settings, with `folder` as the working tree."""
        found = self.git_folder or self.path_of(".")
        return Repository(folder, found)

    def run(
        self, *arguments: str, feed: bytes = b"", variables: Mapping[str, str] | None = None
    ) -> Finished:
        """Run git, whether or not it succeeds. Raises InputError if git is missing."""
        environment = isolated_environment() | dict(variables or {})
        if self.git_folder:
            environment |= {"GIT_DIR": str(self.git_folder), "GIT_WORK_TREE": str(self.top)}
        try:
            return subprocess.run(
                ["git", *arguments], cwd=self.top, env=environment, input=feed, capture_output=True
            )
        except FileNotFoundError as error:
            if error.filename != "git":
                raise
            raise InputError("this needs git, which is not installed") from None

    def output(
        self, *arguments: str, feed: bytes = b"", variables: Mapping[str, str] | None = None
    ) -> bytes:
        """Return what git printed. Raises InputError, with git's reason, if it failed."""
        done = self.run(*arguments, feed=feed, variables=variables)
        if done.returncode:
            name = next(word for word in arguments if word != "-c" and "=" not in word)
            raise InputError(f"git {name} failed: {complaint(done)}")
        return done.stdout

    def text(self, *arguments: str) -> str:
        return self.output(*arguments).decode(errors="replace").strip()

    def names(self, *arguments: str, feed: bytes = b"") -> list[str]:
        """Return the entries of a command that lists with -z."""
        entries = os.fsdecode(self.output(*arguments, feed=feed)).split("\0")
        return [entry for entry in entries if entry]

    def path_of(self, name: str) -> Path:
        """Return where git keeps one of its own files, such as `objects`."""
        found = os.fsdecode(self.output("rev-parse", "--git-path", name)).removesuffix("\n")
        return (self.top / found).resolve()

    def settings(self, pattern: str, *options: str) -> dict[str, str]:
        """Return the settings whose names match a regular expression."""
        listed = os.fsdecode(self.run("config", "-z", *options, "--get-regexp", pattern).stdout)
        entries = (entry.partition("\n") for entry in listed.split("\0") if entry)
        return {name: value if newline else "true" for name, newline, value in entries}

    def find_commit(self, revision: str) -> str | None:
        arguments = ("rev-parse", "--verify", "-q", "--end-of-options", f"{revision}^{{commit}}")
        return self.run(*arguments).stdout.decode().strip() or None

    def commit(self, revision: str) -> str:
        """Return a revision's hash. Raises InputError if there is no such commit."""
        if found := self.find_commit(revision):
            return found
        self.output("rev-parse", "--git-dir")  # says so if git refuses the whole repository
        hint = "The clone is shallow: run `git fetch --unshallow`." if self.is_shallow else ""
        raise InputError(f"git has no revision {revision}. {hint or 'See `git log --oneline`.'}")

    def parents(self, commit: str) -> list[str]:
        """Return a commit's parents, even those that a shallow clone hides."""
        heading = self.text("cat-file", "commit", commit).partition("\n\n")[0]
        return [line[7:] for line in heading.split("\n") if line.startswith("parent ")]

    @property
    def is_shallow(self) -> bool:
        return self.text("rev-parse", "--is-shallow-repository") == "true"

    def merge_base(self, first: str, second: str) -> str | None:
        return self.run("merge-base", first, second).stdout.decode().strip() or None

    def revision(self, label: str, commit: str) -> Revision:
        log = self.text("log", "-1", "--no-show-signature", "--format=%cs %s", commit, "--")
        date, _, subject = log.partition(" ")
        depth = int(self.text("rev-list", "--count", commit, "--"))
        return Revision(label, commit, subject, date=date, depth=depth)

    def commits_between(self, base: str, patch: str) -> list[Commit]:
        """Return the commits that `patch` adds, oldest first."""
        if base == patch:
            return []
        options = ("--reverse", "--no-merges", "--no-show-signature", "-n", "200", "-z")
        log = self.text("log", *options, "--format=%an%n%s%n%b", f"{base}..{patch}")
        entries = ([*entry.split("\n", 2), ""] for entry in log.split("\0") if entry)
        return [Commit(subject, body.strip(), author) for author, subject, body, *_ in entries]

    def files_between(self, base: str, patch: str) -> list[str]:
        """Return the files in which two commits differ."""
        return self.names("diff-tree", "-r", "--name-only", "--no-renames", "-z", base, patch)

    def blobs(self, names: Sequence[str]) -> Iterator[bytes]:
        """Yield objects as they are stored, with no filter applied."""
        stream = self.output("cat-file", "--batch", feed="\n".join([*names, ""]).encode())
        at = 0
        for name in names:
            body = stream.index(b"\n", at) + 1
            size = stream[at:body].split()[-1]
            if not size.isdigit():
                raise InputError(f"git has lost the object {name}")
            yield stream[body : body + int(size)]
            at = body + int(size) + 1
