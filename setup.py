"""Compiles the engine into the wheel. Everything else is in pyproject.toml."""

import runpy
import sys
from pathlib import Path

from setuptools import setup

compiler = runpy.run_path("engine/compile.py")

# An editable install stays interpreted: compiled modules would hide every later edit.
compiles = "bdist_wheel" in sys.argv and compiler["has_c_compiler"]()
setup(ext_modules=compiler["extensions"](Path("engine"), Path("build/mypyc")) if compiles else [])
