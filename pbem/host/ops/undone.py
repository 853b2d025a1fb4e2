"""What a restore does to people's places, addresses and keys, which no log records."""

from pbem.store.database import Session
from pbem.store.people import Contact, contacts


def changes_of_people(present: Session, backup: Session) -> list[str]:
    """In sentences. A campaign that only the backup has is no change to anyone."""
    told, restored = [], contacts(backup)
    for campaign, before in contacts(present).items():
        if (after := restored.get(campaign)) is None:
            told.append(f"The backup has no campaign called {campaign}, so that is gone.")
        else:
            changes = (_change(before.get(player), after.get(player)) for player in before | after)
            told += [f"In {campaign}, {change}." for change in changes if change]
    return told


def _change(before: Contact | None, after: Contact | None) -> str:
    if not after:
        return f"{before.address} no longer has a place" if before else ""
    if not before:
        return f"{after.address} has a place again"
    if before.address != after.address:
        return f"{after.address} gets the mail again that was going to {before.address}"
    return "" if before.key == after.key else f"{after.address} has the backup's key again"
