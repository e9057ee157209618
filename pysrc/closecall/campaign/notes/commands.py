"""Pages of prepared notes, and the commands that keep and use them."""

from msgspec.structs import replace

from closecall.campaign.frame.commands import Command, Rolling
from closecall.campaign.frame.navigation import go
from closecall.campaign.library.records import expected_party
from closecall.campaign.notes.records import LONGEST_PAGE, LONGEST_TITLE, Bookmark, NotePage, pages_of
from closecall.campaign.runs.records import Run, RunScenario
from closecall.campaign.runs.starting import set_up
from closecall.campaign.runs.steps import start_run
from closecall.characters.model import Id
from closecall.dice.sources import Dice
from closecall.errors import Refusal
from closecall.reading.challenges.notation import find_challenges
from closecall.scenarios.parts import Label
from closecall.scenarios.shapes import SHAPES, from_shape
from closecall.store.transaction import Transaction
from closecall.words import unused_name

_SAMPLE = (
    "The mill has stood idle since the flood. Its wheel is slick with weed (Climb ATC +7/DC 15), "
    "and the loft door is barred from inside: DC 18 Athletics breaks it.\n"
    "The miller’s widow watches from her porch. Diplomacy PTC +5: she mentions a light in the loft.\n"
    "Anyone who steps on the rotten boards rolls Dex -2 or drops into the race.\n"
    "Freeing the wheel takes 4 successes before 3 failures, DC 14."
)


def add_page(transaction: Transaction, title: str, text: str) -> None:
    """Adds a page under a title of its own, and turns to it: to write, if it is empty."""
    pages = pages_of(transaction)
    title = unused_name(title, (page.title for page in pages), LONGEST_TITLE)
    page = NotePage(title, text, pages[-1].position + 1 if pages else 0, id=transaction.new_id())
    transaction.put(page)
    transaction.put(Bookmark(page.id, writing=not text))
    transaction.title = f"Add {title} to the notes"


class AddPage(Command, frozen=True):
    sample: bool = False

    def decide(self, transaction: Transaction, dice: Dice) -> None:
        if self.sample:
            add_page(transaction, "The old mill", _SAMPLE)
        else:
            add_page(transaction, "New page", "")


class TurnToPage(Command, frozen=True):
    page: Id
    writing: bool = False

    def decide(self, transaction: Transaction, dice: Dice) -> None:
        transaction.put(Bookmark(self.page, self.writing))


class WritePage(Command, frozen=True):
    """Sent at every key. A stretch of typing is one step to undo."""

    page: Id
    text: str

    def decide(self, transaction: Transaction, dice: Dice) -> None:
        page = transaction.require(NotePage, self.page)
        if len(self.text) > LONGEST_PAGE:
            cause = f"A page holds up to {LONGEST_PAGE:,} characters, so this is not saved yet."
            raise Refusal(f"{cause} Move some of it to a new page.", "limit", "text")
        transaction.put(replace(page, text=self.text))
        transaction.title, transaction.merges = f"Write in {page.title}", f"page {page.id}"


class RenamePage(Command, frozen=True):
    page: Id
    title: str

    def decide(self, transaction: Transaction, dice: Dice) -> None:
        page, title = transaction.require(NotePage, self.page), " ".join(self.title.split())
        if not 0 < len(title) <= LONGEST_TITLE:
            raise Refusal(f"A page needs a title of up to {LONGEST_TITLE} characters.", field="title")
        # Tries are counted under the page's title, so two pages must not share one.
        if any(
            other.title.casefold() == title.casefold() for other in pages_of(transaction) if other != page
        ):
            raise Refusal("Another page has that title.", field="title")
        transaction.put(replace(page, title=title))
        transaction.title = f"Rename {page.title} to {title}"


class DeletePage(Command, frozen=True):
    page: Id

    def decide(self, transaction: Transaction, dice: Dice) -> None:
        transaction.title = f"Delete {transaction.require(NotePage, self.page).title}"
        transaction.delete(NotePage, self.page)
        transaction.put(Bookmark(self.page))


class PlayWrittenChallenge(Rolling, frozen=True):
    """Starts a complex test as written, or returns to the open run that was started from `name`.

    Where the text gives no DC, it opens the set-up instead.
    """

    notation: str
    name: Label

    def decide(self, transaction: Transaction, dice: Dice) -> None:
        for run in transaction.all(Run):
            run_scenario = None if run.ended else transaction.get(RunScenario, run.id)
            if run_scenario and self.name in (run_scenario.source, run_scenario.scenario.name):
                go(transaction, "run", run.id)
                return
        found = next(find_challenges(self.notation), None)
        if found is None:
            raise Refusal("That is not a complex test, such as “5 successes before 3 failures”.")
        scenario = replace(from_shape(found.shape), name=SHAPES[found.shape.kind][0])
        if found.names_dc:
            start_run(transaction, dice, scenario, expected_party(transaction), source=self.name)
        else:
            set_up(transaction, scenario, found.shape, self.name)


NotesCommand = AddPage | TurnToPage | WritePage | RenamePage | DeletePage | PlayWrittenChallenge
