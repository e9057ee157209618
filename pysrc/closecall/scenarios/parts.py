"""The small parts that scenarios are made of: values, conditions and effects."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

MOST = 9999
"""No track, and no number in a scenario, is further from zero."""

Number = Annotated[int, Meta(ge=-MOST, le=MOST)]
Count = Annotated[int, Meta(ge=1, le=MOST)]
Label = Annotated[str, Meta(max_length=120)]
Text = Annotated[str, Meta(max_length=4000)]
Labels = Annotated[tuple[Label, ...], Meta(max_length=60)]
Figure = Literal["level", "armor_class", "attack", "str", "dex", "con", "int", "wis", "cha"]
Target = Literal["actor", "characters", "opponents"]


class Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class TrackTerm(Part, frozen=True, tag="track"):
    """times x floor(track / per). `of` picks among the values of a track that everyone has."""

    track: Label
    times: Number = 1
    per: Count = 1
    of: Literal["own", "highest", "lowest", "total"] = "own"


class StepsTerm(Part, frozen=True, tag="steps"):
    """The first value while the track is at 0, the second at 1, and so on; the last one repeats."""

    track: Label
    values: Annotated[tuple[Number, ...], Meta(min_length=1, max_length=60)]


class FigureTerm(Part, frozen=True, tag="figure"):
    """One of the actor's figures. A missing score or AC counts as 10."""

    figure: Figure
    times: Number = 1


class RollTerm(Part, frozen=True, tag="roll"):
    """The roll's total, or the margin by which it passed or failed, which is never below 0."""

    reads: Literal["total", "margin"]
    times: Number = 1


class DiceTerm(Part, frozen=True, tag="dice"):
    dice: Label


class WeaponTerm(Part, frozen=True, tag="weapon"):
    """The actor's damage dice, or `otherwise` where none were entered."""

    otherwise: Label = "1d8"


class AskTerm(Part, frozen=True, tag="ask"):
    """A number that the GM gives in play. The odds take `assume`."""

    question: Label
    assume: Number = 0


Term = int | TrackTerm | StepsTerm | FigureTerm | RollTerm | DiceTerm | WeaponTerm | AskTerm


class Sum(Part, frozen=True, tag="sum"):
    terms: Annotated[tuple[Term, ...], Meta(max_length=12)]
    floor: Number | None = None


Value = Term | Sum


def terms_of(value: Value) -> tuple[Term, ...]:
    return value.terms if isinstance(value, Sum) else (value,)


class Compare(Part, frozen=True, tag="track"):
    """A track against a value, or against its own top ("full"). `who` is for tracks that everyone has."""

    track: Label
    test: Literal["at_least", "at_most", "full", "not_full"] = "at_least"
    value: Value = 1
    who: Literal["own", "any", "all"] = "own"


class Trained(Part, frozen=True, tag="trained"):
    """The actor has this skill or, with no name, the skill being rolled."""

    skill: Label = ""


Condition = Compare | Trained
Conditions = Annotated[tuple[Condition, ...], Meta(max_length=12)]


class Change(Part, frozen=True, tag="change"):
    track: Label
    how: Literal["add", "subtract", "set"] = "add"
    value: Value = 1
    on: Target = "actor"
    only_if: Conditions = ()


class Damage(Part, frozen=True, tag="damage"):
    value: Value
    on: Target = "actor"
    only_if: Conditions = ()


class Boost(Part, frozen=True, tag="boost"):
    """Waits for a coming roll, of one approach if named. "party" is whichever character rolls next."""

    value: Value = 2
    approach: Label = ""
    on: Literal["party", "actor", "characters", "opponents"] = "party"
    only_if: Conditions = ()


class Call(Part, frozen=True, tag="call"):
    """A forced check. It uses no action, and is made even where its approach is closed."""

    approach: Label
    on: Target = "actor"
    only_if: Conditions = ()


class RollTable(Part, frozen=True, tag="table"):
    table: Label
    on: Target = "actor"
    only_if: Conditions = ()


class Say(Part, frozen=True, tag="say"):
    """Tells the GM something. "{who}" stands for the actor's name."""

    text: Text
    on: Target = "actor"
    only_if: Conditions = ()


Effect = Change | Damage | Boost | Call | RollTable | Say
Effects = Annotated[tuple[Effect, ...], Meta(max_length=20)]
