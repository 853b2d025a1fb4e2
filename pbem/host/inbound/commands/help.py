from typing import Any, Self

from pbem.engine.reading.lexicon import Lexicon
from pbem.engine.words import Words, match_name
from pbem.host.inbound.reply import Command, Reply
from pbem.reports.reference import explain_order, in_plain_words, list_orders


class Help(Command, frozen=True):
    topic: str = ""

    verb = "HELP"
    syntax = "HELP [order]"
    help = "Lists the orders, or explains one."
    example = "HELP STATUS"
    for_referee = True
    informs = True
    phrasings = """
        HELP <- what (can|do) i do [now|next] | what (order|command) (are there|can i (send|give|use))
            <- how (do i play|does [this] game work) | (list|show [me]|send [me]) [all] (order|command) [list]
            <- what are my (option|choice|command)
        HELP {single} <- how (do|can|would) (i|we) {single}
        ~HELP <- i (am lost|need help) | help me
    """
    talk = "help (us|our|desk|line|yourself|{hearer})"

    @classmethod
    def parse(cls, words: Words, view: Any) -> Self:
        topic = words.rest().rstrip("?")
        if topic.lower() in ("", "me", "please", "orders"):
            return cls()
        found = words.book.find(topic)
        return cls(found[0].verb if found else match_name(topic, words.book.orders, "order"))

    def run(self, reply: Reply) -> None:
        book, lexicon = reply.book, Lexicon(reply.book, reply.view())
        if self.topic:
            answers = [explain_order(book.orders[self.topic], lexicon)]
        else:
            plain = [] if reply.person.referees else in_plain_words(lexicon)
            answers = plain + list_orders(book, reply.sitting.campaign.settings)
        reply.receipt.answers += [answer for answer in answers if answer not in reply.receipt.answers]
