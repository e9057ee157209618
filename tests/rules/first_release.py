"""The files in tests/fixtures/v1, as the first release wrote them. They are never regenerated."""

import json
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "fixtures" / "v1"
STORED = json.loads((FOLDER / "stored.json").read_bytes())
LINKS = json.loads((FOLDER / "links.json").read_bytes())


def link(text):
    return {"type": "FromLink", "text": text}


def file(data):
    return {"type": "FromFile", "data": data}
