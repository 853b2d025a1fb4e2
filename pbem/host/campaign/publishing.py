"""A campaign's chronicle as a static site: in a folder, or in a zip."""

from collections.abc import Collection, Mapping
from datetime import datetime
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from pbem.engine.collector import uncollected
from pbem.host.campaign.site_folder import SiteFolder
from pbem.host.core.host import Host
from pbem.host.core.keys import scrubbed
from pbem.host.core.sitting import Sitting, look
from pbem.reports.check_page import check_page
from pbem.reports.chronicle.pages import Cover, Press
from pbem.reports.chronicle.record import read_chronicle
from pbem.store.statuses import CampaignStatus


def publish(host: Host, campaign: str, folder: Path, now: datetime, *, spoilers: bool = False) -> int:
    """Return how many pages were written."""
    with look(host, campaign, now) as sitting:
        target = SiteFolder(host, folder)
        files = site_files(sitting, spoilers=spoilers)
    target.replace(files)
    return len(files)


def site_files(sitting: Sitting, *, spoilers: bool) -> dict[str, bytes]:
    ended = sitting.hosting.status is CampaignStatus.ENDED
    press = press_for(sitting, sitting.campaign.seats if spoilers else (), ended=ended)
    pages = press.spoiler_site(sitting.game.overview(sitting.campaign)) if spoilers else press.public_site()
    return pages | {"check.html": check_page()}


@uncollected()
def press_for(sitting: Sitting, players: Collection[str], *, ended: bool) -> Press:
    """It knows the private side of these players' fighters, and of no others."""
    log, (count, head) = sitting.log, sitting.log.head()
    chronicle = read_chronicle(sitting.game, log.events(until=count), log.hash_at, players)
    return Press(sitting.game, chronicle, Cover(sitting.hosting.name, ended, head), scrubbed)


def zipped(files: Mapping[str, bytes]) -> bytes:
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()
