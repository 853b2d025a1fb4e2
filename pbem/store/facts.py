"""Reading and writing the host's small facts."""

from datetime import datetime

from sqlalchemy import Integer, String, bindparam
from sqlmodel import Session, delete, func, select

from pbem.store.statements import found
from pbem.store.tables import Fact

_VALUES = select(Fact.value)
_BEGINNING = select(Fact.name, Fact.value).where(
    func.substr(Fact.name, 1, bindparam("length", type_=Integer)) == bindparam("prefix", type_=String)
)


def recall_all(session: Session, prefix: str) -> dict[str, str]:
    facts = session.exec(_BEGINNING, params={"length": len(prefix), "prefix": prefix})
    return {name.removeprefix(prefix): value for name, value in facts}


def recall_time(session: Session, name: str) -> datetime | None:
    value = next(iter(found(session, _VALUES, {"name": name})), None)
    return datetime.fromisoformat(value) if value else None


def remember(session: Session, name: str, value: str | datetime) -> None:
    session.merge(Fact(name=name, value=value if isinstance(value, str) else value.isoformat()))


def forget(session: Session, name: str) -> None:
    session.exec(delete(Fact).filter_by(name=name))
