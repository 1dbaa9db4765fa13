import click

from ..project import Project
from ..store.history import History
from ..suite.select import select_one
from ..words import counted, one_line
from . import shared


@click.command("note")
@shared.one_test
@click.argument("text", nargs=-1)
@click.option("--clear", is_flag=True, help="Remove the test's notes first.")
def command(test: str, text: tuple[str, ...], clear: bool) -> None:
    """Keep a note on TEST. It comes first in the test's comment, in every report.

    With no TEXT, list the test's notes. For notes that you typed into an HTML report, its button
    "Keep notes" gives these commands.

    \b
      regress note nngs1:46 "Bogus. G15 doesn't address the real issue."
      regress note nngs1:46 --clear
    """
    project = Project.find()
    suite, chosen = select_one(project, test)
    file, note = project.name_of(suite.path), " ".join(text).strip()
    with History(project) as history:
        if clear:
            print(f"{counted(history.clear_notes(chosen.name, file), 'note')} removed.")
        own = [kept for kept in history.notes() if kept.is_about(chosen.name, file)]
        if note:
            if note not in (kept.text for kept in own):  # a page's notes may be brought in twice
                history.add_note(chosen.name, file, note)
            print(f"Noted on {one_line(chosen.name)}.")
        elif not clear:
            lines = [f"{kept.written[:10]}  {one_line(kept.text)}" for kept in own]
            print("\n".join(lines) or f"{one_line(chosen.name)} has no notes.")
