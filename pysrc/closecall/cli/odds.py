"""`closecall odds`"""

import argparse

from closecall.api import chance, names_scenario
from closecall.cli import scenario_odds
from closecall.cli.options import (
    Commands,
    add_command,
    add_json,
    add_roll_options,
    keywords,
    report,
    whole_number,
)
from closecall.reading.checks import parse_check
from closecall.words import counted, percent

_READABLE_DENOMINATOR = 1_000_000


def register(commands: Commands) -> None:
    parser = add_command(commands, "odds", "give the exact chance of a check or a whole scenario", _run)
    parser.add_argument(
        "subject",
        nargs="+",
        metavar="SUBJECT",
        help='such as "Climb DC 15", "5 before 3, DC 25", a scenario file or an example like black-market',
    )
    add_roll_options(parser)
    parser.add_argument("--tries", type=whole_number, metavar="N", help="attempts at a check (1 unless set)")
    scenario_odds.add_options(parser)
    add_json(parser)


def _run(options: argparse.Namespace) -> None:
    subject = " ".join(options.subject)
    if names_scenario(subject):
        scenario_odds.run(subject, options)
    else:
        scenario_odds.refuse_options(subject, options)
        _single_check(subject, options)


def _single_check(notation: str, options: argparse.Namespace) -> None:
    tries = 1 if options.tries is None else options.tries
    success = chance(notation, tries=tries, **keywords(options))
    fraction = f" ({success})" if 1 < success.denominator <= _READABLE_DENOMINATOR else ""
    assumption = "" if options.tense is None else ", never backing out"
    line = f"{percent(success)}{fraction} to succeed in {counted(tries, 'try', 'tries')}{assumption}"
    report(options, {"success": float(success), "exact": True}, [f"{parse_check(notation)}: {line}"])
