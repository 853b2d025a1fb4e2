"""Running the desk on this machine's loopback address, beside whatever else the process does."""

import errno
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread

import uvicorn

from pbem.engine.errors import Refused
from pbem.host.core.host import Host
from pbem.host.queries.log_index import warm
from pbem.web.app import make_app
from pbem.web.desk import Clock, Desk
from pbem.web.gate import LOOPBACK


@contextmanager
def open_desk(host: Host, clock: Clock, port: int) -> Iterator[None]:
    """On leaving, the requests under way are finished."""
    desk = Desk(host, clock)
    # No access log, since the first request has the token in its address.
    config = uvicorn.Config(
        make_app(desk), access_log=False, log_level="warning", server_header=False, proxy_headers=False
    )
    server = uvicorn.Server(config)
    with _listen(port) as listener:
        warm(host, clock())
        (thread := Thread(target=server.run, args=([listener],))).start()
        try:
            print("The desk is open at this address. Keep it to yourself. Ctrl-C closes it.", file=sys.stderr)
            print(f"http://{LOOPBACK}:{listener.getsockname()[1]}/?token={desk.secrets.token}", flush=True)
            yield
        finally:
            server.should_exit = True
            thread.join()


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = "it is in use" if error.errno == errno.EADDRINUSE else os.strerror(error.errno or 0).lower()
        raise Refused(
            f"The desk cannot open port {port}: {cause}. "
            "Choose another (`--port NUMBER`), or any (`--port 0`)."
        ) from None
