"""Mailing the host as a player would, and watching for the mail to arrive."""

import time
from contextlib import closing
from datetime import datetime

from pbem.engine.errors import Refused
from pbem.host.core.host import Host
from pbem.host.core.keys import new_code, new_key, new_message_id
from pbem.host.inbound.fetching import PROBE, fetch
from pbem.host.outbound.outbox import reply_address
from pbem.mail.errors import Undelivered
from pbem.mail.outgoing import Outgoing, compose
from pbem.mail.transport import smtp
from pbem.mail.transport.imap import Line
from pbem.store.facts import recall_all


def probe(host: Host, now: datetime, seconds: float) -> str:
    """Return what was seen, or refuse with the likely cause."""
    mail = host.config.mail
    if not mail.smtp:
        raise Refused("Nothing can be sent until a mailbox is set (`pbem mailbox ADDRESS`).")
    tagged = reply_address(host, new_key())
    if not (fault := _fault_on_the_way(host, now, tagged, seconds)):
        return f"a mail to {tagged} arrived"
    if tagged != mail.address and not _fault_on_the_way(host, now, mail.address, seconds):
        raise Refused(
            f"A mail to {tagged} {fault}, though one to {mail.address} arrived. "
            "Players' replies would be lost. Turn plus addressing off, at the desk "
            "or with plus_addressing = false under [mail] in config.toml."
        )
    raise Refused(
        f"A mail to {tagged} {fault}. Check the spelling of the game's address, "
        "and that it is the mailbox which pbem reads."
    )


def _fault_on_the_way(host: Host, now: datetime, recipient: str, seconds: float) -> str:
    mail, token = host.config.mail, new_code()
    assert mail.smtp
    outgoing = Outgoing(
        sender=mail.address,
        sender_name=mail.name,
        recipient=recipient,
        reply_to="",
        message_id=new_message_id("", mail.address.partition("@")[2]),
        date=now,
        kind="notice",
        subject=f"{PROBE} ({token})",
        text="pbem doctor sent this mail to itself. You can delete it.",
        html="",
    )
    try:
        with smtp.connect(mail.smtp, host.home) as server:
            server.send(mail.address, recipient, compose(outgoing))
    except Undelivered as refusal:
        return f"was refused ({refusal})"
    end = time.monotonic() + seconds
    with closing(Line()) as line:
        while True:
            fetch(host, now, line)
            with host.database.reading() as session:
                if token in recall_all(session, PROBE).get("", ""):
                    return ""
            if time.monotonic() >= end:
                return f"did not arrive within {seconds:g} s"
            time.sleep(min(1, seconds / 10))
