"""Orders about mail and deadlines, which are answered at once in every game. One a module."""

from pbem.host.inbound.commands.address import Address
from pbem.host.inbound.commands.away import Away
from pbem.host.inbound.commands.check import Check
from pbem.host.inbound.commands.confirm import Confirm
from pbem.host.inbound.commands.help import Help
from pbem.host.inbound.commands.join import Join
from pbem.host.inbound.commands.newkey import NewKey
from pbem.host.inbound.commands.quit import Quit
from pbem.host.inbound.commands.ready import Ready, Wait
from pbem.host.inbound.commands.resend import Resend
from pbem.host.inbound.commands.status import Status
from pbem.host.inbound.commands.tell import Tell
from pbem.host.inbound.commands.timezone import Timezone
from pbem.host.inbound.reply import Command

__all__ = ["COMMANDS", "Address", "Confirm", "Join", "NewKey", "Quit", "Tell"]

COMMANDS: tuple[type[Command], ...] = (
    Help,
    Status,
    Resend,
    Check,
    Ready,
    Wait,
    Tell,
    Away,
    Timezone,
    Address,
    NewKey,
    Confirm,
    Join,
    Quit,
)
