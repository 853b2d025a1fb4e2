from typing import Any, Self

from pbem.engine.text import MAX_TEXT, paragraphs, plural
from pbem.engine.words import Words
from pbem.host.campaign.campaigns import announce
from pbem.host.inbound.reply import Command, Reply


class Announce(Command, frozen=True):
    words: str

    verb = "ANNOUNCE"
    syntax = "ANNOUNCE text"
    help = "Mails every player now, outside the story. It is not logged."
    example = "ANNOUNCE No turn in the week of the fair."
    for_referee = True
    free_text = True
    runs_on = True

    @classmethod
    def parse(cls, words: Words, view: Any) -> Self:
        words.take("¶")
        return cls(words.text("what to announce", MAX_TEXT))

    def run(self, reply: Reply) -> None:
        sitting = reply.sitting
        players = announce(sitting.host, sitting, "\n".join(paragraphs(self.words)), sitting.now)
        reply.note(f"Your announcement is on its way to {plural(players, 'player')}.")
