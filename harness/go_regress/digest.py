"""Content hashes, for cache keys and fingerprints."""

import hashlib
from pathlib import Path


def digest(*parts: str | bytes) -> str:
    """Each part is counted, so moving a boundary between two changes the hash."""
    total = hashlib.sha256()
    for part in parts:
        content = part.encode("utf-8", "surrogatepass") if isinstance(part, str) else part
        total.update(b"%d:" % len(content) + content)
    return total.hexdigest()[:32]


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
