"""The examples in docs/reference.md."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from closecall.cli import main

REFERENCE = Path(__file__).parents[2] / "docs" / "reference.md"
COMMANDS = re.findall(
    r"^\$ closecall (.*)\n((?:[^$`].*\n)*)", REFERENCE.read_text(encoding="utf-8"), re.MULTILINE
)


def test_the_python_examples():
    results = doctest.testfile(str(REFERENCE), module_relative=False, encoding="utf-8")
    assert (results.failed, results.attempted > 0) == (0, True)


@pytest.mark.parametrize(("line", "output"), COMMANDS, ids=[line for line, _ in COMMANDS])
def test_the_command_examples(line, output, capsys):
    assert main(shlex.split(line)) == 0
    assert capsys.readouterr().out == output
