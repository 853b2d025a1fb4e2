from collections.abc import Mapping
from typing import Any, Self

from pbem.engine.acts import WordsPassed
from pbem.engine.errors import Refused
from pbem.engine.events import REFEREE
from pbem.engine.names import fault_in, quoted, shown
from pbem.engine.state import Campaign
from pbem.engine.text import listed
from pbem.engine.words import Words
from pbem.host.inbound.hearers import read_hearers, require_one_audience
from pbem.host.inbound.reply import Command, Reply
from pbem.host.outbound.forwarding import PLAYER
from pbem.host.outbound.outbox import DAY, post, share_of_one
from pbem.host.outbound.results import PRIVATE
from pbem.store import outbox
from pbem.store.statuses import Lane

_SLOTS = {
    "addressed_to": """
        (can|could|will|would|do|are|have|shall) (you|we) {question} ?
        (wait for|meet|follow|help|join) (me|us) {trail}
    """
}


class Tell(Command, frozen=True):
    words: str
    """The names and the text. Only the campaign can say where the names end."""

    verb = "TELL"
    syntax = "TELL name|names|party|everyone text"
    help = "Mails your words now to some characters' players, to your party, to everyone or to the referee."
    example = "TELL referee I will be late with next week's orders."
    free_text = True
    runs_on = True
    phrasings = """
        TELL {hearer}: {text} <- (tell|message|msg|dm|ask|warn|remind|whisper [to]) {hearer} [,] {text}
            <- let {hearer} know [,] {text} | [note|message] (to|for) {hearer} [only] , {text}
        TELL party: {text} <- (tell|message|warn) (party|group) [,] {text}
        TELL others: {text} <- (tell|message|warn) others [,] {text} | let (others|party) know [,] {text}
        ?TELL {hearer}: {text} <- (talk|speak|write) (to|with) {hearer} {text}
        ~TELL {hearer}: {addressed_to} <- {hearer} , {addressed_to}
    """
    vocabulary = _SLOTS
    talk = "tell (me|us|you|your|him|her|them|it|everyone|everybody|all)"

    @classmethod
    def parse(cls, words: Words, view: Any) -> Self:
        return cls(words.text("whom to tell, and what"))

    def run(self, reply: Reply) -> None:
        sitting = reply.sitting
        hearers, words = read_hearers(self.words, reply)
        called = listed([name if player == REFEREE else shown(name) for name, player in hearers.items()])
        text = words.text(f"what to tell {called}")
        require_one_audience(text, hearers, sitting.campaign)
        mail_words(reply, hearers, text)
        speaker = sitting.label(reply.person.player)
        for name, player in hearers.items():
            sitting.play(WordsPassed(speaker, name, text, seen_by=(player,)))
        reply.note(f"Your words are on their way to {called}.")


def mail_words(reply: Reply, hearers: Mapping[str, str], text: str) -> None:
    """`hearers` has each one's id by his name. Either all are mailed, or it is `Refused`."""
    sitting, player = reply.sitting, reply.person.player
    readers = []
    for name, hearer in hearers.items():
        if (reader := sitting.person(hearer)) is None:
            raise Refused(
                f"This campaign has no address for {'a referee' if hearer == REFEREE else shown(name)}."
            )
        readers += sitting.referees() if hearer == REFEREE else [reader]
    _require_room(reply, len(readers))
    speaker, back = shown(sitting.label(player)), way_to_name(player, sitting.campaign)
    for reader in readers:
        row = post(sitting, reader, "notices/told", speaker=speaker, back=back, words=text)
        row.lane, row.about_id = Lane.EXTRA, reply.person.id
        row.topic = f"{PLAYER} {player}" if reader.referees else PRIVATE * (len(hearers) == 1)


def _require_room(reply: Reply, mails: int) -> None:
    sitting = reply.sitting
    his = {"campaign_id": sitting.hosting.id, "turn": sitting.campaign.turn, "about_id": reply.person.id}
    sent = outbox.count_written(sitting.session, sitting.now - DAY, **his)
    if sent + mails > share_of_one(sitting.host):
        raise Refused(
            f"The game's mailbox may send only so much, and you have had {sent:,} TELLs mailed in a day. "
            + (
                "Send this one tomorrow."
                if mails == 1
                else f"This would be {mails} more. SAY reaches everyone."
            )
        )


def way_to_name(player: str, campaign: Campaign[Any]) -> str:
    """What follows `TELL` in an answer to this player."""
    name = campaign.seats[player].character
    if not name:
        return f"player {player}"
    return quoted(name) if fault_in(name, campaign, player) else name
