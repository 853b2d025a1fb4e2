"""Mailing what happened between turns: a new character, a ruling, another player's challenge."""

from collections.abc import Sequence

from pbem.engine.characters import CharacterMade
from pbem.engine.company import companions
from pbem.engine.dice import Rolled
from pbem.engine.events import EVERYONE, Event
from pbem.host.core.identity import referee_plays
from pbem.host.core.schedule import iso
from pbem.host.core.sitting import Sitting
from pbem.host.outbound.outbox import envelope_for, may_answer, queue
from pbem.reports.mails import Occasion, render_report
from pbem.reports.narration import STORY, words_of
from pbem.reports.visibility import Accounts
from pbem.store.pictures import named_in
from pbem.store.statuses import Lane
from pbem.store.tables import Person

PRIVATE = "private"
"""The topic of a mail about something that its reader's companions do not know. His reply is secret too."""


def mail_results(
    sitting: Sitting,
    events: Sequence[Event],
    *,
    sender: Person | None = None,
    also: Sequence[str] = (),
    has_dice: bool = False,
) -> None:
    """Tell each player whom these events name of them, and `also` of these things.

    Their `sender` has a receipt, and needs only his dice, unless it `has_dice` too.
    """
    if not events:
        return
    chain, campaign = sitting.save(), sitting.campaign
    accounts = Accounts(sitting.game, campaign, events, named_in(sitting.session, sitting.hosting.id, events))
    made = {event.player for event in events if isinstance(event, CharacterMade)}
    rolled = {player for event in events if isinstance(event, Rolled) for player in event.seen_by}
    for player in dict.fromkeys(player for event in events for player in event.seen_by if player != EVERYONE):
        person = sitting.person(player)
        if (
            not person
            or player not in campaign.seats
            or sitting.has_left(person)
            or (has_dice and person is sender)
        ):
            continue
        told = [text for event in events if player in event.seen_by and (text := event.tell())]
        worth_telling = (
            told
            and person is not sender
            and (not sender or may_answer(sitting, person, Lane.EXTRA, "notice"))
        )
        if player in made or player in rolled or worth_telling:
            story = [words_of(event) for event in events if isinstance(event, STORY)]
            notice = "notices/story" if story else "notices/results"
            template, kind = ("welcome", "welcome") if player in made else (notice, "notice")
            occasion = Occasion(
                template, campaign.turn, iso(sitting.hosting.deadline), chain, referee_plays(sitting)
            )
            envelope = envelope_for(sitting, person)
            rendered = render_report(
                sitting.host.templates,
                accounts,
                accounts.of(player),
                person.address,
                envelope,
                occasion,
                story or [*told, *also],
            )
            row = queue(sitting, person, rendered, kind)
            row.is_answer = sender is not None
            if any(_is_private(sitting, player, each) for each in events if isinstance(each, STORY)):
                row.topic = PRIVATE
            if row.is_answer and player not in made:
                row.lane = Lane.EXTRA


def _is_private(sitting: Sitting, player: str, words: Event) -> bool:
    others = () if EVERYONE in words.seen_by else companions(sitting.game, sitting.campaign, player)
    return any(sitting.campaign.characters[name].player not in words.seen_by for name in others)
