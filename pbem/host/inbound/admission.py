"""Whether a mail is taken, held or ignored. The first of `RULES` that applies decides."""

from collections.abc import Callable
from typing import Any, NamedTuple

from pbem.engine.errors import Refused
from pbem.engine.reading.grammar import tidy
from pbem.host.core.identity import answered_mail, own_lines, returned_mail
from pbem.host.inbound.candidate import Candidate
from pbem.host.inbound.confirming import await_code
from pbem.host.inbound.fetching import file_under
from pbem.host.inbound.joining import ask_to_join, turn_away
from pbem.host.inbound.letting_in import seat_newcomer
from pbem.host.inbound.submit import read_mail
from pbem.host.outbound.outbox import query
from pbem.host.outbound.refusals import complaint_about, record_bounce
from pbem.mail.addresses import is_plain_address
from pbem.store import inbox
from pbem.store.statuses import ConfirmationKind, InboxStatus, Role
from pbem.store.tables import InboxMail

_QUITTING = ("QUIT", "STOP", "UNSUBSCRIBE")


class Rule(NamedTuple):
    name: str
    status: InboxStatus
    applies: Callable[[Candidate], object]
    sentence: str
    """For the referee. It may name a field of the `mail`."""
    then: Callable[[Candidate], None] = lambda _: None


def admit(candidate: Candidate) -> None:
    rule = next(rule for rule in RULES if rule.applies(candidate))
    candidate.row.mark(rule.status, rule.sentence.format(mail=candidate.mail), rule.name)
    rule.then(candidate)


def _note_return(c: Candidate) -> None:
    if not (returned := returned_mail(c.session, c.mail, c.row.arrived_at)):
        return
    c.row.campaign_id, c.row.person_id = returned.campaign_id, returned.person_id
    if c.mail.complaint:
        c.troubles += complaint_about(returned)
    elif (bounce := c.mail.bounce) and bounce.permanent:
        # Anyone can name a player's address. Only its reader and the provider know a mail's id and key.
        proven = bool(answered_mail(c.session, c.mail) or c.claim)
        c.troubles += record_bounce(c.session, c.now, returned, bounce, c.row.arrived_at, proven=proven)


def _ask_if_genuine(c: Candidate) -> None:
    """At the registered address of each one for whom it may speak."""
    for member in [c.keyholder] if c.keyholder else c.likely:
        person, has_key = member.person, member is c.keyholder
        c.row.campaign_id, c.row.person_id = person.campaign_id, person.id
        if has_key or not c.awaits_resume(member):
            what = {
                "person_id": person.id,
                "inbox_id": c.row.id,
                "lines": [line[:60] for line in member.orders[:3]],
            }
            code = await_code(c.session, c.now, person.campaign_id, ConfirmationKind.MAIL, **what)
            context: dict[str, Any] = {
                "code": code,
                "sender": c.row.sender,
                "has_key": has_key,
                "lines": member.orders,
            }
            topic = inbox.topic_of(c.row.id)
            context["others_key"] = bool(c.others_keys)
            if asked := query(member.sitting, person, "notices/held", topic, **context):
                c.row.answered_by(asked)


def _ask_newcomer(c: Candidate) -> None:
    assert c.joinable
    try:
        c.row.answered_by(ask_to_join(c.host, c.session, c.now, c.row.sender, c.joinable, c.row.id))
    except Refused as refusal:
        c.row.note += f" {refusal}"


def _seat_newcomer(c: Candidate) -> None:
    assert c.sitting and c.join_code
    c.session.delete(c.join_code)
    request = c.session.get(InboxMail, c.join_code.inbox_id) if c.join_code.inbox_id else None
    seat_newcomer(c.sitting, c.mail.sender, request, "Confirmed.", confirming=c.row)


def _refuse_alias(c: Candidate) -> None:
    hosting = c.joinable or (c.sitting and c.sitting.hosting)
    assert hosting
    _turn_away(c, "notices/same_mailbox", hosting.name)


def _turn_away(c: Candidate, template: str, name: str) -> None:
    c.row.answered_by(turn_away(c.host, c.session, c.now, c.row.sender, template, name))


def _tell_outsider(c: Candidate) -> None:
    assert c.keyholder
    c.row.answered_by(query(c.keyholder.sitting, c.keyholder.person, "notices/outside"))


def _answer_watcher(c: Candidate) -> None:
    assert c.keyholder
    sitting, person = c.keyholder.sitting, c.keyholder.person
    quits = any(tidy(line[:20]).rstrip(".!").upper() in _QUITTING for line in own_lines(c.mail)[:20])
    c.row.answered_by(query(sitting, person, "notices/watching", has_left=quits))
    if quits:
        person.player = f"{Role.GONE}/{person.id}"


def _read(c: Candidate) -> None:
    assert c.keyholder
    if c.row.released:  # If it was held before, its code must not have it read a second time.
        inbox.drop_codes_for(c.session, c.row.id, person_id=c.keyholder.person.id)
    read_mail(c.keyholder.sitting, c.keyholder.person, c.row, c.mail)


# Each rule relies on those above it not having applied. The names are stored.
# fmt: off
RULES = (
    Rule("before-restore", InboxStatus.WAITING, Candidate.predates_restore,
         "It came before a restore, so it may have been played or answered."),
    # A robot's mail is filed under a campaign only by this rule, so one seen there has been released.
    Rule("robot", InboxStatus.IGNORED, lambda c: c.mail.robot and not c.sitting,
         "Sent by a machine: {mail.robot}", _note_return),
    Rule("misfiled", InboxStatus.NEW, Candidate.is_misfiled,
         "It goes on to wherever its key or code now belongs.", lambda c: file_under(c.row, c.claim)),
    Rule("passed-on", InboxStatus.IGNORED, Candidate.only_passes_ours_on,
         "It encloses a mail of ours, comes from an unknown address, and has no order."),
    Rule("unknown-address", InboxStatus.HELD, Candidate.is_from_unknown_address,
         "It has a key but comes from an unknown address.", _ask_if_genuine),

    Rule("join-before-restore", InboxStatus.WAITING, Candidate.joins_before_import,
         "It came before a campaign was restored."),
    Rule("join-bad-address", InboxStatus.IGNORED,
         lambda c: c.joining is not None and not is_plain_address(c.row.sender),
         "It asks to join, from an address that cannot be written to."),
    Rule("join-twice", InboxStatus.IGNORED, Candidate.joins_twice,
         "It asks to join, from a player's address with another +tag. "
         "To let it in, add that address as a player (`pbem player add`).",
         _refuse_alias),
    Rule("join", InboxStatus.HELD, lambda c: c.joinable,
         "It asks to join a campaign.", _ask_newcomer),
    Rule("join-not-open", InboxStatus.IGNORED, lambda c: c.joining is not None,
         "It asks to join a campaign that is not open.",
         lambda c: _turn_away(c, "notices/not_open", c.joining or "")),
    Rule("join-confirmed", InboxStatus.DONE, lambda c: c.join_code,
         "It confirms a JOIN.", _seat_newcomer),
    Rule("join-bad-code", InboxStatus.IGNORED, lambda c: c.claim and not c.keyholder,
         "Its code is out of date or another address's, or the campaign has closed."),

    Rule("watcher", InboxStatus.DONE, lambda c: c.keyholder and c.keyholder.person.role is Role.WATCHER,
         "It is from a watcher, who can only QUIT.", _answer_watcher),
    Rule("outsider", InboxStatus.IGNORED, lambda c: c.keyholder and not c.keyholder.is_in,
         "The campaign has ended, or the player has left it.", _tell_outsider),
    Rule("unreadable", InboxStatus.MALFORMED, lambda c: c.keyholder and c.mail.problem,
         "{mail.problem}", _read),
    Rule("key-and-address", InboxStatus.DONE, lambda c: c.keyholder, "", _read),

    Rule("before-resume", InboxStatus.WAITING, lambda c: any(map(c.awaits_resume, c.likely)),
         "It came before the campaign was restored and resumed.", _ask_if_genuine),
    Rule("others-key", InboxStatus.HELD, lambda c: c.likely and c.others_keys,
         "It has someone else's key, and not its sender's.", _ask_if_genuine),
    Rule("no-key", InboxStatus.HELD, lambda c: c.likely, "It has no valid key.", _ask_if_genuine),
    Rule("no-orders", InboxStatus.IGNORED, lambda c: c.senders, "It has neither a key nor an order."),
    Rule("malformed", InboxStatus.MALFORMED, lambda c: c.mail.problem, "{mail.problem}"),
    Rule("no-sender", InboxStatus.MALFORMED, lambda c: not c.mail.sender, "It has no From address."),
    Rule("stranger", InboxStatus.IGNORED, lambda c: True, "It is from no player."),
)
# fmt: on
