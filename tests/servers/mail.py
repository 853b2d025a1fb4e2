"""Dovecot and Postfix on loopback, with mailboxes for ref@, ann@, bob@, cy@ and dee@game.test."""

import os
import re
import shutil
import smtplib
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

from imapclient import IMAPClient

from tests.servers.certificates import Certificates
from tests.servers.processes import (
    LOOPBACK,
    Unavailable,
    is_listening,
    program,
    reserved_port,
    short_folder,
    wait_for,
)

USERS = ("ref", "ann", "bob", "cy", "dee")
PASSWORD = "seven-swords"
NOBODY = 65534
PORTS = ("imap_port", "imaps_port", "smtp_port", "smtps_port", "mx_port")


@contextmanager
def running_mail_servers(delimiter="+"):
    for name in ("dovecot", "postfix", "postconf"):
        program(name)
    if os.geteuid():
        raise Unavailable("Postfix runs only as root")
    with ExitStack() as stack:
        folder = stack.enter_context(short_folder())
        servers = MailServers(folder, *(stack.enter_context(reserved_port()) for _ in PORTS))
        servers.delimiter = delimiter
        stack.callback(servers.stop)
        servers.start()
        yield servers


def address(user):
    """`ann` and `ann@game.test` both name a user."""
    return user if "@" in user else f"{user}@game.test"


class MailServers:
    """`imap_port` and `smtp_port` take STARTTLS, and `imaps_port` and `smtps_port` TLS.

    `mx_port` takes mail with no login, as from the outside world. It works while IMAP is down, which the
    other two SMTP ports do not: Dovecot checks their passwords.
    """

    host = LOOPBACK
    password = PASSWORD
    wait_for = staticmethod(wait_for)

    def __init__(self, folder, imap_port, imaps_port, smtp_port, smtps_port, mx_port):
        self.folder = folder
        self.imap_port, self.imaps_port = imap_port, imaps_port
        self.smtp_port, self.smtps_port, self.mx_port = smtp_port, smtps_port, mx_port
        self.certificates = Certificates(folder)
        self.ca_file = self.certificates.ca_file
        self.password_file = folder / "password"
        self._dovecot = self._postfix = None
        self._uidvalidity = 1_000

    def imap_settings(self, user="ref", **changes):
        """The `[mail.imap]` table for a user."""
        return self._login(user) | {"port": self.imaps_port, "security": "tls"} | changes

    def smtp_settings(self, user="ref", **changes):
        """The `[mail.smtp]` table for a user."""
        return self._login(user) | {"port": self.smtp_port, "security": "starttls"} | changes

    def send(self, user, recipient, raw):
        """Sends as a user, and waits until the mail lies in the recipient's mailbox."""
        with smtplib.SMTP(self.host, self.mx_port, "client.game.test", timeout=20) as client:
            client.ehlo()
            client.mail(address(user))
            code, reply = client.rcpt(address(recipient))
            assert code == 250, reply
            code, reply = client.data(re.sub(rb"\r?\n", b"\r\n", raw))
            assert code == 250, reply
        removed = reply.split()[-1] + b": removed"
        wait_for(lambda: removed in (self.folder / "postfix.log").read_bytes(), "delivery")

    @contextmanager
    def imap(self, user):
        """A logged-in IMAPClient, for doing what a person's mail program does."""
        context = self.certificates.client_context()
        with IMAPClient(self.host, self.imaps_port, ssl_context=context, timeout=20) as client:
            client.login(address(user), PASSWORD)
            yield client

    def read(self, user, folder="INBOX", mark_seen=False):
        """The raw messages in a folder, by IMAP, oldest first."""
        with self.imap(user) as client:
            client.select_folder(folder, readonly=not mark_seen)
            fetched = client.fetch(client.search(), ["BODY[]"])
        return [fetched[uid][b"BODY[]"] for uid in sorted(fetched)]

    def wait_for_mail(self, user, count=1, timeout=20):
        """A user's messages, once there are at least `count`."""
        wait_for(lambda: len(self._files(user)) >= count, f"{count} mails for {user}", timeout)
        return self.read(user)

    def maildir(self, user):
        return self.folder / "mail" / user.partition("@")[0] / "Maildir"

    def change_uidvalidity(self, user="ref"):
        """As after a restore from backup: the same messages, numbered afresh."""
        self._uidvalidity += 1
        for index in self.maildir(user).glob("dovecot*"):
            index.unlink()
        uidlist = self.maildir(user) / "dovecot-uidlist"
        uidlist.write_text(f"3 V{self._uidvalidity} N1\n")
        os.chown(uidlist, NOBODY, NOBODY)

    def reset(self):
        """Empty mailboxes and running servers, whatever the last test did."""
        self.start_imap()
        queues = [self.folder / "queue" / name for name in ("incoming", "active")]
        wait_for(lambda: not any(any(queue.iterdir()) for queue in queues), "an empty queue")
        for user in USERS:
            shutil.rmtree(self.maildir(user).parent, ignore_errors=True)

    def start(self):
        self._configure()
        self.start_imap()
        settings = self.folder / "postfix"
        subprocess.run([program("postfix"), "-c", settings, "check"], check=True, capture_output=True)
        daemons = subprocess.check_output([program("postconf"), "-c", settings, "-h", "daemon_directory"])
        self._postfix = self._launch(
            [Path(daemons.decode().strip()) / "master", "-c", settings], self.mx_port
        )

    def start_imap(self):
        if self._dovecot is None:
            command = [program("dovecot"), "-F", "-c", self.folder / "dovecot.conf"]
            self._dovecot = self._launch(command, self.imaps_port)

    def stop_imap(self):
        _end(self._dovecot)
        self._dovecot = None
        wait_for(lambda: not is_listening(self.imaps_port), "Dovecot to stop")

    def stop(self):
        _end(self._postfix)
        _end(self._dovecot)

    def _login(self, user):
        files = {"password_file": str(self.password_file), "ca_file": str(self.ca_file)}
        return {"host": self.host, "user": address(user), **files}

    def _files(self, user):
        return {file.name.partition(":")[0] for file in self.maildir(user).glob("[nc][eu][wr]/*")}

    def _configure(self):
        for name in ("postfix", "queue", "data", "mail"):
            (self.folder / name).mkdir()
        shutil.chown(self.folder / "data", "postfix")
        os.chown(self.folder / "mail", NOBODY, NOBODY)
        self.password_file.write_text(f"{PASSWORD}\n")
        (self.folder / "passwd").write_text(
            "".join(f"{address(user)}:{{PLAIN}}{PASSWORD}\n" for user in USERS)
        )
        mailboxes = ", ".join(f"{address(user)}={user}/Maildir/" for user in USERS)
        for name in ("dovecot.conf", "postfix/main.cf", "postfix/master.cf"):
            path = self.folder / name
            template = Path(__file__).with_name(path.name).read_text()
            path.write_text(template.format(**vars(self), owner=NOBODY, mailboxes=mailboxes))
            # Postfix waits for a settings file that was changed a moment ago.
            os.utime(path, (0, 0))

    def _launch(self, command, port):
        log = self.folder / "console.log"
        with log.open("ab") as output:
            process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        try:
            wait_for(lambda: process.poll() is not None or is_listening(port), f"{command[0]} to listen")
            assert process.poll() is None, "".join(file.read_text() for file in self.folder.glob("*.log"))
        except BaseException:
            _end(process)
            raise
        return process


def _end(process):
    if process is not None:
        process.terminate()
        process.wait(timeout=20)
