"""The command line. Each command turns a request into one call on `host`, and imports only what it uses."""

import gc
import sys


def main() -> None:
    from pbem.cli.app import run

    status = run(sys.argv[1:])
    gc.freeze()  # Or a sixth of a short command would go on searching for garbage as Python exits.
    sys.exit(status)
