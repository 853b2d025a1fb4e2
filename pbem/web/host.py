"""The host itself: its mailbox, the doctor's findings, and backups."""

from collections.abc import Callable, Sequence
from pathlib import Path

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse

from pbem.engine.errors import Refused
from pbem.host.core.outages import FETCHING, outages
from pbem.host.ops import backups
from pbem.host.ops import mailbox as mailboxes
from pbem.host.ops.doctor import examine
from pbem.host.ops.providers import providers
from pbem.web.desk import Call, Calling, or_not_found
from pbem.web.forms import require_tick

router = APIRouter(prefix="/host")
_TEST_MAIL_SECONDS = 30


@router.get("")
def overview(call: Calling) -> Response:
    return call.page(
        "host",
        mail=call.host.config.mail,
        home=call.host.home,
        providers=providers(),
        examined=call.desk.examined,
        backups=backups.list_backups(call.host),
    )


@router.get("/backups/{file}")
def backup_file(call: Calling, file: str) -> Response:
    with or_not_found():
        return FileResponse(_backup(call, file), filename=file, media_type="application/vnd.sqlite3")


def form(action: Callable[[Call], Sequence[str]]) -> None:
    @router.post(f"/{action.__name__}")
    def post(call: Calling) -> Response:
        return call.act(lambda: action(call), "/host", lambda: overview(call))


@form
def mailbox(call: Call) -> list[str]:
    address, provider, login = call.text("address"), call.text("provider") or None, call.text("login") or None
    if not (password := call.text("password")):
        raise Refused("Give the mailbox's app password. The steps above say how to get one.")
    mailboxes.set_mailbox(call.host.home, address, provider, login, password)
    return _mailbox_saved(call)


@form
def servers(call: Call) -> list[str]:
    tables = {key: _server(call, key) for key in ("imap", "smtp")}
    mailboxes.set_servers(
        call.host.home, call.text("address"), call.text("user"), call.text("password"), tables
    )
    return _mailbox_saved(call)


@form
def options(call: Call) -> list[str]:
    chosen = {
        "name": call.text("sender"),
        "plus_addressing": call.text("plus") == "true",
        "max_per_day": call.number("limit"),
    }
    mailboxes.set_mail_options(call.host.home, chosen)
    call.desk.reload()
    return ["The mail settings are saved."]


@router.post("/check")
def check(call: Calling) -> Response:
    def action() -> list[str]:
        wait = _TEST_MAIL_SECONDS if call.text("send") else None
        call.desk.examined = call.now, list(examine(call.host.home, call.now, wait))
        return []

    return call.act(action, "/host#health", lambda: overview(call))


@form
def backup(call: Call) -> list[str]:
    made = call.host.back_up("desk", call.now)
    return [f"Wrote {made.name}. Download it below, and keep it private and on another machine."]


@form
def restore(call: Call) -> list[str]:
    require_tick(call, "replace every campaign with that backup")
    paused, kept, changes = backups.restore(call.host, _backup(call, call.text("file")), call.now)
    return [
        f"Restored {call.text('file')}." + (f" What was there is kept as {kept.name}." if kept else ""),
        *changes,
        *(f"{name} is paused, and sends nothing until you resume it." for name in paused),
        "Mail that came since the backup waits for you on the Mail page.",
    ]


def _backup(call: Call, file: str) -> Path:
    for each in backups.list_backups(call.host):
        if each.path.name == file:
            return each.path
    raise Refused("There is no such backup. Choose one from the list on the Host page.")


def _server(call: Call, key: str) -> dict[str, object]:
    given = {"port": call.number(f"{key}-port"), "security": call.text(f"{key}-security")}
    return {"host": call.text(key)} | {part: value for part, value in given.items() if value}


def _mailbox_saved(call: Call) -> list[str]:
    before = call.host.config.mail
    call.desk.reload()
    address = call.host.config.mail.address
    call.desk.examined = None
    told = [f"The mailbox is saved, as {address}. Press Check the host to try its password."]
    with call.host.database.reading() as session:
        was_unreadable = FETCHING in outages(session)
    if was_unreadable:
        told.append("The warning that it cannot be read is from before, and goes once it has been read.")
    if before.imap and before.address != address:
        told.append(f"Replies to earlier mail will still go to {before.address}, which pbem no longer reads.")
    return told
