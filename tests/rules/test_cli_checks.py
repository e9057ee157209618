"""The roll, check and odds commands."""

import json
import shlex

import pytest

from closecall.cli import main


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ('roll "2d6-1" --dice 4,3', {"total": 6}),
        ("roll -d4+10 --dice 4", {"total": 6}),
        ("roll 2d6 damage --dice '4, 3'", {"total": 7, "label": "damage"}),
        ('check "Theft ATC +6/DC 20" --mod 4 --dice 16', {"outcome": "success", "total": 20}),
        ('check "Theft ATC +6/DC 20" --mod +6 --dice 1', {"outcome": "success", "total": None}),
        ('check "Theft ATC +6/DC 20" --mod 4 --take 10', {"outcome": "failure"}),
        ('check "Climb ATC +7" --mod 4', {"outcome": "below-threshold"}),
        ('check "Climb DC 15" --mod -2 --dice 16', {"outcome": "failure", "total": 14}),
        ('check "Climb DC 15" --mod "" --dice 15', {"outcome": "success"}),
        ('check "Climb DC 15" --mod 1 --tense 6 --dice 4,6,15', {"outcome": "success"}),
        ('check "Dex -5" --score 12 --dice 7', {"outcome": "success"}),
        ("check Dex -5 --score 12 --dice 8", {"outcome": "failure"}),
        ('odds "Climb DC 15" --mod 4 --tries 3', {"success": 0.875, "exact": True}),
        ('odds "DC 11" --tense 6 --tense-die 4', {"success": pytest.approx(0.873018, abs=5e-7)}),
    ],
)
def test_json(line, expected, capsys):
    assert main([*shlex.split(line), "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert {key: printed[key] for key in expected} == expected


def test_faces_that_a_tense_moment_did_not_need_are_named(capsys):
    assert main(["check", "DC 15", "--tense", "6", "--dice", "15,6,3"]) == 0
    assert "Not needed: 6, 3" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "COMMAND"),
        ("juggle", "juggle"),
        ("roll", "DICE"),
        ("roll 2d", "number of sides"),
        ("roll d20 --dice 21", "no face 21"),
        ("roll 2d6 --dice 4", "Another d6"),
        ("roll 2d6 --dice 4,3,2", "1 face more"),
        ("roll d6 --loud", "--loud"),
        ("check 'DC 15' --mod four", "--mod: “four” is not a whole number"),
        ("check 'DC 15' --mod -1,2", "one --mod"),
        ("check 'DC 15' --take 15", "--take"),
        ("check 'DC 15' --tense-die 4", "needs --tense"),
        ("check 'DC 15' --tense 6 --dice 4", "Another d6"),
        ("check 'Dex -5'", "score"),
        ("odds 'DC 15' --tries 0", "from 1 to 99"),
    ],
)
def test_bad_input_is_one_line_and_status_2(line, cause, capsys):
    assert main(shlex.split(line)) == 2
    printed = capsys.readouterr()
    assert (printed.out, len(printed.err.splitlines())) == ("", 1)
    assert cause in printed.err
