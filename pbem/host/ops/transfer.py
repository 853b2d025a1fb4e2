"""Exporting and importing one campaign. An export holds no address, key or unused seed."""

from datetime import datetime
from pathlib import Path
from typing import BinaryIO

import msgspec

from pbem.audit.export import Header, read_export, write_export
from pbem.engine.errors import Refused
from pbem.engine.events import REFEREE
from pbem.engine.registry import find_game
from pbem.host.campaign.campaigns import add_hosting
from pbem.host.campaign.players import register
from pbem.host.campaign.settings import OPTIONS
from pbem.host.core.host import Host
from pbem.host.core.schedule import iso, read_moment
from pbem.host.core.sitting import StoredCampaign, look_at_log
from pbem.host.ops.backups import refuse_live_database
from pbem.host.queries.audit_file import Progress, verify_file
from pbem.store.statuses import CampaignStatus
from pbem.store.tables import Hosting


class _Hosted(msgspec.Struct):
    """The part of an export's header that is the host's own."""

    schedule: str = "fri 18:00"
    timezone: str = "UTC"
    started_at: str = ""
    deadline: str = ""
    ended: bool = False
    options: dict[str, bool | int] = {}


def export_campaign(host: Host, campaign: str, target: Path, now: datetime) -> Header:
    refuse_live_database(host, target)
    with look_at_log(host, campaign, now) as stored, target.open("wb") as out:
        return write_campaign(stored, out)


def write_campaign(stored: StoredCampaign, out: BinaryIO) -> Header:
    hosting = stored.hosting
    hosted = _Hosted(
        hosting.schedule,
        hosting.timezone,
        iso(hosting.started_at),
        iso(hosting.deadline),
        hosting.status is CampaignStatus.ENDED,
        {name: getattr(hosting, name) for name in OPTIONS},
    )
    count, head = stored.log.head()
    header = Header(
        campaign=hosting.name, game=hosting.game, count=count, head=head, hosting=msgspec.to_builtins(hosted)
    )
    write_export(out, header, stored.log.entries())
    return header


def import_campaign(
    host: Host, source: Path, now: datetime, progress: Progress, name: str | None = None
) -> Hosting:
    """Audit an export and take it in, paused."""
    with source.open("rb") as file:
        header, entries = read_export(file)
        find_game(header.game)
        verdict = verify_file(source, (), None, progress)
        if not verdict.ok:
            raise Refused(f"{source} was not imported, since it fails its audit: {verdict.failure}")
        try:
            hosted = msgspec.convert(header.hosting, _Hosted)
        except msgspec.ValidationError as error:
            raise Refused(f"{source}, line 1: the header's hosting is damaged: {error}.") from None
        with host.database.writing() as session:
            started = read_moment(hosted.started_at) if hosted.started_at else now
            hosting = add_hosting(
                session, name or header.campaign, header.game, hosted.schedule, hosted.timezone, started
            )
            stored = StoredCampaign(session, hosting, now)
            stored.log.insert(entries)
            stored.log.snapshots.save(state := stored.log.state())
            hosting.turn, hosting.restored_at = state.turn, now
            hosting.mark(CampaignStatus.ENDED if hosted.ended else CampaignStatus.RESTORED)
            hosting.deadline = read_moment(hosted.deadline) if hosted.deadline else hosting.deadline
            for option in OPTIONS.keys() & hosted.options.keys():
                setattr(hosting, option, OPTIONS[option].read(option, str(hosted.options[option])))
            if host.config.referee:
                register(stored, REFEREE, host.config.referee)
    return hosting
