"""Tracks and tables as sentences."""

from collections.abc import Iterator
from typing import Any

from closecall.designer.blanks import (
    Option,
    Phrase,
    Sentence,
    arrangements,
    choice_blank,
    flag,
    joined,
    menu_blank,
    name_blank,
    number_blank,
    offer,
    removal,
    sentence,
    text_blank,
)
from closecall.designer.effects import effects_phrase
from closecall.designer.lenses import Spot
from closecall.designer.naming import rescoped
from closecall.designer.values import value_phrase
from closecall.scenarios.model import Row, Scenario, Scope, Track
from closecall.words import unused_name

_SCOPES: dict[Scope, str] = {
    "shared": "shared",
    "character": "one for each character",
    "opponent": "one for each opponent",
}
_LOOKS = {
    "pips": "pips",
    "number": "a number",
    "course": "a course",
    "water": "rising water",
    "switch": "a switch",
    "stage": "stages",
}
_TONES = {"good": "good", "bad": "bad", "neutral": "neither good nor bad"}
_FIRST_STAGES = ("The start", "The middle", "The end")


def track_sentences(spot: Spot[Any]) -> list[Sentence]:
    track: Track = spot.value
    spot = spot.acted_by(None if track.scope == "shared" else track.scope)
    look = menu_blank(f"{spot.path}.look", "How is it shown?", lambda: _looks(spot), _LOOKS[track.look])

    def handed_to(scope: Scope) -> Scenario:
        return (
            spot.scenario if scope == track.scope else rescoped(spot.changed(scope=scope), track.name, scope)
        )

    phrase: Phrase = [
        choice_blank(spot.within(track.scope, "scope", handed_to), "Whose is it?", _SCOPES),
        ", as ",
        look,
    ]
    is_switch = (track.look, track.min, track.max) == ("switch", 0, 1) and track.start in (0, 1)
    if is_switch:
        phrase += [" that starts ", choice_blank(spot["start"], "How does it start?", {1: "on", 0: "off"})]
    else:
        phrase += [
            " from ",
            number_blank(spot["min"], "Its bottom"),
            " to ",
            *value_phrase(spot["max"], "Its top"),
        ]
        if track.unit:
            phrase += [" ", text_blank(spot["unit"], "Measured in", options=removal(spot["unit"], ""))]
        else:
            phrase.append(offer("A unit, such as feet", lambda: spot.changed(unit="ft")))
        if track.start == track.min:
            phrase.append(offer("Another starting value", lambda: spot.changed(start=track.min + 1)))
        else:
            phrase += [", starting at ", *value_phrase(spot["start"], "Where does it start?")]
    tone = choice_blank(spot["tone"], "For the party, more is", _TONES)
    if track.tone == "neutral":
        phrase += [".", offer("Good or bad for the party", lambda: spot.changed(tone="bad"))]
    else:
        phrase += [". On is " if is_switch else ". More is ", tone, "."]
    phrase += flag(spot["secret"], "Secret", "Hide it from the players")
    phrase += flag(spot["adjustable"], "Adjustable", "Offer its top for changing before each run")
    stages = [sentence(f"{spot.path}.stages", _stages(spot))] if track.stages or track.look == "stage" else []
    return [sentence(spot.path, phrase), *stages]


def table_sentences(spot: Spot[Any]) -> list[Sentence]:
    rows = spot.acted_by("character", "effect")["rows"]
    sides = sum(row.faces for row in rows.value)
    head: Phrase = [
        f"Rolled on a d{sides}." if sides else "It has no rows.",
        offer("A row", lambda: rows.plus(Row(""))),
    ]
    return [
        sentence(spot.path, head),
        *(sentence(f"{rows.path}.{index}", _row(rows, index)) for index in range(len(rows.value))),
    ]


def _looks(spot: Spot[Any]) -> Iterator[Option]:
    track: Track = spot.value
    for look, words in _LOOKS.items():
        fields: dict[str, object] = {}
        if look == "switch":
            fields = {"min": 0, "max": 1, "start": int(track.start == 1)}
        elif look == "stage":
            stages = track.stages or _FIRST_STAGES
            fields = {"min": 0, "max": len(stages) - 1, "stages": stages}
        elif track.look == "switch" or (track.max == Track("").max and look != "number"):
            fields = {"max": 6}
        result = (
            spot.scenario if look == track.look else spot.changed(**{"look": look, "stages": ()} | fields)
        )
        yield Option(words.capitalize(), result)


def _stages(spot: Spot[Any]) -> Phrase:
    track: Track = spot.value

    def put(stages: tuple[str, ...]) -> Scenario:
        follows = track.max == track.min + len(track.stages) - 1
        return spot.changed(stages=stages, max=track.min + max(len(stages) - 1, 0) if follows else track.max)

    stages = spot.within(track.stages, "stages", put)

    def stage(index: int) -> Phrase:
        def options() -> list[Option]:
            return [Option("Remove this stage", stages.spliced(index, 1)), *arrangements(stages, index, "")]

        return [name_blank(stages.item(index), "The stage’s name", options)]

    names = joined([stage(index) for index in range(len(track.stages))], ", then ") or ["none yet"]
    return [
        "Its stages: ",
        *names,
        ".",
        offer("A stage", lambda: stages.plus(unused_name("Stage", track.stages))),
    ]


def _row(rows: Spot[tuple[Row, ...]], index: int) -> Phrase:
    spot = rows.item(index)
    first = 1 + sum(row.faces for row in rows.value[:index])
    faces = str(first) if spot.value.faces == 1 else f"{first}–{first + spot.value.faces - 1}"
    return [
        "On ",
        number_blank(spot["faces"], "How many faces of the die?", 1, 100, text=faces),
        ", “",
        text_blank(spot["text"], "What happens?", long=True),
        "” and " if spot.value.effects else "”",
        *effects_phrase(spot["effects"], nothing=""),
        "." if spot.value.effects else "",
        lambda: [
            Option("Remove", rows.spliced(index, 1), "This row"),
            *arrangements(rows, index, "This row"),
        ],
    ]
