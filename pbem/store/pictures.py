"""The referee's pictures. A log names each by its hash, and stays small."""

from collections.abc import Iterable
from hashlib import sha256

from sqlmodel import Session

from pbem.engine.acts import RulingMade
from pbem.engine.events import Event
from pbem.store.tables import StoredPicture


def keep(session: Session, campaign_id: int, data: bytes) -> str:
    name = sha256(data).hexdigest()
    session.merge(StoredPicture(campaign_id=campaign_id, hash=name, data=data))
    return name


def named_in(session: Session, campaign_id: int, events: Iterable[Event]) -> dict[str, bytes]:
    """An imported campaign has none of its earlier ones."""
    names = (name for event in events if type(event) is RulingMade for name in event.pictures)
    rows = (session.get(StoredPicture, (campaign_id, name)) for name in names)
    return {row.hash: row.data for row in rows if row}
