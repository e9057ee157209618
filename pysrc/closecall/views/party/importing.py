"""The preview of a pasted or opened party."""

from msgspec import Struct

from closecall.campaign.party.importing import Incoming, PartyPaste, planned_import
from closecall.errors import Refusal
from closecall.reading.party.files import MOST_PARTY_BYTES
from closecall.reading.party.sheets import Ignored
from closecall.views.frame.context import Context, Screen
from closecall.views.party.screen import CharacterCard, character_card
from closecall.words import counted


class IncomingView(Struct, frozen=True):
    card: CharacterCard
    included: bool
    updates: str | None
    """The name of the member that it would update."""
    as_new: bool


class PartyImportScreen(Screen, frozen=True):
    text: str
    incoming: list[IncomingView]
    ignored: tuple[Ignored, ...]
    problem: str
    action: str | None
    """What the import will do, or None while there is nothing to import."""
    most_bytes: int


def party_import_screen(context: Context) -> PartyImportScreen:
    text = context.campaign.one(PartyPaste).text
    try:
        incoming, ignored = planned_import(context.campaign)
    except Refusal as refusal:
        return PartyImportScreen(
            text, [], (), refusal.message if text.strip() else "", None, MOST_PARTY_BYTES
        )
    views = [
        IncomingView(character_card(character), included, counterpart.name if counterpart else None, as_new)
        for character, counterpart, included, as_new in incoming
    ]
    return PartyImportScreen(text, views, ignored, "", _action(incoming), MOST_PARTY_BYTES)


def _action(incoming: list[Incoming]) -> str | None:
    are_new = [one.as_new or one.counterpart is None for one in incoming if one.included]
    added, updated = are_new.count(True), are_new.count(False)
    if added and updated:
        return f"Add {added} and update {updated}"
    return f"{'Add' if added else 'Update'} {counted(len(are_new), 'character')}" if are_new else None
