from typing import Any, Self

from pbem.engine.words import Words
from pbem.host.campaign.players import require_free
from pbem.host.inbound.reply import Command, Reply
from pbem.host.outbound.outbox import post
from pbem.mail.addresses import parse_address
from pbem.store.people import add_address


class Address(Command, frozen=True):
    address: str

    verb = "ADDRESS"
    aliases = ("NEW ADDRESS", "NEW EMAIL")
    syntax = "ADDRESS new@example.org"
    help = "Sends your mail to a new address, once you confirm. You may still write from the old one."
    example = "ADDRESS ann@example.net"
    needs_confirming = True

    @classmethod
    def parse(cls, words: Words, view: Any) -> Self:
        # Some clients turn a typed address into "ann@example.net <mailto:ann@example.net>".
        return cls(parse_address(words.text("the new address").rstrip(".").partition("<mailto:")[0]))

    def run(self, reply: Reply) -> None:
        sitting, person = reply.sitting, reply.person
        require_free(sitting, person.player, self.address)
        post(sitting, person, "notices/moved", address=self.address)
        add_address(sitting.session, person, self.address)
        person.address = self.address
        reply.note(f"Your mail now goes to {self.address}.")
