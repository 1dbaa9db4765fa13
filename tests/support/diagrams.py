"""The built-in engine, on positions drawn as diagrams."""

from go_regress_engine.gtp.protocol import reply_to
from go_regress_engine.gtp.session import Session
from go_regress_engine.tunables import Tunables, assign

COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"


class Engine:
    """X is black and O white. The diagram's top left point is `corner`, or the board's."""

    def __init__(self, diagram="", size=9, corner=None, settings=()):
        tunables = Tunables()
        for setting in settings:
            assign(tunables, setting)
        self.session, self.size = Session(tunables), size
        self.ask(f"boardsize {size}")
        left, top = (COLUMNS.index(corner[0]), int(corner[1:])) if corner else (0, size)
        for down, row in enumerate(diagram.split()):
            for right, mark in enumerate(row):
                if mark in "XO":
                    self.ask(
                        f"play {'b' if mark == 'X' else 'w'} {COLUMNS[left + right]}{top - down}"
                    )

    def reply(self, line):
        return reply_to(self.session, line)

    def ask(self, line):
        reply = self.reply(line)
        assert reply.startswith("="), f"{line}: {reply}"
        return reply[1:].strip()

    def map(self, command):
        """A map's values, by vertex."""
        rows = enumerate(self.ask(command).splitlines())
        return {
            f"{COLUMNS[column]}{self.size - row}": float(value)
            for row, line in rows
            for column, value in enumerate(line.split())
        }

    def group(self, vertex):
        return dict(
            line.split(maxsplit=1) for line in self.ask(f"dragon_data {vertex}").splitlines()[1:]
        )
