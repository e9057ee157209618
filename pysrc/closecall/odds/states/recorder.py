"""Play on a packed state, noting which bits it reads and listing its writes instead of making them."""

from closecall.odds.states.referees import Enumerator, OddsReferee
from closecall.odds.states.survey import cut_of
from closecall.odds.states.updates import UNSTAMPED, Updates, Write
from closecall.odds.work import OverBudget
from closecall.rolls.building import RollBasis
from closecall.scenarios.board import Holding
from closecall.scenarios.builtin import DAMAGE_TAKEN, HIT_POINTS
from closecall.scenarios.compiled import NOBODY
from closecall.scenarios.model import Approach, Ending
from closecall.scenarios.parts import Compare, Damage, Effect
from closecall.scenarios.play import Play

_MOST_AVERAGED = 150


class Recorder(Play):
    """A track that is only added to is never read, so one recording serves for all its values."""

    referee: OddsReferee

    def __init__(self, updates: Updates, state: int, referee: OddsReferee) -> None:
        self.layout = updates.layout
        super().__init__(self.layout.compiled, [], referee)
        self.reads = 0
        self.writes: list[Write] = []
        self.stamp = UNSTAMPED
        self.damage: dict[int, float] = {}
        self.entangled = False
        """Whether this outcome reaches past the participants that the layout holds."""
        self._updates = updates
        self._state = state
        self._written = 0
        self._writes_made = 0
        self._last_holding: Holding = set()

    def get(self, track: str, actor: int = NOBODY) -> int:
        slot = self.compiled.slot(track, actor)
        offset, bits, low, _, _, _ = self.layout.fields[slot]
        self.reads |= bits
        if bits & self._written:
            self.reads |= self.layout.touches[slot]
            if waiting := tuple(self.writes[self._writes_made :]):
                self._state = self._updates.of(waiting).applied(self._state)
                self._writes_made = len(self.writes)
        return ((self._state & bits) >> offset) + low

    def meets(self, condition: Compare, holder: int, actor: int) -> bool:
        reads = self.reads
        met = super().meets(condition, holder, actor)
        slot = self.compiled.slot(condition.track, holder)
        field, cut = self.layout.fields[slot], cut_of(condition, self.compiled.high[slot])
        if cut is not None and not field.bits & self._written:
            # A cut outside the track's range has no bit, since the answer never changes.
            self.reads = reads | field.cuts.get(cut, 0)
        return met

    def set(self, track: str, actor: int, value: int) -> None:
        self.write(track, actor, True, value)

    def add(self, track: str, actor: int, amount: int) -> None:
        if amount:
            if track == DAMAGE_TAKEN and amount > 0:
                self.damage[actor] = self.damage.get(actor, 0) + amount
            self.write(track, actor, False, amount)

    def write(self, track: str, actor: int, sets: bool, amount: int) -> None:
        if touched := self.layout.touches.get(self.compiled.slot(track, actor)):
            self._written |= touched
            self.writes.append((track, actor, sets, amount))

    def basis(self, approach: Approach, actor: int, skill: str = "") -> RollBasis:
        return self.referee.recall(lambda: Play.basis(self, approach, actor, skill))

    def apply_one(self, effect: Effect, target: int) -> None:
        if isinstance(effect, Damage) and isinstance(self.referee, Enumerator) and self._only_tallies(target):
            self._tally_mean(effect, target)
        else:
            super().apply_one(effect, target)

    def _only_tallies(self, target: int) -> bool:
        touches, slot = self.layout.touches, self.compiled.slot
        return slot(HIT_POINTS, target) not in touches and slot(DAMAGE_TAKEN, target) not in touches

    def _tally_mean(self, effect: Damage, target: int) -> None:
        """Damage that changes nothing else needs only its mean, so its dice fork no paths."""
        referee, damage, applied = self.referee, self.damage, self.effects_applied
        self.referee = rolls = Enumerator(referee.faces)
        for _ in range(_MOST_AVERAGED):
            self.damage, self.effects_applied = {}, applied
            super().apply_one(effect, target)
            damage[target] = damage.get(target, 0) + rolls.chance * self.damage.get(target, 0)
            if not rolls.advance():
                self.referee, self.damage = referee, damage
                return
        raise OverBudget

    def holding(self) -> Holding:
        self._last_holding = super().holding()
        return self._last_holding

    def settle_and_stamp(self) -> None:
        self.reads |= self.layout.held_bits
        ending_code = self.ending_code(self.settle(self.layout.held(self._state)))
        self.stamp = ending_code | self.layout.pack_held(self._last_holding)

    def ending_code(self, ending: Ending | None) -> int:
        """0 while the run goes on, or else the ending's place in the list, from 1."""
        names = (one.name for one in self.compiled.scenario.endings)
        return list(names).index(ending.name) + 1 if ending else 0

    def halt(self) -> None:
        """Play refused to go on, so this outcome ends with no ending."""
        self.writes, self.damage = [], {}
        self.stamp = len(self.compiled.scenario.endings) + 1
