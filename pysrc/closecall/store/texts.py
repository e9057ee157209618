"""Every stored text, in memory. Records are decoded when first read, so a long log does not slow launch."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from closecall.errors import Refusal
from closecall.formats import read_versioned
from closecall.recent import Recent
from closecall.store.records import Record
from closecall.store.versions import RECORD_KINDS

R = TypeVar("R", bound=Record)

SET_ASIDE = "damaged"
"""The folder where a record that cannot be read is kept once another takes its key."""

_MOST_DECODED = 1000


def read_record(text: str, kind: type[R]) -> R:
    return read_versioned(text, kind, "record", RECORD_KINDS[kind.kind])


class Store:
    """Keys are `<folder>/<id>`. `writes` collects what the shell has yet to save."""

    def __init__(self, texts: Mapping[str, str] | None = None) -> None:
        self._folders: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for key, text in (texts or {}).items():
            folder, _, name = key.rpartition("/")
            self._folders[folder][name] = text
        self._decoded: dict[str, Record] = {}
        self.unreadable: set[str] = set()
        """The keys found damaged so far."""
        self.derived = Recent[Any](8)
        """What was costly to work out from a record, kept for as long as the store is."""
        self.writes: dict[str, str | None] = {}

    def folder(self, folder: str) -> Mapping[str, str]:
        return self._folders[folder]

    def folders(self) -> list[str]:
        return [folder for folder, texts in self._folders.items() if texts]

    def texts(self) -> Iterator[tuple[str, str]]:
        for folder, texts in list(self._folders.items()):
            for name, text in texts.items():
                yield f"{folder}/{name}", text

    def text(self, key: str) -> str | None:
        folder, _, name = key.rpartition("/")
        return self._folders[folder].get(name)

    def read(self, key: str, kind: type[R]) -> R | None:
        """None where the record is missing or damaged."""
        known = self._decoded.pop(key, None)
        if not isinstance(known, kind):
            text = self.text(key)
            if text is None or key in self.unreadable:
                return None
            try:
                known = read_record(text, kind)
            except Refusal:
                self.unreadable.add(key)
                return None
            if len(self._decoded) >= _MOST_DECODED:
                del self._decoded[next(iter(self._decoded))]
        self._decoded[key] = known
        return known

    def write(self, key: str, text: str | None) -> None:
        """None deletes. A damaged record is never lost this way: it is set aside first."""
        if text == self.text(key):
            return
        if key in self.unreadable:
            self.unreadable.remove(key)
            self.write(f"{SET_ASIDE}/{len(self.folder(SET_ASIDE))}.{key.replace('/', '.')}", self.text(key))
        folder, _, name = key.rpartition("/")
        if text is None:
            del self._folders[folder][name]
        else:
            self._folders[folder][name] = text
        self._decoded.pop(key, None)
        self.writes[key] = text
