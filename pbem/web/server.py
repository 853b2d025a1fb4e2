"""Running the desk on this machine's loopback address until a signal stops it."""

import errno
import os
import signal
import socket
import sys

import uvicorn

from pbem.engine.errors import Refused
from pbem.host.core.host import Host
from pbem.web.app import make_app
from pbem.web.desk import Clock, Desk
from pbem.web.gate import LOOPBACK


def serve_desk(host: Host, clock: Clock, port: int) -> None:
    with _listen(port) as listener:
        _serve(Desk(host, clock), listener)


def _serve(desk: Desk, listener: socket.socket) -> None:
    # No access log, since the first request has the token in its address.
    config = uvicorn.Config(
        make_app(desk), access_log=False, log_level="warning", server_header=False, proxy_headers=False
    )
    server = uvicorn.Server(config)
    # Having stopped, uvicorn raises the signal again for the earlier handler, which must not kill us.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: setattr(server, "should_exit", True))
    print("The desk is open at this address. Keep it to yourself. Ctrl-C closes it.", file=sys.stderr)
    print(f"http://{LOOPBACK}:{listener.getsockname()[1]}/?token={desk.secrets.token}", flush=True)
    server.run([listener])


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = "it is in use" if error.errno == errno.EADDRINUSE else os.strerror(error.errno or 0).lower()
        raise Refused(
            f"The desk cannot open port {port}: {cause}. Choose another with --port, or any with --port 0."
        ) from None
