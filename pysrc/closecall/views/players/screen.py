"""What the players may see. Everything here is copied in by name: what is not listed is not sent."""

from msgspec import Struct

from closecall.campaign.checks.records import TenseEnding
from closecall.campaign.frame.navigation import Desk, ScreenName
from closecall.campaign.frame.questions import Pending
from closecall.campaign.runs.loaded import Live, playable
from closecall.campaign.runs.records import LastRoll
from closecall.dice.sources import Suspense
from closecall.rolls.attempts import Outcome
from closecall.scenarios.builtin import HIT_POINTS, ROUND
from closecall.store.campaign import Campaign
from closecall.views.frame.context import Context, Screen
from closecall.views.runs.run import RESULTS
from closecall.views.runs.tracks import TrackView, track_view
from closecall.words import number


class SeenParticipant(Struct, frozen=True):
    name: str
    status: str
    has_turn: bool


class SeenRun(Struct, frozen=True):
    name: str
    round: int | None
    tracks: list[TrackView]
    cast: list[SeenParticipant]
    last_roll: LastRoll | None
    dcs: list[str]
    events: list[str]
    ending: tuple[str, str, str] | None
    """Its result, name and text."""


class PlayersView(Struct, frozen=True):
    run: SeenRun | None
    suspense: Suspense | None
    outcome: Outcome | None = None
    """Of the tense moment, once it is over."""


class PlayersScreen(Screen, frozen=True):
    """The tablet turned round. `back` and `subject` lead to the GM's screen."""

    back: ScreenName
    subject: str


def players_view(campaign: Campaign) -> PlayersView:
    """The run on the GM's screen, or the one left for another tab, and any tense moment under way."""
    desk, pending = campaign.one(Desk), campaign.get(Pending)
    live = playable(campaign, desk.subject if desk.screen in ("run", "players") else desk.left_run)
    ending = None if pending else campaign.get(TenseEnding)
    scene = pending.question.suspense if pending else ending.scene if ending else None
    # The narration is a prompt for the GM, so it stays behind.
    suspense = scene and Suspense(
        scene.level, scene.faces, scene.total, scene.sides, paid_from=scene.paid_from
    )
    return PlayersView(_seen(live) if live else None, suspense, ending.roll.outcome if ending else None)


def players_screen(context: Context) -> PlayersScreen:
    return PlayersScreen("run" if context.subject else "check", context.subject)


def _seen(live: Live) -> SeenRun:
    board, setup, ended = live.board, live.setup, live.run.ended
    shown = live.desk.shown_to_players
    return SeenRun(
        name=setup.scenario.name,
        round=board.get(ROUND) if board.compiled.counts_rounds else None,
        tracks=[track_view(board, track) for track in setup.scenario.tracks if not track.secret],
        cast=[_participant(live, actor) for actor in board.compiled.turn_order],
        last_roll=live.run.last_roll,
        dcs=_open_dcs(live) if setup.reveals_dcs and not ended else [],
        events=[
            posted.notice.text
            for posted in live.run.posted
            if posted.id in shown and posted.id not in live.desk.read
        ],
        ending=(RESULTS[ended.result], ended.name, ended.text) if ended else None,
    )


def _participant(live: Live, actor: int) -> SeenParticipant:
    board = live.board
    member, status = board.compiled.cast[actor], board.out_of_play(actor) or ""
    if (
        not status
        and live.setup.reveals_hit_points
        and member.hit_points
        and board.compiled.side(actor) == "character"
    ):
        status = f"{board.get(HIT_POINTS, actor)} hp"
    has_turn = actor == live.actor and not live.run.ended and board.next_actor() is not None
    return SeenParticipant(member.name, status, has_turn)


def _open_dcs(live: Live) -> list[str]:
    board = live.board
    checks = ((approach, board.check(approach, live.actor)) for approach in board.options(live.actor))
    return [
        f"{approach.name}: {'AC' if check.attack else 'DC'} {number(check.dc)}"
        for approach, check in checks
        if check.dc is not None
    ]
