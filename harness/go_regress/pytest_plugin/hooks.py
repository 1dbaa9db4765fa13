"""Loaded by every pytest run where go-regress is installed, so it imports nothing until asked."""

from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("regress", "Go regression suites (go-regress)")
    group.addoption("--regress", action="store_true", help="collect .tst files")
    group.addoption("--regress-engine", metavar="NAME|COMMAND", help="the engine to run them on")
    group.addoption(
        "--regress-order", choices=("file", "isolated"), help="file: each suite in one process"
    )
    parser.addini("regress", "collect .tst files", type="bool", default=False)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix != ".tst" or not _is_asked_for(parent.config):
        return None
    from .items import SuiteFile

    return SuiteFile.from_parent(parent, path=file_path)


def _is_asked_for(config: pytest.Config) -> bool:
    """By an option, or by naming paths in a project that has a regress.toml."""
    if (
        config.getini("regress")
        or config.getoption("regress")
        or config.getoption("regress_engine")
    ):
        return True
    here = config.invocation_params.dir
    is_named = config.args_source == pytest.Config.ArgsSource.ARGS
    return is_named and any((up / "regress.toml").is_file() for up in (here, config.rootpath))
