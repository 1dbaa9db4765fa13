"""Python to C: `python mypyc_run.py GROUP SOURCE...`, in a folder that holds the sources.

It writes the C under c/, and to extensions.json how to compile it. mypyc changes its process for
good, and takes a second to clean up after itself, so it gets a process of its own.
"""

import json
import os
import sys
from pathlib import Path

# No compiled module uses numpy. Reading its types would take seconds, and a build may lack it.
_SETTINGS = """\
[mypy]
[mypy-numpy.*]
follow_imports = skip
follow_imports_for_stubs = True
ignore_missing_imports = True
"""


def main() -> None:
    from mypyc.build import mypycify

    group, *sources = sys.argv[1:]
    Path("mypy.ini").write_text(_SETTINGS)
    extensions = mypycify(
        ["--config-file=mypy.ini", f"--cache-dir={os.devnull}", *sources],
        opt_level="2",
        debug_level="0",
        multi_file=True,
        group_name=group,
        target_dir="c",
    )
    fields = ("name", "sources", "include_dirs", "extra_compile_args")
    described = [{field: getattr(each, field) for field in fields} for each in extensions]
    Path("extensions.json").write_text(json.dumps(described))
    sys.stdout.flush()
    os._exit(0)


if __name__ == "__main__":
    main()
