"""Download sizes, in gzipped bytes."""

import gzip
import re

from buildkit.project import DIST
from buildkit.runtime import PYODIDE

STOCK_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
# All that a change to both our Python and our shell can touch.
OURS = re.compile(r"|index\.html|sw\.js|assets/.*\.(js|css)|python/.*/closecall-.*")


def gzipped(paths):
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths)


def download_sizes(served):
    """Stock, first visit and update. `served` is every request of a first visit, repeats included."""
    files = [(path, DIST / (path or "index.html")) for path in served]
    return (
        gzipped(PYODIDE / name for name in STOCK_FILES),
        gzipped(file for _, file in files),
        gzipped(file for path, file in set(files) if OURS.fullmatch(path)),
    )
