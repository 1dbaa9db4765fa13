"""Bounds on input, far above real use. docs/limits.md lists them for users."""

MIB = 1 << 20

TEXT_FILE_BYTES = 32 * MIB
SUITE_LINE_CHARACTERS = 20_000
SGF_BYTES = 8 * MIB
SGF_NESTING = 5_000
SGF_MOVES = 10_000
REPLY_BYTES = 4 * MIB
LIST_DEPTH = 16
TEST_NUMBER_DIGITS = 18
PATTERN_SECONDS = 1.0
PATTERN_REPEATS = 10_000
RUN_FILE_BYTES = 1024 * MIB
ARCHIVE_BYTES = 512 * MIB
ARCHIVE_MEMBERS = 100_000


def in_mib(size: int) -> str:
    return f"{size // MIB} MiB"
