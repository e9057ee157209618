"""The shipped examples, replayed round by round against figures worked out by hand."""

import pytest
from msgspec.structs import replace

from closecall.campaign.runs.referee import AskingReferee
from closecall.characters.model import Character, Skill
from closecall.dice.sources import ScriptedDice
from closecall.rolls.building import attempt_at
from closecall.scenarios.compiled import NOBODY, Compiled
from closecall.scenarios.play import Play
from closecall.scenarios.shipped import example

RUNNER = Character("Runner", level=3, abilities={"dex": 14, "str": 12})
PURSUER = Character("Pursuer", modifier=3, skills=(Skill("Acrobatics", 2),))
ROGUE = Character(
    "Rogue",
    skills=(Skill("Acrobatics", 5), Skill("Swim", 0)),
    attack=4,
    armor_class=15,
    hit_points=30,
    damage="1d10",
)


class Table:
    def __init__(self, scenario, party, opponents=None, *script):
        self.compiled = Compiled(scenario, party, opponents)
        self.values = list(self.compiled.start)
        self.told = []
        self.step(Play.begin, script)

    def step(self, action, script):
        dice = ScriptedDice(script)
        referee = AskingReferee(dice)
        self.board = Play(self.compiled, self.values, referee)
        ending = action(self.board)
        assert dice.left == []
        self.ending = ending and ending.name
        self.told += [notice.source for notice in referee.notices]

    def act(self, approach, *script, actor=0):
        self.step(lambda play: play.act(self.compiled.approaches[approach], actor), script)

    def next_round(self, *script):
        self.step(Play.end_round, script)

    def nudge(self, track, amount, actor=NOBODY):
        self.step(lambda play: play.nudge(track, actor, amount), ())

    def get(self, track, actor=0):
        return self.board.get(track, actor)

    def check(self, approach, actor=0):
        check = attempt_at(self.board.basis(self.compiled.approaches[approach], actor)).roll
        return check.modifier, check.dc

    def options(self, actor=0):
        return [approach.name for approach in self.board.options(actor)]


def chase_to_30():
    chase = example("market-chase")
    tracks = tuple(replace(track, max=30) if track.look == "course" else track for track in chase.tracks)
    return Table(replace(chase, tracks=tracks), [RUNNER], [PURSUER])


def test_the_market_chase_round_by_round():
    table = chase_to_30()
    rounds = [
        (("Run", 15), [("Give chase", 14)], 10, 7),
        (("Pull down crates", 12), [("Clear the crates", 9)], 10, 2),
        (("Run", 3), [("Clear the crates", 5)], 10, -3),
        (("Run", 20), [("Clear the crates", 14), ("Give chase", 10)], 25, 0),
    ]
    for runner, pursuer, lead, pursuit in rounds:
        table.act(*runner)
        for approach, face in pursuer:
            assert table.options(1) == [approach]
            table.act(approach, face, actor=1)
        assert (table.get("Lead"), table.get("Pursuit", 1), table.board.next_actor()) == (lead, pursuit, None)
        table.next_round()
    assert table.get("Barrier") == 16
    table.act("Run", 10)
    assert (table.get("Lead"), table.board.out_of_play(0), table.ending) == (30, "away", "Clean away")


def test_a_second_barrier_replaces_the_first():
    table = chase_to_30()
    table.act("Pull down crates", 19)
    table.act("Pull down crates", 2)
    assert table.check("Clear the crates", 1) == (2, 6)


def test_the_blade_room_round_by_round():
    table = Table(example("blade-room"), [ROGUE])
    rounds = [
        ([("Dodge", 7), ("Dodge", 10, 3, 4)], 1, 23),
        ([("Smash a blade", 12, 9), ("Smash a blade", 10, 9, 2, 2)], 1, 19),
        ([("Jam a blade", 20), ("Dodge", 13)], 2, 19),
        ([("Swim", 13), ("Swim", 5, 1, 1)], 3, 19),
        ([("Swim", 12), ("Swim", 4, 1, 2)], 4, 19),
    ]
    for water, (checks, across, hit_points) in enumerate(rounds):
        assert table.get("Water") == water
        assert ("Swim" in table.options()) == (water >= 3)
        for check in checks:
            table.act(*check)
        assert (table.get("Across"), table.get("Hit points"), table.options()) == (across, hit_points, [])
        table.next_round()
    assert (table.get("Blade hit points"), table.get("Blades stopped")) == (16, 1)
    table.act("Swim", 11)
    assert table.ending == "The lever"


def test_a_smashed_blade_helps_crossing_but_not_attacks():
    table = Table(example("blade-room"), [replace(ROGUE, damage="1d10+15")])
    table.act("Smash a blade", 12, 10)
    table.next_round()
    assert (table.get("Blades stopped"), table.get("Blade hit points")) == (1, 20)
    assert (table.check("Dodge"), table.check("Smash a blade")) == ((7, 14), (4, 15))


def test_breath_lasts_twice_constitution_then_the_dc_climbs():
    table = Table(example("blade-room"), [replace(ROGUE, abilities={"con": 12})])
    for _ in range(33):
        table.next_round()
    assert (table.get("Round"), table.get("Water"), table.told) == (34, 10, ["The room is full"])
    table.next_round(9)  # 9 + 1 meets DC 10 in round 11 + 24
    table.next_round(10)
    assert table.ending is None
    table.next_round(10)
    assert table.ending == "All are down"


def test_damage_without_hit_points_is_only_tallied():
    table = Table(example("blade-room"), [Character("Nameless")])
    for _ in range(10):
        table.act("Dodge", "fail", 6, 6)
    assert (table.get("Damage taken"), table.board.out_of_play(0)) == (120, None)


def test_healing_brings_a_character_back():
    table = Table(example("blade-room"), [replace(ROGUE, hit_points=5), ROGUE])
    table.act("Dodge", "fail", 6, 6)
    assert (table.get("Hit points"), table.board.next_actor()) == (0, 1)
    table.nudge("Hit points", 1, actor=0)
    assert table.board.next_actor() == 0


@pytest.mark.parametrize(
    ("results", "thugs_on", "ending"),
    [("SSFSFSS", 5, "Found it"), ("FFSSSF", 5, "The trail goes cold"), ("SSSSFS", None, "Found it")],
)
def test_thugs_come_once_whatever_the_order(results, thugs_on, ending):
    table = Table(example("black-market"), [RUNNER])
    for count, result in enumerate(results, 1):
        table.act("Follow a lead", "pass" if result == "S" else "fail")
        assert table.told == (["Thugs"] if thugs_on and count >= thugs_on else [])
    assert table.ending == ending


def test_no_thugs_for_a_party_that_is_not_asking_around():
    table = Table(example("black-market"), [RUNNER])
    table.nudge("Asking around", -1)
    for result in ("pass", "pass", "pass", "fail", "fail"):
        table.act("Follow a lead", result)
    assert table.told == []


def test_the_fire_table_is_rolled_each_round():
    table = Table(example("burning-building"), [ROGUE, RUNNER], None, 2)
    assert table.options() == ["Clear the stairs", "Fight the fire"]
    table.next_round(4, 11, 5, 10)  # the window: +0 misses DC 12 and takes 5, +2 makes it
    assert (table.get("Fire"), table.get("Damage taken", 0), table.get("Damage taken", 1)) == (2, 5, 0)


def test_the_negotiation_unlocks_caps_boosts_and_buys_off():
    table = Table(example("toll-bridge"), [RUNNER, replace(RUNNER, skills=(Skill("Religion"),))])
    assert table.options(0) == ["Plead", "Flatter", "Read the room", "Threaten"]
    assert "Invoke her saint" in table.options(1)
    table.act("Read the room", 12)
    assert table.check("Plead", 1) == (2, 16)
    table.act("Plead", 14, actor=1)
    table.next_round()
    assert table.check("Plead", 1) == (0, 16)
    assert table.options(0) == ["Plead", "Flatter", "Cite the old treaty", "Threaten"]
    table.act("Threaten")
    table.act("Threaten")
    table.act("Plead", "fail", "pay")
    assert (table.get("Offence"), table.get("Gifts"), table.ending) == (2, 0, None)
    table.nudge("Goodwill", 3)
    table.act("Plead", "fail")
    assert table.ending == "At double toll"


def test_the_heist_has_group_checks_stages_and_a_deadline():
    table = Table(example("vault-job"), [RUNNER, ROGUE, PURSUER, RUNNER])
    table.act("Scale the wall together", "pass", "fail", "fail", "fail")
    table.act("Scale the wall together", "pass", "fail", "pass", "fail")
    assert (table.get("Stage"), table.get("Alarm")) == (1, 1)
    for dc in (13, 15, 17):  # a crew of four faces 1 + 4 / 2 locks
        assert (table.get("Stage"), table.check("Work a lock")[1]) == (1, dc)
        table.act("Work a lock", "pass")
    assert table.get("Stage") == 2
    for _ in range(6):
        assert table.ending is None
        table.next_round()
    assert table.ending == "The watch changes"
