"""The log screen, a page at a time."""

from itertools import islice

from msgspec import Struct

from closecall.store.log import Entry, Log
from closecall.views.frame.context import Context, Screen
from closecall.words import clock_of, day_of

PAGE = 60


class EntryView(Struct, frozen=True):
    id: str
    title: str
    topic: str
    lines: tuple[str, ...]
    day: str
    time: str


class LogScreen(Screen, frozen=True):
    entries: list[EntryView]
    older: str | None
    """The subject that opens the next page."""
    is_latest: bool


def entry_view(entry: Entry) -> EntryView:
    return EntryView(entry.id, entry.title, entry.topic, entry.lines, day_of(entry.at), clock_of(entry.at))


def log_screen(context: Context) -> LogScreen:
    start = int(context.subject) if context.subject.isdecimal() else None
    entries = list(islice(Log(context.campaign).newest_first(start), PAGE + 1))
    older = entries[PAGE].id if len(entries) > PAGE else None
    return LogScreen([entry_view(entry) for entry in entries[:PAGE]], older, is_latest=start is None)
