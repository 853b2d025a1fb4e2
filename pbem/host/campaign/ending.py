"""Ending a campaign."""

import json
from dataclasses import replace
from datetime import datetime

from pbem.engine.events import REFEREE
from pbem.engine.json_forms import stream_json
from pbem.engine.streams import StreamRevealed, owner_of
from pbem.host.campaign.deadlines import (
    withdraw_old_word,
)
from pbem.host.core.host import Host
from pbem.host.core.sitting import sit
from pbem.host.outbound.outbox import envelope_for, queue
from pbem.store.statuses import CampaignStatus


def end(host: Host, campaign: str, now: datetime) -> None:
    """Stop for good, and give the players the referee's seeds."""
    with sit(host, campaign, now) as sitting:
        sitting.require_live()
        sitting.hosting.mark(CampaignStatus.ENDED)
        withdraw_old_word(sitting)
        revealed = (event for event in sitting.log.events() if isinstance(event, StreamRevealed))
        streams = [stream_json(stream) for stream in revealed if owner_of(stream.stream) == REFEREE]
        seeds = {"campaign": sitting.hosting.name, "chain": sitting.log.head()[1], "streams": streams}
        attachments = {"referee-seeds.json": json.dumps(seeds, indent=1).encode()}
        for person in sitting.players():
            rendered = host.templates.render("notices/ended", envelope_for(sitting, person))
            queue(sitting, person, replace(rendered, attachments=attachments), "notice")
