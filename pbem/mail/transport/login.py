"""What IMAP and SMTP share: the secret, the certificate check, and plain words for a failed connection."""

import base64
import os
import socket
import ssl
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from pbem.engine.text import decode_file, one_line
from pbem.mail.errors import MailboxError
from pbem.mail.settings import Login


@dataclass
class Connection:
    """One attempt to use a server."""

    protocol: str
    settings: Login
    home: Path
    _secret: str = field(default="", repr=False)

    def error(self, cause: str, mend: str) -> MailboxError:
        table = f"[mail.{self.protocol.lower()}] in config.toml"
        server = f"{self.protocol} server {self.settings.server}"
        mend = mend.format(table=table, where=f"on the desk's Host page, or under {table}")
        return MailboxError(f"{server}: {cause.rstrip('.')}. {mend}")

    def said(self, reply: object) -> str:
        """A server's words, safe to log even if it echoes what it was sent."""
        if isinstance(reply, Exception) and any(isinstance(part, bytes) for part in reply.args):
            return " ".join(map(self.said, reply.args))  # Its own text would show them as Python does.
        text = reply.decode("utf-8", "replace") if isinstance(reply, bytes) else str(reply)
        if self._secret:
            forms = (self._secret, self.plain_login(), self.token_login())
            for form in (*(base64.b64encode(form.encode()).decode() for form in forms), self._secret):
                text = text.replace(form, "***")
        return one_line(text)[:300]

    def plain_login(self) -> str:
        return f"\0{self.settings.user}\0{self._secret}"

    def token_login(self) -> str:
        return f"user={self.settings.user}\1auth=Bearer {self._secret}\1\1"

    def refused_login(self, reply: object) -> MailboxError:
        mend = (
            "Check that token_command in {table} prints a fresh access token for this user."
            if self.settings.token_command
            else "Check the user and password {where}. Most providers need an app password."
        )
        return self.error(f"it refused the login of {self.settings.user} ({self.said(reply)})", mend)

    def failed(self, error: Exception) -> MailboxError:
        if isinstance(error, ssl.SSLCertVerificationError):
            return self.error(
                f"its certificate is not trusted ({error.verify_message})",
                "Check host in {table}; for a private authority, set ca_file.",
            )
        if isinstance(error, ssl.SSLError):
            return self.error(
                f"TLS failed ({self.said(error)})", "Check that security suits the port, {where}."
            )
        if isinstance(error, socket.gaierror):
            return self.error("its name was not found", "Check the network, and the server's name {where}.")
        timed_out = isinstance(error, TimeoutError) or "timed out" in str(error)
        cause = f"no answer in {self.settings.timeout:g} s" if timed_out else self.said(error)
        return self.error(
            f"the connection failed ({cause})",
            "Check that it is up, and its name, port and security {where}.",
        )

    def tls(self) -> ssl.SSLContext:
        context = ssl.create_default_context()
        if self.settings.ca_file:
            path = self._path(self.settings.ca_file)
            try:
                context.load_verify_locations(path)
            except OSError as error:
                raise self.error(
                    f"ca_file {path} cannot be used ({error.strerror})", "Name a PEM certificate in {table}."
                ) from None
        return context

    def secret(self) -> str:
        """The password or token, fetched anew for each connection because tokens expire."""
        settings = self.settings
        if settings.password_env:
            # The name is not repeated: people put the password itself there.
            source, text = "the variable that password_env names", os.environ.get(settings.password_env, "")
        elif settings.password_file:
            source, text = "password_file", self._read(self._path(settings.password_file))
        else:
            source = "token_command" if settings.token_command else "password_command"
            text = self._run(source, settings.token_command or settings.password_command or "")
        self._secret = text.strip().partition("\n")[0].strip()
        if not self._secret:
            raise self.error(f"{source} is empty or not set", "Give it the secret, or change {table}.")
        return self._secret

    def _path(self, name: str) -> Path:
        return self.home / os.path.expanduser(name)  # noqa: PTH111 (Path.expanduser raises on an unknown user)

    def _read(self, path: Path) -> str:
        try:
            return decode_file(path.read_bytes())
        except OSError as error:
            raise self.error(
                f"password_file {path} cannot be read ({error.strerror})", "Create it, or change {table}."
            ) from None

    def _run(self, source: str, command: str) -> str:
        """Neither the command nor its output is ever repeated, as either may hold the secret."""
        mend = "Run it by hand to see why; it is set under {table}."
        try:
            done = subprocess.run(
                command,
                shell=True,
                cwd=self.home,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=self.settings.timeout,
            )
        except subprocess.TimeoutExpired:
            raise self.error(f"{source} did not finish in {self.settings.timeout:g} s", mend) from None
        except OSError as error:
            raise self.error(f"{source} could not be started ({error.strerror})", mend) from None
        if done.returncode:
            raise self.error(f"{source} failed with exit status {done.returncode}", mend)
        return decode_file(done.stdout)
