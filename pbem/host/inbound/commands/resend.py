from typing import Any, Self

from sqlmodel import col, select

from pbem.engine.errors import Refused
from pbem.engine.words import Words
from pbem.host.inbound.reply import Command, Reply
from pbem.host.outbound.outbox import as_sent, envelope_for, may_answer, queue
from pbem.reports.templates import Rendered
from pbem.store.tables import OutboxMail


class Resend(Command, frozen=True):
    turn: int = 0

    verb = "RESEND"
    syntax = "RESEND [turn]"
    help = "Sends your last report again, or that turn's."
    example = "RESEND 1"

    @classmethod
    def parse(cls, words: Words, view: Any) -> Self:
        words.take("TURN")
        return cls(words.maybe_number("turn", 1, 10**6) or 0)

    def text(self) -> str:
        return f"RESEND {self.turn}" if self.turn else "RESEND"

    def run(self, reply: Reply) -> None:
        sitting, person = reply.sitting, reply.person
        query = select(OutboxMail).where(OutboxMail.person_id == person.id, OutboxMail.status != "cancelled")
        if self.turn:
            query = query.where(OutboxMail.kind == "report", OutboxMail.turn == self.turn)
        else:
            query = query.where(col(OutboxMail.kind).in_(("report", "welcome", "invitation")))
        row = sitting.session.exec(
            query.order_by(col(OutboxMail.turn).desc(), col(OutboxMail.id).desc())
        ).first()
        if row is None:
            raise Refused("You have no such report. STATUS shows how things stand.")
        if not may_answer(sitting, person, row.kind):
            raise Refused("That is enough reports for one day. Ask again tomorrow.")
        sent = as_sent(row)
        again = Rendered(sent.subject, sent.text, sent.html, sent.images, sent.attachments)
        copy = queue(sitting, person, again, row.kind, envelope_for(sitting, person))
        copy.turn, copy.is_answer = row.turn, True
        reply.note(f'"{sent.subject}" is sent again.')
