"""Each rule of a single check in a few lines, for the place where it is used."""

from msgspec import Struct

from closecall.campaign.checks.records import Way


class RuleHelp(Struct, frozen=True):
    title: str
    lines: tuple[str, ...]


class CheckHelp(Struct, frozen=True):
    way: RuleHelp
    take: RuleHelp
    tries: RuleHelp
    tense: RuleHelp
    aid: RuleHelp


_WAYS: dict[Way, RuleHelp] = {
    "dc": RuleHelp(
        "Against a DC",
        (
            "A d20 plus the modifier succeeds at or above the DC. A natural 1 or 20 means nothing special.",
            "Tap the face of a real die, give the total that a player calls out, tap Pass or Fail, or let "
            "the app roll. Undo takes any of them back.",
        ),
    ),
    "under": RuleHelp(
        "Roll under",
        (
            "A d20 succeeds at or below the ability score plus the shift. A hard task has a negative shift.",
            "There is no total, so Take 10, Take 20 and thresholds do not apply.",
        ),
    ),
    "opposed": RuleHelp(
        "Opposed",
        (
            "Both sides roll, the character first. The higher total wins.",
            "A tie goes to the higher modifier. If those are equal too, both roll again.",
        ),
    ),
    "active": RuleHelp(
        "Active threshold",
        (
            "When the character acts, a modifier at or above the threshold succeeds with no roll. Aid and "
            "one-off bonuses do not count toward it.",
            "Anyone below it rolls against the fallback DC. Where there is none, pick one or rule a failure, "
            "which uses no try.",
        ),
    ),
    "passive": RuleHelp(
        "Passive threshold",
        (
            "It needs no action: whoever has a modifier at or above the threshold notices, knows or "
            "impresses. The list is for your eyes.",
            "Below it nothing is rolled, unless the player then acts and you allow a check.",
        ),
    ),
}

_TAKE = RuleHelp(
    "Take 10 and Take 20",
    (
        "Take 10 counts the die as 10. It needs no threat or distraction.",
        "Take 20 counts the die as 18 + d6, so 19 to 24. It is one careful attempt of two minutes or more, "
        "and only for someone unhurried, undisturbed and risking nothing.",
        "Each uses one try, and neither is a tense moment.",
    ),
)

_TRIES = RuleHelp(
    "Three tries",
    (
        "Name the task and the app counts each character's tries with each skill. After three failures it "
        "is beyond them. A check with no name counts none.",
        "A new rank in the skill gives back all three. You may allow an extra try, at \N{MINUS SIGN}2 for "
        "each failure so far, or one free try after time away.",
        "A failure with a consequence can close the task for everyone at once.",
    ),
)

_TENSE = RuleHelp(
    "Tense moment",
    (
        "When a character with the skill fails, roll a d6 and add it to a running total. Above their level, "
        "the failure is final. Otherwise it is a close call: narrate, and they try again or back out.",
        "Without the skill there is one roll. The roll is the plain ability, since the skill buys the "
        "second chances; rolling the full skill as well is more generous.",
        "The whole moment is one try. Backing out uses none, but the total stays until you clear it.",
    ),
)

_AID = RuleHelp(
    "Aid",
    (
        "A helper rolls the same skill. A total of 10 or more gives +2 to this character’s next "
        "roll with it. Helpers add up, but each counts once.",
    ),
)


def check_help(way: Way) -> CheckHelp:
    return CheckHelp(_WAYS[way], _TAKE, _TRIES, _TENSE, _AID)
