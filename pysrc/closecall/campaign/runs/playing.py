"""Commands for ordinary play: picking who rolls and how, acting, ending a round, nudging a track."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import asdict, replace

from closecall.campaign.frame.commands import Command, Rolling
from closecall.campaign.runs.loaded import Live
from closecall.campaign.runs.records import LastRoll, Tone
from closecall.campaign.runs.referee import Manner, TableReferee
from closecall.campaign.runs.steps import log_step, played
from closecall.characters.model import Id, Modifier
from closecall.dice.sources import Dice
from closecall.errors import Refusal
from closecall.rolls.d20 import Edge, Take
from closecall.scenarios.builtin import PARTY_SIZE, ROUND, counter
from closecall.scenarios.compiled import NOBODY
from closecall.scenarios.model import Approach, Ending, NoRoll
from closecall.scenarios.parts import MOST, Label
from closecall.scenarios.play import Play
from closecall.store.transaction import Draft
from closecall.words import signed


class PickActor(Command, frozen=True):
    run: Id
    actor: Id

    def decide(self, draft: Draft, dice: Dice) -> None:
        draft.put(replace(Live.load(draft, self.run).desk, actor=self.actor))


class SetManner(Command, frozen=True):
    """Changes the given parts of how the next roll is made."""

    run: Id
    skill: Label | UnsetType = UNSET
    bonus: Modifier | UnsetType = UNSET
    edge: Edge | UnsetType = UNSET
    take: Take | UnsetType = UNSET
    tense: bool | UnsetType = UNSET
    tense_die: int | UnsetType = UNSET

    def decide(self, draft: Draft, dice: Dice) -> None:
        desk = Live.load(draft, self.run).desk
        given = {name: value for name, value in asdict(self).items() if name != "run" and value is not UNSET}
        draft.put(replace(desk, manner=replace(desk.manner, **given)))


class Act(Rolling, frozen=True):
    """The present actor tries an approach, open or not: the GM has the last word."""

    run: Id
    approach: Label

    def decide(self, draft: Draft, dice: Dice) -> None:
        live = _unfinished(draft, self.run)
        approach = live.board.compiled.approaches.get(self.approach)
        if approach is None or approach.side != live.board.compiled.side(live.actor):
            raise Refusal(f"“{self.approach}” is not for this side. Pick who rolls first.", "not-allowed")
        act(draft, dice, live, approach, live.actor, live.desk.manner)


def act(draft: Draft, dice: Dice, live: Live, approach: Approach, actor: int, manner: Manner) -> None:
    compiled = live.board.compiled
    manner = manner.suited_to(approach, compiled.scenario)
    referee = TableReferee(compiled, dice, approach.name, manner, live.run.backed_out)
    verdict, last_actor = "", compiled.cast[actor].id

    def step(play: Play) -> Ending | None:
        nonlocal verdict, last_actor
        ending = play.act(approach, actor, manner.skill)
        verdict = _verdict(live, play, approach)
        # Where a round's end does nothing else, asking for a tap would only slow the GM down.
        if ending is None and not compiled.counts_rounds and play.next_actor() is None:
            last_actor = ""
            return play.end_round()
        return ending

    if (approach not in live.board.options(actor) and compiled.counts_rounds) or live.board.obstacle(
        approach, actor, manner.skill
    ):
        draft.lines.append("On the GM's word: by the rules, this could not be tried now")
    run = played(draft, live, referee, step)
    who = "The party" if approach.who == "group" else compiled.cast[actor].name
    result = referee.results[-1] if referee.results and approach.who != "group" else None
    tone: Tone = "good" if verdict == "passes" else "bad" if verdict == "fails" else "neutral"
    last_roll = LastRoll(who, verdict, tone, result.total if result else None)
    run = replace(
        run, turn=run.turn + 1, last_actor=last_actor, last_roll=last_roll, backed_out=referee.backed_out
    )
    skill = f" with {manner.skill}" if manner.skill else ""
    log_step(draft, run, f"{who} {verdict}: {approach.name}{skill}")


def _verdict(live: Live, after: Play, approach: Approach) -> str:
    passes, misses = (
        after.get(track) > live.board.get(track)
        for track in (counter(approach, "passes"), counter(approach, "misses"))
    )
    if misses:
        return "fails"
    if not passes:
        return "backs out"
    return "acts" if isinstance(approach.roll, NoRoll) else "rolls" if approach.dc is None else "passes"


class NextRound(Rolling, frozen=True):
    run: Id

    def decide(self, draft: Draft, dice: Dice) -> None:
        live = _unfinished(draft, self.run)
        run = played(draft, live, TableReferee(live.board.compiled, dice), Play.end_round)
        run = replace(run, turn=run.turn + 1, last_actor="", last_roll=None)
        log_step(draft, run, f"Round {live.board.get(ROUND)} ends")


class Nudge(Rolling, frozen=True):
    run: Id
    track: Label
    by: Annotated[int, Meta(ge=-2 * MOST, le=2 * MOST)]
    holder: Id = ""

    def decide(self, draft: Draft, dice: Dice) -> None:
        live = Live.load(draft, self.run)
        compiled = live.board.compiled
        holder = NOBODY if compiled.owners.get(self.track) == "shared" else live.participant(self.holder)
        if holder is None or self.track not in compiled.owners or self.track == PARTY_SIZE:
            raise Refusal(f"There is no “{self.track}” to nudge.", "missing")
        referee = TableReferee(compiled, dice)
        run = played(draft, live, referee, lambda play: play.nudge(self.track, holder, self.by))
        if run.values != live.run.values:
            whose = "" if holder == NOBODY else f"{compiled.cast[holder].name}: "
            log_step(draft, run, f"{whose}{self.track} {signed(self.by)}")


class ReadNotice(Command, frozen=True):
    """Reading is no step in the log, so that undo takes back the roll and not the reading."""

    run: Id
    notice: Id
    show_players: bool = False

    def decide(self, draft: Draft, dice: Dice) -> None:
        live = Live.load(draft, self.run)
        desk, posted = live.desk, {posted.id for posted in live.run.posted}
        if self.show_players:
            shown = posted & (set(desk.shown_to_players) ^ {self.notice})
            draft.put(replace(desk, shown_to_players=tuple(sorted(shown))))
        else:
            draft.put(replace(desk, read=tuple(sorted(posted & {*desk.read, self.notice}))))


def _unfinished(draft: Draft, run_id: str) -> Live:
    live = Live.load(draft, run_id)
    if live.run.ended:
        raise Refusal("This test has ended. Undo, or run it again.", "not-allowed")
    return live


PlayingCommand = PickActor | SetManner | Act | NextRound | Nudge | ReadNotice
