"""A GTP engine for faults. It keeps stones, so `color` shows which board a test was judged on.

Its move is the point beside the last stone played. A fault strikes on every command that begins
with --on, or once, at the --at'th command that any of its processes reads.
"""

import argparse
import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path

COLUMNS = "ABCDEFGHJKLMNOPQRST"
COMMANDS = """protocol_version name version list_commands quit boardsize clear_board komi play
    genmove undo color reg_genmove say remember recall nap variable set_random_seed coin""".split()

parser = argparse.ArgumentParser()
parser.add_argument("--fault", default="")
parser.add_argument("--on", default="\0")
parser.add_argument("--at", type=int, default=0)
parser.add_argument("--quirk", default="")
parser.add_argument("--log", type=Path, help="gets the process id and each command")
parser.add_argument("--without", default="", help="commands that it lacks")
parser.add_argument("--step", type=int, default=1, help="columns from the last stone to its move")
parser.add_argument("--says", default="", help="OLD=NEW: what `say` answers instead")
parser.add_argument("--child", action="store_true", help="start a process that outlives it")
options = parser.parse_args()
known = [name for name in COMMANDS if name not in options.without.split(",")]
stones, memory, dice = [], [], random.Random()


def write(content):
    sys.stdout.buffer.write(content if isinstance(content, bytes) else content.encode())
    sys.stdout.buffer.flush()


def log(pid, text):
    if options.log:
        with options.log.open("a") as file:
            file.write(f"{pid} {text}\n")


def strike(number):
    print("last words", file=sys.stderr, flush=True)
    if options.fault == "crash":
        os.kill(os.getpid(), signal.SIGSEGV)
    if options.fault in ("half", "half-hang"):
        write(f"={number} Q1")
    if options.fault == "garbage":
        write(b"\x00\xff\xfe garbage\n")
    if options.fault == "wrong-id":
        write("=9999 black\n\n")
    if options.fault == "refuse":
        write(f"?{number} no\n\n")
        return
    while options.fault == "endless":
        write("x" * 65536)
    if options.fault in ("exit", "half"):
        sys.exit(7)
    time.sleep(600)


def move():
    last = stones[-1][1] if stones else "D4"
    return f"{COLUMNS[COLUMNS.index(last[0]) + options.step]}{last[1:]}"


def answer(name, words):
    if name in ("boardsize", "clear_board"):
        stones.clear()
    elif name == "play":
        if any(words[1].upper() == vertex for _, vertex in stones):
            raise ValueError("illegal move")
        stones.append((words[0].lower()[0], words[1].upper()))
    elif name == "genmove":
        stones.append((words[0][0], move()))
        return stones[-1][1]
    elif name == "undo":
        stones.pop()
    elif name == "color":
        found = [colour for colour, vertex in stones if vertex == words[0].upper()]
        return {"b": "black", "w": "white"}[found[0]] if found else "empty"
    elif name == "say":
        old, _, new = options.says.partition("=")
        return new if words == [old] else " ".join(words)
    elif name == "remember":
        memory.extend(words)
    elif name == "nap":
        time.sleep(float(words[0]))
    elif name == "variable":
        return os.environ.get(words[0], "unset")
    elif name == "set_random_seed":
        dice.seed(f"{words[0]} {options.step}")
    elif name == "coin":
        return "heads" if dice.random() < float(words[options.step > 1]) else "tails"
    return {
        "protocol_version": "2",
        "name": "Scripted",
        "version": "1",
        "list_commands": "\n".join(known),
        "reg_genmove": move(),
        "recall": " ".join(memory) or "nothing",
    }.get(name, "")


def reply(text):
    if options.quirk == "stderr":
        sys.stderr.write("noise\n" * 40000)
    before = {"debug": b"thinking...\n", "blank": b"\n\n", "bytes": b"\xff\xfe\n"}
    ending = b"\r\n" if options.quirk == "crlf" else b"\n"
    write(before.get(options.quirk, b"") + f"{text}\n\n".encode().replace(b"\n", ending))


if options.child:
    log(subprocess.Popen(["sleep", "600"]).pid, "child")
if options.quirk == "banner":
    write("Scripted 1\n==========\n\n")
for line in sys.stdin:
    words = line.split()
    number = words.pop(0) if words[0].isdigit() else ""
    log(os.getpid(), " ".join(words))
    is_due = options.at and len(options.log.read_text().splitlines()) == options.at
    if is_due or " ".join(words).startswith(options.on):
        strike(number)
        continue
    number = "" if options.quirk == "no-ids" else number
    try:
        if words[0] not in known:
            raise ValueError("unknown command")
        reply(f"={number} {answer(words[0], words[1:])}")
    except (ValueError, IndexError) as error:
        reply(f"?{number} {error}")
    if words[0] == "quit":
        break
