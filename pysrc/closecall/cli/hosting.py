"""`closecall serve` and `closecall site`"""

import argparse
import sys
from pathlib import Path

from closecall.cli.options import Commands, add_command
from closecall.errors import Refusal


def register(commands: Commands) -> None:
    parser = add_command(commands, "serve", "serve the whole app from this computer", _serve)
    parser.add_argument("--host", default="localhost", help="0.0.0.0 lets other devices in")
    parser.add_argument("--port", type=int, default=8000, help="8000 unless set")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser = add_command(commands, "site", "write the app to a folder, for any static host", _site)
    parser.add_argument("folder", type=Path, metavar="DIR")


def _serve(options: argparse.Namespace) -> None:
    from closecall import hosting  # A web server is slow to import, and a roll does not need one.

    attended = sys.stdout.isatty() and not options.no_browser
    try:
        hosting.serve(hosting.bundled_site(), options.host, options.port, open_browser=attended)
    except OSError as error:
        raise Refusal(str(error)) from error


def _site(options: argparse.Namespace) -> None:
    from closecall import hosting

    try:
        hosting.write_site(hosting.bundled_site(), options.folder)
    except OSError as error:
        raise Refusal(str(error)) from error
    print(f"The site is in {options.folder}")
