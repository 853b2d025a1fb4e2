"""Giving the reader what the host knows: who writes, what stands, and what the answered mail offered."""

import re
from collections.abc import Sequence
from functools import cached_property

from pbem.engine.names import REFEREE_NAMES
from pbem.engine.order import Order, Step, Vocabulary
from pbem.engine.plans import DO, sent_orders
from pbem.engine.reading.completing import completed
from pbem.engine.reading.findings import Finding, Line, Remark, Unsure
from pbem.engine.reading.free_form import FreeFormReader
from pbem.engine.reading.grammar import Book
from pbem.engine.reading.lexicon import Lexicon
from pbem.engine.reading.offers import Offers
from pbem.engine.reading.pasting import with_pasted
from pbem.engine.reading.reader import Reader
from pbem.engine.reading.recogniser import Recogniser
from pbem.engine.reading.retracting import with_retractions
from pbem.engine.reading.wrapping import unwrapped
from pbem.engine.story import Suggestion
from pbem.engine.text import PARAGRAPH
from pbem.engine.turns import orders_for
from pbem.host.core.sitting import Sitting
from pbem.host.inbound.commands import Confirm
from pbem.host.inbound.commands.tell import Tell, way_to_name
from pbem.host.inbound.discretion import with_discretion
from pbem.host.inbound.one_tap import buttons_in, parted
from pbem.host.inbound.refereeing.answering import Answering
from pbem.host.inbound.reply import view_for
from pbem.host.outbound.outbox import as_sent
from pbem.reports.offers import dilemma_for, suggestions_for
from pbem.store.mail import find_mails
from pbem.store.tables import OutboxMail, Person

_REPLY_PREFIX = re.compile(r"^(?:\w{2,3}: ?)+")
_MAILS_SEARCHED = 8


class Understanding:
    """One person's mail, as things stood when it came. Asking changes nothing in the campaign."""

    def __init__(
        self, sitting: Sitting, person: Person, book: Book, answered: OutboxMail | None = None
    ) -> None:
        self._sitting, self._person, self._book = sitting, person, book
        self._answered = answered if answered and answered.person_id == person.id else None
        self._was_nameless = not person.referees and not sitting.campaign.living(person.player)
        self._pasted: set[str] = set()

    def read(self, own: Sequence[str], *, has_pictures: bool = False) -> list[Finding]:
        """Raises `Refused` if there are too many orders."""
        if self._person.referees:
            own = parted(self._book, own, self._sitting.campaign)
            return self.answering.read(own, has_pictures=has_pictures)
        recogniser, offers = self.recogniser(), Offers(self._offered, self._suggested)
        own = parted(self._book, own, recogniser.lexicon.view)
        is_free = self._sitting.game.free_form and self._sitting.campaign.living(self._person.player)
        lines = [line for line in unwrapped(own, recogniser) if line not in self._pasted]
        found = (FreeFormReader if is_free else Reader)(recogniser, offers).read(lines)
        if self._sitting.game.free_form and not is_free:
            found, self._pasted = with_pasted(found, lines, recogniser)
        found = with_retractions(found, recogniser, self._plan_sent)
        found = with_discretion(self._with_answer(found), self._sitting, self._person.player, self._answered)
        return completed(found, recogniser.lexicon, self._in_force)

    @cached_property
    def answering(self) -> Answering:
        return Answering(self._sitting, self._answered, self.recogniser(), Offers(self._offered))

    def in_subject(self, subject: str, found: Sequence[Finding]) -> list[Finding]:
        """A subject is often left over from another mail, so orders that stand only there are queried."""
        typed = _REPLY_PREFIX.sub("", subject[:200]).strip()
        taken = {each.order for each in found if isinstance(each, Line)}
        if "[" in typed or not typed or (taken and _REPLY_PREFIX.match(subject)):
            return []
        sees = self.recogniser()
        lines = [each for each in Reader(sees).read([typed]) if isinstance(each, Line)]
        is_new = any(each.order not in taken for each in lines)
        if not (is_new and all(sees.parses(each.text) for each in lines)):
            return []
        why = "This is only in the subject, where orders do not count."
        return [Unsure(typed, why, [[each.text for each in lines]])]

    def choices(self, doubt: Unsure, found: Sequence[Finding]) -> list[Suggestion]:
        """An answer replaces the plan, so each has the steps that were taken from round the doubt."""
        lexicon, choices = self.recogniser().lexicon, []
        taken = [each for each in found if each is doubt or _is_step(each, lexicon)]
        for orders in doubt.choices:
            lines: list[Finding] = [Line(text, self._book.kind_of(text), doubt.typed) for text in orders]
            if doubt.fits_plan and any(_is_step(line, lexicon) for line in lines):
                lines = [line for each in taken for line in (lines if each is doubt else [each])]
            whole = completed(lines, lexicon, self._in_force)
            texts = [each.text for each in whole if isinstance(each, Line)]
            label = self.answering.readers.label(orders) if self._person.referees else "; ".join(orders)
            choices.append(Suggestion(label, texts))
        return choices

    def recogniser(self) -> Recogniser:
        return Recogniser(Lexicon(self._book, view_for(self._sitting, self._person), self._known))

    @cached_property
    def _known(self) -> Vocabulary:
        campaign, person = self._sitting.campaign, self._person
        if person.referees:
            return {}
        names = {player: seat.character for player, seat in campaign.seats.items() if seat.character}
        others = [name for player, name in names.items() if player != person.player]
        known: Vocabulary = {
            "me": lambda view: filter(None, [names.get(person.player)]),
            "hearer": lambda view: [*others, *((name, "referee") for name in REFEREE_NAMES)],
            "nameless": lambda view: [""] * self._was_nameless,
            "last_plan": lambda view: filter(None, [self._last_plan()]),
        }
        return known if person.ready or person.away_until else {**known, "unready": "{end}"}

    def _plan_sent(self) -> Sequence[str]:
        return sent_orders(self._sitting.campaign, self._person.player).repeatable

    def _last_plan(self) -> str:
        return "\n".join(self._plan_sent() or self._sitting.campaign.seats[self._person.player].last_plan)

    def _with_answer(self, found: list[Finding]) -> list[Finding]:
        """What is no order in a reply to a fellow player's words is for him, and not for the referee."""
        about = self._answered and self._answered.about_id
        speaker = self._sitting.session.get(Person, about) if about else None
        remarks = PARAGRAPH.join(each.text for each in found if isinstance(each, Remark))
        if not (speaker and remarks) or speaker.referees:
            return found
        order = f"{Tell.verb} {way_to_name(speaker.player, self._sitting.campaign)}: {remarks}"
        rest = [each for each in found if not isinstance(each, Remark)]
        return [*rest, Unsure(remarks, "This has not been passed on to anyone.", [[order]])]

    def _in_force(self) -> list[Order]:
        game, campaign, player = self._sitting.game, self._sitting.campaign, self._person.player
        if self._person.referees or not campaign.living(player):
            return []
        orders = orders_for(game, campaign, player, sent_orders(campaign, player))
        return [*orders.standing, *orders.plan]

    def _suggested(self) -> Sequence[Suggestion]:
        game, campaign, player = self._sitting.game, self._sitting.campaign, self._person.player
        if self._person.referees:
            return ()
        view = game.view(campaign, player)
        options = dilemma.options if (dilemma := dilemma_for(game, campaign, player, view)) else ()
        return [
            *(Suggestion(each.label, each.orders) for each in options),
            *suggestions_for(game, campaign, player, view),
        ]

    def _offered(self) -> tuple[Sequence[Suggestion], str]:
        """Without its headers, a reply is taken to answer this turn's buttons, if their numbers agree.

        So is a player's reply to a receipt that has none, which on a phone ends the report's thread.
        """
        if answered := self._answered:
            buttons = buttons_in(as_sent(answered).html)
            if not self._is_current(answered):
                return buttons, "That answers a mail from a past turn."
            if buttons or answered.kind != "receipt" or self._person.referees:
                return buttons, ""
        rows = find_mails(self._sitting.session, OutboxMail, _MAILS_SEARCHED, person_id=self._person.id)
        each = (buttons_in(as_sent(row).html) for row in rows if self._is_current(row))
        sets = [buttons for buttons in each if buttons]
        # A code is for whoever has the mail that gave it.
        open_sets = [buttons for buttons in sets if not any(map(self._confirms, buttons))]
        longest = max(open_sets, key=len, default=[])
        if sets == open_sets and all(buttons == longest[: len(buttons)] for buttons in sets):
            return longest, ""
        return next(iter(open_sets), ()), "It is not clear which mail that answers."

    def _confirms(self, button: Suggestion) -> bool:
        return Confirm in map(self._book.kind_of, button.orders)

    def _is_current(self, row: OutboxMail) -> bool:
        return row.asks_for_turn >= self._sitting.campaign.turn


def _is_step(found: Finding, lexicon: Lexicon) -> bool:
    if not (isinstance(found, Line) and found.order and issubclass(found.order, Step)):
        return False
    return found.order.verb != DO and lexicon.book.parses(found.text, lexicon.view)
