"""`closecall party`"""

import json

from closecall.cli import main


def test_the_command_prints_what_was_read_and_ignored(tmp_path, capsys):
    file = tmp_path / "party.csv"
    file.write_text("Name,Level,Climb,Class\nMira,4,7,Rogue\n")
    assert main(["party", str(file)]) == 0
    assert capsys.readouterr().out == "Mira: Level 4, Climb +7\nIgnored: Column D, “Class”: not understood.\n"
    assert main(["party", str(file), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["characters"][0]["skills"] == [
        {"name": "Climb", "modifier": 7}
    ]
    assert main(["party", str(tmp_path / "absent.csv")]) == 2
