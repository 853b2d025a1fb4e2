from typing import Any, Self

from pbem.engine.errors import Refused
from pbem.engine.events import REFEREE
from pbem.engine.words import Words
from pbem.host.inbound.reply import Command, Reply
from pbem.host.outbound.outbox import post
from pbem.mail.addresses import parse_address
from pbem.store.people import add_address, sharing_with, writes_from


class Address(Command, frozen=True):
    address: str

    verb = "ADDRESS"
    aliases = ("NEW ADDRESS", "NEW EMAIL")
    syntax = "ADDRESS new@example.org"
    help = "Sends your mail to a new address, once you confirm. You may still write from the old one."
    example = "ADDRESS ann@example.net"
    needs_confirming = True
    guarded = True
    has_addresses = True

    @classmethod
    def parse(cls, words: Words, view: Any) -> Self:
        # Some clients turn a typed address into "ann@example.net <mailto:ann@example.net>".
        return cls(parse_address(words.text("the new address").rstrip(".").partition("<mailto:")[0]))

    def run(self, reply: Reply) -> None:
        sitting, person = reply.sitting, reply.person
        others = sharing_with(sitting.session, sitting.hosting.id, self.address) - {person.player}
        if others and not writes_from(sitting.session, person, self.address):
            whose = "the referee" if others == {REFEREE} else "another player"
            raise Refused(
                f"{self.address} belongs to {whose} in this campaign. Only the referee can share it."
            )
        post(sitting, person, "notices/moved", address=self.address)
        add_address(sitting.session, person, self.address)
        person.address = self.address
        reply.note(f"Your mail now goes to {self.address}.")
