from collections.abc import Iterator
from typing import Any, Self

from pbem.engine.errors import Refused
from pbem.engine.words import Words
from pbem.host.inbound.reply import Command, Reply
from pbem.host.outbound.outbox import as_sent
from pbem.reports.check_page import CHECK_PAGE, check_page, how_to_check
from pbem.store.past_reports import past_reports

_NAMES = ("report.json", "report-before.json")


class Check(Command, frozen=True):
    verb = "CHECK DICE"
    aliases = ("CHECK",)  # A game's verb outranks an alias, so a game may have a CHECK of its own.
    syntax = "CHECK [DICE]"
    help = "Sends you a page that checks your dice in a browser, with your last two reports for it to read."
    example = "CHECK DICE"
    informs = guarded = True
    phrasings = """
        CHECK DICE <- [can i|may i|how (do|can|would) (i|we)] (check|verify|audit)
               ... [own|last] (dice|rolls|dice rolls)
            <- send [me] (check page|checker|dice checker) | are [these] dice (fair|rigged|honest)
            <- prove [that] [these] (dice|rolls) (are|were) (fair|honest)
            <- check [,] please
    """
    talk = "check {text}"

    @classmethod
    def parse(cls, words: Words, view: Any) -> Self:
        if words:
            raise Refused(
                "CHECK alone sends a page that checks your dice. To check a thing, write DO and how."
            )
        return cls()

    def run(self, reply: Reply) -> None:
        reports = dict(zip(_NAMES, _latest_reports(reply), strict=False))
        reply.receipt.attachments = {CHECK_PAGE: check_page(), **reports}
        if (answer := how_to_check(list(reports))) not in reply.receipt.answers:
            reply.receipt.answers.append(answer)


def _latest_reports(reply: Reply) -> Iterator[bytes]:
    """Each once, though it may have been sent again."""
    seen = {b""}
    for row in past_reports(reply.sitting.session, reply.person):
        if (report := as_sent(row).attachments.get("report.json", b"")) not in seen:
            seen.add(report)
            yield report
