"""Runs the engine that lies beside this file, whichever other copy is installed."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parent))
    from go_regress_engine.main import main

    main()
