"""Options and output that several sub-commands share."""

import argparse
import json
from collections.abc import Callable, Iterable, Mapping
from typing import Protocol

from closecall.api import RollKeywords
from closecall.dice.notation import parse_number
from closecall.errors import Refusal


class Commands(Protocol):
    """What `add_subparsers` returns."""

    def add_parser(self, name: str, *, help: str, description: str) -> argparse.ArgumentParser: ...


def add_command(
    commands: Commands, name: str, summary: str, run: Callable[[argparse.Namespace], None]
) -> argparse.ArgumentParser:
    parser = commands.add_parser(name, help=summary, description=summary)
    parser.set_defaults(run=run)
    return parser


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def add_faces(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--dice", type=numbers, metavar="4,3", help="faces of real dice, in the order rolled")


def add_roll_options(parser: argparse.ArgumentParser) -> None:
    """The options that say how a single check is tried; `keywords` reads them back."""
    add = parser.add_argument
    add(
        "--mod",
        type=numbers,
        metavar="N",
        help="the modifier (0 unless set), or one for each of a scenario's party",
    )
    add("--score", type=whole_number, metavar="N", help="the ability score, which a roll-under check needs")
    add("--bonus", type=whole_number, metavar="N", help="a one-off bonus; it meets no threshold")
    add("--take", type=whole_number, choices=(10, 20), help="Take 10 or Take 20")
    add("--tense", type=whole_number, metavar="LEVEL", help="a tense moment for a character of this level")
    add("--tense-die", type=whole_number, metavar="SIDES", help="the tense moment's die (6 unless set)")
    add("--acts", action="store_true", default=None, help="allow the roll below a passive threshold")
    edges = parser.add_mutually_exclusive_group()
    for edge, which in (("advantage", "better"), ("disadvantage", "worse")):
        edges.add_argument(
            f"--{edge}", dest="edge", action="store_const", const=edge, help=f"keep the {which} of two d20s"
        )


def keywords(options: argparse.Namespace) -> RollKeywords:
    if options.mod and len(options.mod) > 1:
        raise Refusal("A single check takes one --mod.")
    if options.tense_die is not None and options.tense is None:
        raise Refusal("--tense-die needs --tense and a level.")
    return RollKeywords(
        modifier=options.mod[0] if options.mod else None,
        score=options.score,
        bonus=options.bonus or 0,
        edge=options.edge or "none",
        take=options.take or 0,
        tense=options.tense,
        tense_die=6 if options.tense_die is None else options.tense_die,
        acts=bool(options.acts),
    )


def whole_number(text: str) -> int:
    try:
        return parse_number(text)
    except Refusal as refusal:
        # Only this error keeps its message on the way through argparse, which adds the option's name.
        raise argparse.ArgumentTypeError(refusal.message) from refusal


def numbers(text: str) -> list[int]:
    """Whole numbers between commas."""
    return [whole_number(piece) for piece in text.split(",") if piece.strip()]


def report(options: argparse.Namespace, data: Mapping[str, object], lines: Iterable[str]) -> None:
    """Prints `data` with --json, and otherwise `lines` for people."""
    print(json.dumps(data) if options.json else "\n".join(lines))
