"""Rules and endings as sentences."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from closecall.designer.blanks import (
    Blank,
    Option,
    Phrase,
    Sentence,
    choice_blank,
    flag,
    menu_blank,
    number_blank,
    offer,
    sentence,
    several,
    text_blank,
)
from closecall.designer.conditions import conditions_phrase, if_phrase, new_conditions
from closecall.designer.effects import effects_phrase
from closecall.designer.lenses import Spot
from closecall.designer.naming import tags_of
from closecall.designer.values import for_every, reshapings, value_phrase
from closecall.scenarios.model import Trigger, While
from closecall.scenarios.parts import TrackTerm
from closecall.words import listed, signed

_MOMENTS = {
    "change": "when",
    "round-start": "at the start of each round",
    "round-end": "at the end of each round",
}
_SUBJECTS = {
    None: "for nobody in particular",
    "character": "for each character",
    "opponent": "for each opponent",
}
_RESULTS = {"win": "a win", "partial": "a partial win", "loss": "a loss"}
_DIRECTIONS = {
    ("dc", 1): "Harder: the DC goes up",
    ("dc", -1): "Easier: the DC goes down",
    ("roll", 1): "A bonus on the roll",
    ("roll", -1): "A penalty on the roll",
}


def rule_phrase(spot: Spot[Any]) -> Phrase:
    phrase = _while_phrase(spot) if isinstance(spot.value, While) else _trigger_phrase(spot)
    return [*phrase, "."]


def rule_sentences(spot: Spot[Any]) -> list[Sentence]:
    paused = flag(spot["paused"], "Paused until I resume it", "Start it paused")
    return [sentence(spot.path, [*rule_phrase(spot), *paused])]


def ending_sentences(spot: Spot[Any]) -> list[Sentence]:
    when = spot["when"]
    phrase: Phrase = [choice_blank(spot["result"], "How does it end?", _RESULTS)]
    if when.value:
        phrase += [" when ", *conditions_phrase(when, "event")]
    else:
        phrase += [
            ", ",
            menu_blank(when.path, "What ends it?", lambda: new_conditions(when, ""), "only if I pick it"),
        ]
    words = text_blank(spot["text"], "What happens in the story?", "", long=True)
    if spot.value.text:
        return [sentence(spot.path, [*phrase, ": “", words, "”"])]
    return [sentence(spot.path, [*phrase, ". ", words._replace(text="Words to read out…", kind="hint")])]


def _trigger_phrase(spot: Spot[Any]) -> Phrase:
    rule: Trigger = spot.value
    spot = spot.acted_by(rule.for_each, "effect")
    when = spot["when"]
    phrase: Phrase = []
    if rule.for_each:
        phrase += [choice_blank(spot["for_each"], "For whom?", _SUBJECTS), ", "]
    moments = _MOMENTS | {"change": "when something comes true"}
    phrase.append(choice_blank(spot["at"], "When?", moments)._replace(text=_MOMENTS[rule.at]))
    if rule.at != "change":
        phrase += if_phrase(when, ", if ")
    elif rule.when:
        phrase += [" ", *conditions_phrase(when, "event")]
    else:
        lacking = menu_blank(
            when.path, "When what?", lambda: new_conditions(when, ""), "something comes true"
        )
        phrase += [" ", lacking._replace(kind="empty")]
    phrase += [
        ", ",
        *effects_phrase(spot["effects"]),
        *flag(spot["once"], "once only", "Once only", " (", ")"),
    ]
    if not rule.for_each:
        phrase.append(offer("For each character in turn", lambda: spot.changed(for_each="character")))
    return phrase


def _while_phrase(spot: Spot[Any]) -> Phrase:
    rule: While = spot.value
    sides = {approach.side for approach in spot.scenario.approaches if rule.applies_to(approach)}
    spot = spot.acted_by("opponent" if sides == {"opponent"} else "character", "standing")
    by = spot["by"]
    phrase = if_phrase(spot["when"], "while ", ", ")
    if isinstance(rule.by, TrackTerm):
        phrase += [*for_every(by), ", "]
    size = by["times"] if isinstance(rule.by, TrackTerm) else by if isinstance(rule.by, int) else None
    affected, many = _affects_blank(spot["affects"])
    verb = (" are " if many else " is ") if rule.changes == "dc" else (" get " if many else " gets ")
    phrase += [affected, verb]
    if size is None:
        words = {"dc": "harder", "roll": "on the roll"}
        return [
            *phrase,
            *value_phrase(by, "By how much?"),
            " ",
            choice_blank(spot["changes"], "What changes?", words),
        ]
    sign = -1 if size.value < 0 else 1
    unsigned = size.seen_as(abs(size.value), lambda typed: sign * typed)
    text = signed(size.value) if rule.changes == "roll" else ""
    amount = number_blank(unsigned, "By how much?", 0, text=text, options=reshapings(by))
    way = "on the roll" if rule.changes == "roll" else "harder" if sign > 0 else "easier"
    return [
        *phrase,
        amount,
        " ",
        menu_blank(f"{spot.path}.changes", "Which way?", lambda: _directions(spot), way),
    ]


def _directions(spot: Spot[Any]) -> Iterator[Option]:
    by = spot.value.by
    for (changes, sign), label in _DIRECTIONS.items():
        turned = sign * abs(by) if isinstance(by, int) else replace(by, times=sign * abs(by.times))
        yield Option(label, spot.changed(changes=changes, by=turned))


def _affects_blank(spot: Spot[tuple[str, ...]]) -> tuple[Blank, bool]:
    """The blank, and whether it takes a plural verb."""
    names = [approach.name for approach in spot.scenario.approaches]
    tags = [tag for tag in tags_of(spot.scenario) if tag not in names]
    lost = [label for label in spot.value if label not in names and label not in tags]

    def options() -> Iterator[Option]:
        yield Option("Everything the party rolls", spot.put(()))
        yield from several(spot, [*names, *lost], "Only these")
        yield from several(spot, tags, "Anything tagged")

    words = [label for label in spot.value if label not in tags]
    if tagged := [label for label in spot.value if label in tags]:
        words.append(f"anything tagged {listed(tagged, 'or')}")
    blank = menu_blank(
        spot.path, "What does it affect?", options, listed(words) or "everything the party rolls"
    )
    return blank._replace(kind="empty") if lost else blank, len(words) > 1
