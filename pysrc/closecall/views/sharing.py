"""The share sheet and the preview of what arrives. Both only answer: neither stores anything."""

from urllib.parse import urlsplit

import msgspec
from msgspec import Struct

from closecall.campaign.draft import File
from closecall.campaign.shelf import campaigns
from closecall.campaign.state import Campaign
from closecall.errors import Refusal
from closecall.exchange.arrivals import Origin, opened
from closecall.exchange.backups import Restorable, restored_names
from closecall.exchange.file_names import file_name
from closecall.exchange.link_codec import encode_link
from closecall.exchange.parcels import Shareable, SharedParty, packed
from closecall.exchange.party_merge import counterparts
from closecall.views.campaign import contents_of
from closecall.words import counted, day_of, listed

LONGEST_CHAT_LINK = 2000

_OWN_DEVICE = ("localhost", "127.0.0.1", "::1")


class ShareView(Struct, frozen=True, tag=True):
    kind: str
    title: str
    link: str | None
    fits: bool
    """The link is short enough for a chat message and a QR code."""
    notes: list[str]
    file: File


class ArrivalView(Struct, frozen=True, tag=True):
    kind: str
    title: str
    lines: list[str]
    note: str
    action: str
    can_merge: bool = False


Handout = ShareView | ArrivalView


class PrepareShare(Struct, frozen=True, tag=True):
    what: Shareable
    subject: str
    address: str
    """The app's own, without a fragment."""

    def answer(self, campaign: Campaign) -> ShareView:
        parcel = packed(campaign, self.what, self.subject)
        kind, title, _, _ = parcel.shared.described(campaign)
        content = msgspec.json.encode(parcel)
        file = File(
            file_name(f"{title} {kind}", "json"), "application/json", msgspec.json.format(content).decode()
        )
        try:
            link = f"{self.address}#{encode_link(content)}"
        except Refusal as refusal:
            return ShareView(kind, title, None, False, [f"{refusal.message} Send it as a file."], file)
        fits = len(link) <= LONGEST_CHAT_LINK
        notes = []
        if not fits:
            notes.append(
                f"At {len(link):,} characters this link is too large for a QR code, "
                f"and for chat apps, which stop at {LONGEST_CHAT_LINK:,}. Send it as a file."
            )
        if urlsplit(self.address).hostname in _OWN_DEVICE:
            notes.append(
                "This address works only on this device. Others can paste the link into their own app."
            )
        return ShareView(kind, title, link, fits, notes, file)


class PreviewArrival(Struct, frozen=True, tag=True):
    origin: Origin

    def answer(self, campaign: Campaign) -> Handout:
        arrived = opened(self.origin)
        if isinstance(arrived, Restorable):
            return _backup_view(campaign, arrived)
        kind, title, lines, action = arrived.described(campaign)
        known = counterparts(campaign.party(), arrived.characters) if isinstance(arrived, SharedParty) else []
        if names := [member.name for member in known if member]:
            note = f"Your party already has {listed(names)}. Adding makes a second of each."
            return ArrivalView(kind, title, lines, note, action, can_merge=True)
        return ArrivalView(kind, title, lines, "You get a copy. Nothing of yours is overwritten.", action)


Query = PrepareShare | PreviewArrival


def _backup_view(campaign: Campaign, backup: Restorable) -> ArrivalView:
    pairs = zip(restored_names(campaign.store, backup), campaigns(backup.store), strict=True)
    lines = [f"{name}: {contents_of(incoming)}" for name, incoming in pairs]
    action = f"Restore {counted(len(lines), 'campaign')}"
    if backup.damaged:
        lines.append(f"{counted(len(backup.damaged), 'damaged record')} will be kept aside, for export.")
    note = "These are added beside your own campaigns. Nothing of yours is overwritten."
    return ArrivalView("Backup", f"Made on {day_of(backup.made)}", lines, note, action)
