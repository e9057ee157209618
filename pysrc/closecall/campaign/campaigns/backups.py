"""Backups: every stored text as it is, so that even a damaged record is kept."""

import time
from typing import NamedTuple

import msgspec
from msgspec import Struct

from closecall.campaign.campaigns.commands import (
    MOST_CAMPAIGNS,
    campaigns,
    put_in,
    require_campaign,
    require_campaign_room,
    switch_to,
)
from closecall.campaign.campaigns.records import CampaignName
from closecall.campaign.frame.commands import Command
from closecall.campaign.frame.files import file_name
from closecall.campaign.frame.navigation import Navigation
from closecall.campaign.frame.questions import Pending
from closecall.characters.model import Id
from closecall.dice.sources import Dice
from closecall.errors import Refusal
from closecall.formats import read_versioned
from closecall.store.campaign import DEVICE
from closecall.store.log import Entry
from closecall.store.records import Record, Seconds, record_kinds
from closecall.store.texts import SET_ASIDE, Store, read_record
from closecall.store.transaction import File, Transaction
from closecall.store.versions import BACKUP
from closecall.words import unused_name

MOST_BACKUP_BYTES = 100_000_000

_MOST_MISSING_STEPS = 1000


class Backup(Struct, frozen=True, tag_field="version", tag=BACKUP.version):
    made: Seconds
    open: str
    """The campaign that was open."""
    records: dict[str, str]


class LastBackup(Record, frozen=True):
    kind = "backup"
    logged = False
    device_wide = True

    at: Seconds = 0


class Restorable(NamedTuple):
    """What a backup holds. `store` has only records that can be read; `damaged` has the rest."""

    made: int
    open: str
    store: Store
    damaged: dict[str, str]


def read_backup(text: str) -> Restorable:
    backup = read_versioned(text, Backup, "backup", BACKUP, MOST_BACKUP_BYTES)
    kinds = record_kinds()
    sound, damaged = {}, {}
    for key, record in backup.records.items():
        owner, kind, record_id = [*key.split("/", 2), "", ""][:3]
        # A half-answered roll is not worth carrying to another day.
        if owner == DEVICE or kind in (Navigation.kind, Pending.kind):
            continue
        if owner not in ("", SET_ASIDE) and _is_sound(
            record, kinds.get(kind), record_id, len(backup.records)
        ):
            sound[f"{owner}/{kind}/{record_id}"] = record
        else:
            damaged[key] = record
    store = Store(sound)
    count = len(campaigns(store))
    if count > MOST_CAMPAIGNS:
        raise Refusal(f"This backup holds more than the limit of {MOST_CAMPAIGNS} campaigns.", "limit")
    if not count:
        why = "its records are damaged or come from a newer Close Call" if damaged else "it is empty"
        raise Refusal(f"This backup has no campaign to restore: {why}.", "missing")
    return Restorable(backup.made, backup.open, store, damaged)


def restore(transaction: Transaction, backup: Restorable) -> None:
    """Adds each campaign beside those that are here, and opens the one that was open."""
    incoming = campaigns(backup.store)
    require_campaign_room(transaction.store, len(incoming))
    new_ids = {campaign.id: transaction.new_id() for campaign in incoming}
    for key, text in backup.store.texts():
        owner, _, rest = key.partition("/")
        if owner in new_ids:
            transaction.unlogged_texts[f"{new_ids[owner]}/{rest}"] = text
    opened = backup.open if backup.open in new_ids else incoming[0].id
    for campaign, name in zip(incoming, restored_names(transaction.store, backup), strict=True):
        is_deleted = campaign.one(CampaignName).deleted and campaign.id != opened
        put_in(transaction, new_ids[campaign.id], CampaignName(name, is_deleted))
    kept = set(transaction.store.folder(SET_ASIDE).values())
    for key, text in backup.damaged.items():
        if text not in kept:
            name = key.removeprefix(f"{SET_ASIDE}/").replace("/", ".")[-80:]
            transaction.unlogged_texts[f"{SET_ASIDE}/{transaction.new_id()}.{name}"] = text
    switch_to(transaction, new_ids[opened])


def restored_names(store: Store, backup: Restorable) -> list[str]:
    """What the backup's campaigns will be called here."""
    taken = [campaign.one(CampaignName).name for campaign in campaigns(store)]
    here = len(taken)
    for campaign in campaigns(backup.store):
        taken.append(unused_name(campaign.one(CampaignName).name, taken))
    return taken[here:]


def damaged_texts(store: Store) -> dict[str, str]:
    """Those found so far, and those set aside earlier."""
    found = {key: store.text(key) or "" for key in sorted(store.unreadable)}
    return found | {f"{SET_ASIDE}/{name}": text for name, text in store.folder(SET_ASIDE).items()}


def _is_sound(text: str, kind: type[Record] | None, record_id: str, records: int) -> bool:
    if kind is None or kind.device_wide:
        return False
    try:
        record = read_record(text, kind)
    except Refusal:
        return False
    # The log is walked by number, so a wild one would make every screen wait.
    if kind is Entry and not (record_id.isdecimal() and int(record_id[:20]) <= records + _MOST_MISSING_STEPS):
        return False
    return record.id == record_id


def _backup_file(transaction: Transaction, title: str, records: dict[str, str]) -> File:
    day = time.strftime("%Y-%m-%d", time.localtime(transaction.now))
    text = msgspec.json.format(
        msgspec.json.encode(Backup(transaction.now, transaction.id, records)), indent=1
    ).decode()
    return File(file_name(f"{title} {day}", "json"), "application/json", text)


class BackUp(Command, frozen=True):
    """Everything, or else one campaign. It reads memory, so it works while storage does not."""

    campaign: Id = ""

    def decide(self, transaction: Transaction, dice: Dice) -> None:
        if self.campaign:
            title = require_campaign(transaction.store, self.campaign).one(CampaignName).name
            records = {
                key: text for key, text in transaction.store.texts() if key.startswith(f"{self.campaign}/")
            }
        else:
            title, records = "Close Call backup", dict(transaction.store.texts())
            transaction.put(LastBackup(transaction.now))
        transaction.file = _backup_file(transaction, title, records)


class ExportDamaged(Command, frozen=True):
    """They are then set aside: still kept and listed, but no longer announced at every launch."""

    def decide(self, transaction: Transaction, dice: Dice) -> None:
        transaction.file = _backup_file(
            transaction, "Close Call damaged records", damaged_texts(transaction.store)
        )
        transaction.unlogged_texts = dict.fromkeys(transaction.store.unreadable)


BackupCommand = BackUp | ExportDamaged
