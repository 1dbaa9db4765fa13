"""Where suites are kept, besides the user's own folders."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def shipped_folder() -> Path:
    """Inside the installed package, or at the top of a checkout."""
    installed = _PACKAGE / "shipped"
    return installed if installed.is_dir() else _PACKAGE.parent.parent / "suites"


def collections_folder() -> Path:
    from platformdirs import user_data_path

    data = os.environ.get("REGRESS_DATA") or user_data_path("go-regress")
    return Path(data).resolve() / "collections"


def collections() -> dict[str, Path]:
    folders = sorted(collections_folder().glob("[!.]*"))
    return {folder.name: folder for folder in folders if folder.is_dir()}


def is_users_own(suite: Path) -> bool:
    """Installed and fetched suites are never edited."""
    resolved = suite.resolve()
    return not (resolved.is_relative_to(_PACKAGE) or resolved.is_relative_to(collections_folder()))
