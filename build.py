#!/usr/bin/env python3
"""Build, serve, test and measure Close Call. `python3 build.py --help` lists the commands."""

import sys
from pathlib import Path

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - this is the message for those on an older Python
        sys.exit("Close Call needs Python 3.11 or newer.")
    sys.path.insert(0, str(Path(__file__).resolve().parent / "pysrc"))
    from buildkit.commands import main

    sys.exit(main(sys.argv[1:]))
