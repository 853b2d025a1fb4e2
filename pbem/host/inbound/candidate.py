"""One stored mail as the admission rules see it. Each fact is worked out once, and asking changes nothing."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from pbem.engine.errors import Refused
from pbem.engine.reading.findings import Line
from pbem.engine.reading.grammar import Book
from pbem.engine.reading.tokens import shouts
from pbem.host.campaign.players import has_place_by_alias
from pbem.host.core.host import RESTORED, Host
from pbem.host.core.identity import Claim, claim_of, keyholders, own_lines, wanted_campaign
from pbem.host.core.keys import scrubbed
from pbem.host.core.sitting import Sitting, open_campaign
from pbem.host.inbound.confirming import join_code, vouches_for_sender
from pbem.host.inbound.reply import view_for
from pbem.host.inbound.submit import book_for
from pbem.host.inbound.understanding import Understanding
from pbem.host.outbound.alerts import Trouble
from pbem.mail.incoming import Incoming
from pbem.store import people
from pbem.store.campaigns import any_restored_since, find_hosting, names_campaign, open_to_join
from pbem.store.database import Session
from pbem.store.facts import recall_time
from pbem.store.statuses import CampaignStatus, Role
from pbem.store.tables import Confirmation, Hosting, InboxMail, Person


@dataclass
class Member:
    """Someone in one campaign, for whom a mail may speak."""

    sitting: Sitting
    person: Person
    mail: Incoming

    @property
    def is_in(self) -> bool:
        """Whether he can give orders."""
        has_ended = self.sitting.hosting.status is CampaignStatus.ENDED
        return not (has_ended or self.sitting.has_left(self.person) or self.person.role is Role.WATCHER)

    @cached_property
    def _book(self) -> Book:
        return book_for(self.sitting.game, self.person)

    @cached_property
    def _lines(self) -> list[Line]:
        if self.person.role in (Role.WATCHER, Role.GONE):
            return []
        try:
            found = Understanding(self.sitting, self.person, self._book).read(own_lines(self.mail))
        except Refused:
            return [Line("(too many to show)", None)]
        return [each for each in found if isinstance(each, Line)]

    @property
    def orders(self) -> list[str]:
        """The mail's, to show to him when he is asked to confirm it."""
        return [scrubbed(line.text[:300]) for line in self._lines]

    def surely_orders(self) -> bool:
        """Whether they are more than a friend's "Do come to dinner" or "Where am I?"."""
        view = view_for(self.sitting, self.person)
        return any(
            shouts(line.typed or line.text)
            or (not (kind.free_text or (line.typed and kind.informs)) and self._book.parses(line.text, view))
            for line in self._lines
            if (kind := line.order)
        )


@dataclass
class Candidate:
    host: Host
    session: Session
    now: datetime
    row: InboxMail
    mail: Incoming
    sitting: Sitting | None = None
    """Of the campaign under which the mail is filed; None in the lobby."""
    troubles: list[Trouble] = field(default_factory=list)
    """For alerts, once the transaction is over."""

    @cached_property
    def claim(self) -> Claim | None:
        return claim_of(self.session, self.mail)

    @cached_property
    def keyholder(self) -> Member | None:
        """Whose key or code it has."""
        person = self.claim and self.claim.person
        return Member(self.sitting, person, self.mail) if self.sitting and person else None

    @cached_property
    def senders(self) -> list[Member]:
        """Whoever plays or referees from its address. This locks their campaigns."""
        members = []
        for person in people.at(self.session, self.mail.sender):
            hosting = find_hosting(self.session, person.campaign_id, lock=True)
            if hosting.status is not CampaignStatus.ENDED:
                sitting = open_campaign(self.host, self.session, hosting, self.now)
                members.append(Member(sitting, person, self.mail))
        return [member for member in members if member.is_in]

    @cached_property
    def others_keys(self) -> set[int]:
        """The campaigns whose keys it has, if none of them is its sender's. He has replied to all, say."""
        return set() if self.claim else {each.campaign_id for each in keyholders(self.session, self.mail)}

    @cached_property
    def likely(self) -> list[Member]:
        """Those of `senders` for whom a mail without a key seems to be meant."""
        named = [each for each in self.senders if each.person.campaign_id in self.others_keys] or [
            each for each in self.senders if each.sitting.hosting.name in self.mail.subject.lower()
        ]
        sure = [each for each in named or self.senders if each.surely_orders()]
        # In a shared mailbox, a player's mail with no order in it is just a letter to his friend.
        if not sure and self.others_keys:
            return named
        if sure or not self.host.dedicated:
            return sure
        return [each for each in named or self.senders if each.orders or not each.person.referees]

    @cached_property
    def joining(self) -> str | None:
        """The campaign that an outsider asks to join. The name may be empty."""
        if self.keyholder and not self.keyholder.is_in:
            wanted = wanted_campaign(self.mail)
            return self.keyholder.sitting.hosting.name if wanted == "" else wanted
        if self.claim or not self.mail.sender or (wanted := wanted_campaign(self.mail)) is None:
            return None
        playing = {each.sitting.hosting.name for each in self.senders if not each.person.referees}
        # A player's "Join tomorrow", which names no campaign, must not hide the orders beside it.
        elsewhere = wanted not in playing and names_campaign(self.session, wanted)
        return wanted if elsewhere or not playing else None

    @cached_property
    def joinable(self) -> Hosting | None:
        return None if self.joining is None else open_to_join(self.session, self.joining)

    @cached_property
    def join_code(self) -> Confirmation | None:
        outside = not (self.keyholder and self.keyholder.is_in)
        return join_code(self.sitting, self.mail) if self.sitting and outside else None

    def joins_twice(self) -> bool:
        hosting = self.sitting.hosting if self.sitting and self.join_code else self.joinable
        return hosting is not None and has_place_by_alias(self.session, hosting.id, self.mail.sender)

    def only_passes_ours_on(self) -> bool:
        holder = self.keyholder
        return bool(
            self.mail.encloses_ours and holder and self.is_from_unknown_address() and not holder.orders
        )

    def predates(self, restore: datetime | None) -> bool:
        return restore is not None and self.row.arrived_at <= restore and not self.row.released

    def predates_restore(self) -> bool:
        sitting = self.sitting
        return self.predates(sitting.hosting.restored_at if sitting else recall_time(self.session, RESTORED))

    def joins_before_import(self) -> bool:
        asks = not (self.claim or self.row.released) and wanted_campaign(self.mail) is not None
        return asks and any_restored_since(self.session, self.row.arrived_at)

    def awaits_resume(self, member: Member) -> bool:
        hosting = member.sitting.hosting
        return hosting.status is CampaignStatus.RESTORED or self.predates(hosting.restored_at)

    def is_misfiled(self) -> bool:
        return self.row.campaign_id != (self.claim.campaign_id if self.claim else None)

    def is_from_unknown_address(self) -> bool:
        holder = self.keyholder
        if not holder or people.writes_from(self.session, holder.person, self.mail.sender):
            return False
        return not vouches_for_sender(holder.sitting, holder.person, self.mail)
