"""Edits as data: which blank, and what was chosen or typed there."""

import msgspec
from msgspec import Struct

from closecall.errors import Refusal
from closecall.scenarios.design.blanks import Menu, Option
from closecall.scenarios.design.outline import outline
from closecall.scenarios.model import Scenario
from closecall.words import unused_name

_GONE = "That part of the scenario has changed. Tap it again."


class Edit(Struct, frozen=True, omit_defaults=True):
    """`choice` is a key of `keyed_options`. With none, `typed` goes into the blank."""

    blank: str
    choice: str = ""
    typed: str = ""


def menu_at(scenario: Scenario, path: str) -> Menu | None:
    return next((blank.menu() for blank in outline(scenario).blanks() if blank.path == path), None)


def keyed_options(menu: Menu) -> dict[str, Option]:
    """By group and label rather than position, so that a stale tap never picks some other option."""
    keyed: dict[str, Option] = {}
    for option in menu.options:
        key = f"{option.group}: {option.label}" if option.group else option.label or "…"
        keyed[unused_name(key, keyed) if key in keyed else key] = option
    return keyed


def edited(scenario: Scenario, edit: Edit) -> Scenario:
    """The scenario after an edit. It may lack things, but always fits the file format's limits."""
    menu = menu_at(scenario, edit.blank)
    if menu and (option := keyed_options(menu).get(edit.choice)):
        return within_limits(option.result)
    if not menu or not menu.entry or edit.choice:
        raise Refusal(_GONE, "missing")
    if menu.entry.kind != "number" and len(edit.typed) > menu.entry.high:
        raise Refusal(f"This can be {menu.entry.high:,} characters long at most.", "limit")
    return within_limits(menu.entry.write(edit.typed))


def within_limits(scenario: Scenario) -> Scenario:
    try:
        return msgspec.convert(msgspec.to_builtins(scenario), Scenario)
    except msgspec.ValidationError as error:
        too_many = "`array`" in str(error)
        cause = (
            "There is no room for another of those here." if too_many else "That is too long or too large."
        )
        raise Refusal(cause, "limit") from error
