"""Skill challenges, in the styles that they are published in, become drafts."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from closecall.designer.outline import outline
from closecall.errors import Refusal
from closecall.reading.challenges.published import read_challenge
from closecall.scenarios.validation import problems

STAT_BLOCK = """\
Skill Challenge: The Ferryman's Price
Level: 5
Setup: The ferryman will not cross after dark.
Complexity: 2 (requires 6 successes before 3 failures).
Primary Skills: Bluff, Diplomacy, History, Intimidate.
Bluff (DC 18): You claim to carry the reeve's seal.
Diplomacy (DC 15, 1 success, maximum 4 successes): You appeal to his pity for those who wait
on the far bank.
History (DC 12): You recall the ferry's charter. This is available only after a success with
Diplomacy, and can be used only once.
Intimidate: He has heard it all. Each try is an automatic failure.
Secondary Skills: Insight
Insight (DC 12, 0 successes): You see what he fears, for a +2 bonus to the next check.
Success: He poles you over.
Failure: You wait for dawn.
The river is 300 feet wide here.
"""


def read(text):
    transaction = read_challenge(text)
    assert problems(transaction) == []
    cards = [card for section in outline(transaction).sections for card in section.cards]
    return transaction, {card.place: " ".join(map(str, card.sentences)) for card in cards}


def rolls(transaction):
    return [(approach.name, approach.dc) for approach in transaction.approaches]


def test_a_stat_block():
    transaction, cards = read(STAT_BLOCK)
    assert (transaction.name, transaction.summary) == (
        "The Ferryman's Price",
        "The ferryman will not cross after dark.",
    )
    assert [track.max for track in transaction.tracks] == [6, 3]
    assert rolls(transaction) == [
        ("Bluff", 18),
        ("Diplomacy", 15),
        ("History", 12),
        ("Intimidate", None),
        ("Insight", 12),
    ]
    assert transaction.approaches[0].note == "You claim to carry the reeve's seal."
    assert "works at most 4 times for the party" in cards["Approach “Diplomacy”"]
    assert "who wait on the far bank" in cards["Approach “Diplomacy”"]
    assert (
        "History opens after a success with Diplomacy. History works at most 1 time"
        in cards["Approach “History”"]
    )
    assert "fails with no roll. On a failure, Failures rise by 1." in cards["Approach “Intimidate”"]
    assert "On a pass, the party’s next roll gets +2. Note" in cards["Approach “Insight”"]
    assert [ending.text for ending in transaction.endings] == ["He poles you over.", "You wait for dawn."]
    assert transaction.notes == "Level: 5\nThe river is 300 feet wide here."


def test_bullets_with_abilities_and_a_time_limit():
    transaction, cards = read(
        "## Out of the mine\r\n\r\nThey need four successes within 3 rounds.\r\n"
        "* **DC 14 Strength (Athletics)** check to heave. On a failure, take 2d6 bludgeoning damage.\r\n"
        "* DC\xa012 Wisdom (Perception or Survival) check to follow the draught\r\n"
        "- DC 13 Constitution check to push through the dust\r\n"
    )
    assert transaction.name == "Out of the mine"
    assert rolls(transaction) == [("Athletics", 14), ("Perception or Survival", 12), ("Constitution", 13)]
    assert [(track.name, track.max) for track in transaction.tracks] == [("Successes", 4)]
    assert cards["Ending “Out of time”"] == "A loss when round 3 is over."
    assert "On a failure, they take 2d6 damage." in cards["Approach “Athletics”"]


@pytest.mark.parametrize(
    ("text", "goal", "expected"),
    [
        (
            "Chase Points 4; Overcome DC 15 Acrobatics or Athletics to weave, DC 13 Stealth to slip by",
            4,
            [("Acrobatics or Athletics", 15), ("Stealth", 13)],
        ),
        ("Chase Points 4\nOvercome DC 15 Climb", 4, [("Climb", 15)]),
        ("5 successes before 3 failures, DC 20\nSkills: Climb, swim", 5, [("Climb", 20), ("Swim", 20)]),
        (
            "Complexity 3\nSkills: Arcana (DC 14), Dungeoneering (DC 16)",
            8,
            [("Arcana", 14), ("Dungeoneering", 16)],
        ),
        (
            "Goal: 7 successes\nDungeoneering DC 16\nKnowledge (History): DC 11",
            7,
            [("Dungeoneering", 16), ("Knowledge (History)", 11)],
        ),
        ("4 before 2 DC 17", 4, [("Any skill", 17)]),
        (
            "3 successes\nSkill\tDC\nClimb\t14\nSwim | 12 | against the current",
            3,
            [("Climb", 14), ("Swim", 12)],
        ),
    ],
)
def test_other_ways_to_list_skills(text, goal, expected):
    transaction, _ = read(text)
    assert (transaction.tracks[0].max, rolls(transaction)) == (goal, expected)


def test_guesses_are_owned_up_to():
    transaction, _ = read("Skills: Climb, Swim")
    assert transaction.notes.splitlines() == [
        "No goal was given, so it is 5 successes before 3 failures.",
        "No DC was given for Climb and Swim, so it is a guess.",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A quiet room.", "No goal or skills"),
        ("x" * 20_001, "20,000"),
        ("Climb DC 12\n" + "Mist.\n" * 900, "not understood"),
        ("Climb DC 12\n" * 41, "40"),
    ],
    ids=range(4),
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_challenge(text)


@settings(max_examples=150)
@given(st.lists(st.sampled_from([*STAT_BLOCK.split(" "), "\n", "group check", "or", "İ", "0", "(", ")"])))
def test_any_jumble_is_playable_or_refused(words):
    try:
        transaction = read_challenge(" ".join(words))
    except Refusal:
        return
    assert problems(transaction) == []
