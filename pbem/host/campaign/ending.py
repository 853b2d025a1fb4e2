"""Ending a campaign, and what its players are given to keep."""

import json
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from pbem.engine.events import REFEREE
from pbem.engine.json_forms import stream_json
from pbem.engine.streams import StreamRevealed, owner_of
from pbem.engine.text import listed, plural
from pbem.host.campaign.deadlines import withdraw_old_word
from pbem.host.campaign.publishing import press_for, zipped
from pbem.host.core.host import Host
from pbem.host.core.sitting import Sitting, Which, look, sit
from pbem.host.outbound.outbox import envelope_for, post, queue
from pbem.store.statuses import CampaignStatus, Role

MAX_CHRONICLE_BYTES = 5_000_000
"""A mail is a third larger than what it carries, and some servers take no more than 10 MB."""


class _Gifts(NamedTuple):
    head: str
    seeds: bytes
    chronicles: dict[str, dict[str, bytes]]
    """By player: one file, or none if it is too large."""


def end(host: Host, campaign: Which, now: datetime) -> list[str]:
    """Stop for good, and queue each player's chronicle and the referee's seeds. Say so, in sentences."""
    with sit(host, campaign, now) as sitting:  # This logs an upgrade, if one is due.
        sitting.require_live()
    with look(
        host, sitting.hosting.id, now
    ) as sitting:  # The whole log is read, which nobody should wait for.
        gifts = _gifts(sitting)
    with sit(host, campaign, now) as sitting:
        sitting.require_live()
        if sitting.log.head()[1] != gifts.head:
            gifts = _gifts(sitting)
        sitting.hosting.mark(CampaignStatus.ENDED)
        withdraw_old_word(sitting)
        for person in (people := sitting.players()):
            chronicle = gifts.chronicles[person.player]
            context = {"chronicle": next(iter(chronicle), "")}
            rendered = host.templates.render("notices/ended", envelope_for(sitting, person), **context)
            attachments = chronicle | {"referee-seeds.json": gifts.seeds}
            queue(sitting, person, replace(rendered, attachments=attachments), "notice")
        for person in (*sitting.referees(), *sitting.guests(Role.WATCHER)):
            post(sitting, person, "notices/over")
        without = [sitting.label(each.player) for each in people if not gifts.chronicles[each.player]]
        return _told(sitting.hosting.name, len(people), without)


def _gifts(sitting: Sitting) -> _Gifts:
    head = sitting.log.head()[1]
    revealed = (event for event in sitting.log.events() if isinstance(event, StreamRevealed))
    streams = [stream_json(stream) for stream in revealed if owner_of(stream.stream) == REFEREE]
    seeds = {"campaign": sitting.hosting.name, "chain": head, "streams": streams}
    players = [player for player, seat in sitting.campaign.seats.items() if seat.status != "left"]
    press = press_for(sitting, set(players), ended=True)
    chronicles = {player: _fit_to_mail(press.keepsake(player)) for player in players}
    return _Gifts(head, json.dumps(seeds, indent=1).encode(), chronicles)


def _fit_to_mail(page: bytes) -> dict[str, bytes]:
    """A phone opens a page with one tap, so a zip is only for what would not go otherwise."""
    plain = {"chronicle.html": page}
    if len(page) <= MAX_CHRONICLE_BYTES:
        return plain
    return {"chronicle.zip": packed} if len(packed := zipped(plain)) <= MAX_CHRONICLE_BYTES else {}


def _told(campaign: str, players: int, without: list[str]) -> list[str]:
    told = [f"{campaign} has ended. Its log can still be shown, verified, exported and published."]
    if served := players - len(without):
        told.append(f"The chronicle and the referee's seeds were queued for {plural(served, 'player')}.")
    if without:
        told.append(
            f"Only the seeds were queued for {listed(without)}, since the chronicle is too large to mail. "
            f"You can put it on a web site (`pbem publish {campaign} DIR`)."
        )
    return told
