"""Reads the headings of tunables.py, and writes fitted values back into it."""

import re
from pathlib import Path

from go_regress_engine.tunables import Tunables

SOURCE = Path(__file__).parents[2] / "engine" / "go_regress_engine" / "tunables.py"


def values_under(*headings: str) -> dict[str, float]:
    """The numbers in the paragraphs that begin `# HEADING (fitted)`."""
    found: dict[str, float] = {}
    for paragraph in SOURCE.read_text().split("\n\n"):
        if paragraph.strip().startswith(tuple(f"# {heading} (fitted)" for heading in headings)):
            pairs = re.findall(r"self\.(\w+) = (-?[0-9.]+)", paragraph)
            found |= {name: float(value) for name, value in pairs}
    return found


def with_values(values: dict[str, float]) -> Tunables:
    tunables = Tunables()
    for name, value in values.items():
        setattr(tunables, name, float(value))
    return tunables


def write_values(values: dict[str, float]) -> None:
    text = SOURCE.read_text()
    for name, value in values.items():
        text = re.sub(rf"(self\.{name} = )-?[0-9.]+", rf"\g<1>{round(float(value), 3)}", text)
    SOURCE.write_text(text)
