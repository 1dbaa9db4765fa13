"""The failures that end a command, each with its exit code."""

from collections.abc import Iterable

EXIT_BROKEN = 1
EXIT_INTERRUPTED = 130


class RegressError(Exception):
    """A failure whose message is all that the user needs."""

    exit_code = 2


class InputError(RegressError):
    """Wrong usage, configuration or input."""


class EngineUnavailableError(RegressError):
    """An engine could not be found, built or started."""

    exit_code = 3


class BuildError(EngineUnavailableError):
    """The build command failed."""


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing if no choice is close."""
    from difflib import get_close_matches

    close = get_close_matches(word, list(choices), n=1)
    return f" Did you mean {close[0]}?" if close else ""


def os_reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
