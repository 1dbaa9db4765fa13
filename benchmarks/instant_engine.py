"""A stand-in engine: it answers at once, and `nap SECONDS` sleeps."""

import sys
import time

for line in sys.stdin:
    number, name, *words = line.split() if line[0].isdigit() else ["", *line.split()]
    if name == "nap":
        time.sleep(float(words[0]))
    print(f"={number} {'' if name == 'list_commands' else '0'}\n", flush=True)
    if name == "quit":
        break
