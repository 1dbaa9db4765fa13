"""The project that a command works in: its root, its configuration and its state folder."""

from dataclasses import dataclass
from pathlib import Path

from .config import Config, read_config

STATE_FOLDER = ".regress"


@dataclass(frozen=True)
class Project:
    root: Path
    config: Config = Config()
    here: Path = Path()  # what the user's relative paths start from

    @staticmethod
    def find(start: Path | str | None = None) -> "Project":
        """The nearest configuration upwards, within the git repository; else `start` itself."""
        here = Path(start or Path.cwd()).resolve()
        for folder in (here, *here.parents):
            for name in ("regress.toml", "pyproject.toml"):
                if (folder / name).is_file() and (config := read_config(folder / name)):
                    return Project(folder, config, here)
            if (folder / ".git").exists():
                break
        return Project(here, Config(), here)

    @property
    def state(self) -> Path:
        return self.root / STATE_FOLDER

    def make_state_folder(self) -> Path:
        return make_ignored_folder(self.state)

    def name_of(self, path: Path) -> str:
        """A path as results record it, so that they mean the same in another clone."""
        return str(path.relative_to(self.root) if path.is_relative_to(self.root) else path)


def make_ignored_folder(folder: Path) -> Path:
    """A folder that git ignores, so that our files never count as the user's patch."""
    marker = folder / ".gitignore"
    if not marker.exists() or not marker.stat().st_size:
        folder.mkdir(parents=True, exist_ok=True)
        marker.write_text("*\n")
    return folder
