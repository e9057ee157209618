"""Running programs, and skipping work whose inputs have not changed."""

import hashlib
import os
import subprocess
from collections.abc import Callable, Iterable
from pathlib import Path

from buildkit.project import ROOT


class BuildError(Exception):
    """A failure whose message tells the developer what to do."""


def run(*command: str | Path, cwd: Path = ROOT, **settings: str) -> None:
    """Run a program with its output shown and `settings` in its environment; raise BuildError if it fails."""
    words = [str(word) for word in command]
    if subprocess.run(words, cwd=cwd, env=os.environ | settings, check=False).returncode:
        raise BuildError(f"This command failed: {' '.join(words)}")


def digest(inputs: Iterable[str | Path]) -> str:
    """A short hash of texts and of files' names and contents."""
    total = hashlib.sha256()
    for item in inputs:
        content = item.name.encode() + item.read_bytes() if isinstance(item, Path) else item.encode()
        total.update(hashlib.sha256(content).digest())
    return total.hexdigest()[:12]


def when_changed(stamp: Path, inputs: Iterable[str | Path], work: Callable[[], None]) -> None:
    """Do `work` unless `stamp` records that it was finished for these same inputs."""
    wanted = digest(inputs)
    if stamp.exists() and stamp.read_text() == wanted:
        return
    stamp.unlink(missing_ok=True)
    work()
    stamp.parent.mkdir(parents=True, exist_ok=True)
    stamp.write_text(wanted)
