from typing import Any, Self

from pbem.engine.acts import WordsPassed
from pbem.engine.errors import Refused
from pbem.engine.events import REFEREE
from pbem.engine.words import Words
from pbem.host.inbound.reply import Command, Reply
from pbem.host.outbound.outbox import answer


class Tell(Command, frozen=True):
    words: str
    """The name and the text. Only the campaign can say where the name ends."""

    verb = "TELL"
    syntax = "TELL name text"
    help = "Mails your words to one character's player, or to the referee, now."
    example = "TELL referee I will be late with next week's orders."
    free_text = True

    @classmethod
    def parse(cls, words: Words, view: Any) -> Self:
        return cls(words.text("whom to tell, and what"))

    def run(self, reply: Reply) -> None:
        sitting, campaign = reply.sitting, reply.sitting.campaign
        names = {seat.character: player for player, seat in campaign.seats.items() if seat.status != "left"}
        names = {name: player for name, player in names.items() if name} | {"referee": REFEREE}
        words = Words(self.words, reply.book)
        if self.words.lower().startswith("the ref"):
            words.take("THE")
        name = words.leading_name(names, "character")
        text, reader = words.text(f"what to tell {name}"), sitting.person(names[name])
        if reader is None:
            raise Refused(
                f"This campaign has no address for {'a referee' if names[name] == REFEREE else name}."
            )
        speaker = sitting.label(reply.person.player)
        sitting.play(WordsPassed(speaker, name, text, seen_by=(reader.player,)))
        if answer(sitting, reader, "notices/told", speaker=speaker, words=text):
            reply.note(f"Your words are on their way to {name}.")
        else:
            reply.note(f"{name} has had much mail today, and will read your words after the turn.")
