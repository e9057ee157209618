"""`closecall roll`"""

import argparse

from msgspec.structs import asdict

from closecall.api import roll
from closecall.cli.options import Commands, add_command, add_faces, add_json, report


def register(commands: Commands) -> None:
    parser = add_command(commands, "roll", "roll dice and show the working", _run)
    parser.add_argument("notation", nargs="+", metavar="DICE", help="such as 2d6-1 or 2d20kh1+4")
    add_faces(parser)
    add_json(parser)


def _run(options: argparse.Namespace) -> None:
    rolled = roll(" ".join(options.notation), faces=options.dice)
    report(options, asdict(rolled), [f"{rolled.working} {rolled.label}".rstrip()])
