"""The one door for outside data: files, links and storage are all read here."""

from typing import Any, TypeVar

import msgspec

from closecall.errors import Refusal

T = TypeVar("T")

MOST_BYTES = 2_000_000
"""The largest single thing that is read: a scenario, a record or an unpacked link."""


class _Stamp(msgspec.Struct):
    version: int


def read_versioned(text: str | bytes, kind: type[T], noun: str, version: int, most: int = MOST_BYTES) -> T:
    """JSON with a "version" field as a validated `kind`. `noun` names it in refusals.

    When a format changes, migrate the older versions here, so that every reader gains them.
    """
    if len(text) > most:
        raise Refusal(f"This {noun} is larger than the limit of {most // 1_000_000} MB.", "limit")
    stamp = _decoded(text, _Stamp, noun).version
    if stamp > version:
        raise Refusal(f"This {noun} comes from a newer Close Call. Update the app to open it.", "newer")
    if stamp < 1:
        raise Refusal(f"This {noun} has a version that Close Call never wrote.", "damaged")
    return _decoded(text, kind, noun)


def utf8_text(data: bytes, way_out: str) -> str:
    """A file's text. `way_out` tells the GM what to do if it is not UTF-8."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Refusal(f"This file is not UTF-8 text. {way_out}") from error


def as_valid(data: Any, kind: type[T], noun: str) -> T:
    """Plain lists and dicts as a validated `kind`."""
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        raise Refusal(f"This {noun} cannot be used: {error}.") from error


def _decoded(text: str | bytes, kind: type[T], noun: str) -> T:
    try:
        return msgspec.json.decode(text, type=kind)
    except msgspec.ValidationError as error:
        raise Refusal(f"This is not a {noun} that Close Call can read: {error}.") from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal(f"This {noun} is damaged, or is not JSON: {error}.", "damaged") from error
