"""Replacing a file so that it is always whole: the old content or the new."""

import os
import shutil
from pathlib import Path

from .errors import InputError, os_reason
from .textfile import shown


def write_atomically(path: Path, content: bytes) -> None:
    """Keeps the file's permissions, and writes through a symbolic link."""
    try:
        if path.exists() and not path.is_file():  # such as /dev/stdout, which must stay
            path.write_bytes(content)
        else:
            _replace(path.resolve(), content)
    except OSError as error:
        raise InputError(f"{shown(path)}: cannot be written: {os_reason(error)}") from None


def _replace(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.urandom(4).hex()}.partial")
    try:
        with partial.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
