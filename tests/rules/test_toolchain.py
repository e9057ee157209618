"""What the two commands say and do on a machine that is not ready for them."""

import subprocess
import sys

import pytest

from buildkit import toolchain
from buildkit.project import ROOT
from buildkit.steps import BuildError


@pytest.mark.parametrize("version", ["v18.20.4", "v20.18.3", "v21.7.3", "v22.9.0", "v22.11.0"])
def test_a_node_that_vite_refuses_gets_a_clear_message(version):
    with pytest.raises(BuildError, match=f"20.19\\+ or 22.12\\+.*this is {version}"):
        toolchain.require_supported_node(version)


def test_the_readme_names_the_versions_that_are_taken():
    assert "Node 20.19+ or 22.12+" in (ROOT / "README.md").read_text(encoding="utf-8")
    for version in ("v20.19.0", "v22.12.0", "v23.0.0", "v24.1.0"):
        toolchain.require_supported_node(version)


@pytest.fixture
def half_made(tmp_path, monkeypatch):
    """What `python -m venv` leaves behind on Debian without python3-venv."""
    python = tmp_path / toolchain.VENV_PYTHON.relative_to(toolchain.VENV)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path], check=True)
    monkeypatch.setattr(toolchain, "VENV", tmp_path)
    monkeypatch.setattr(toolchain, "VENV_PYTHON", python)


def test_an_environment_without_pip_is_made_again(half_made):
    assert subprocess.check_output([toolchain.venv_python(), "-m", "pip", "--version"]).startswith(b"pip ")


def test_a_python_that_cannot_make_one_is_told_what_to_install(half_made, monkeypatch):
    def fail(*command):
        raise BuildError

    monkeypatch.setattr(toolchain, "run", fail)
    with pytest.raises(BuildError, match="python3-venv"):
        toolchain.venv_python()
