"""pbem in processes of its own, to be raced, signalled and killed."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from pbem.engine.turns import TurnStarted
from pbem.host.core.schedule import iso
from pbem.host.core.sitting import look

_TOP = Path(__file__).parents[2]

STALL_IN_A_TURN = """
from pbem.engine.dice import Rolled
from pbem.host import tick
resolve = tick.resolve
def stall(sitting, cutoff):
    resolve(sitting, cutoff)
    sitting.session.flush()
    print("in a turn", [list(e.faces) for e in sitting.log.events() if isinstance(e, Rolled)], flush=True)
    input()
tick.resolve = stall
"""
"""Write a whole turn, print every roll so far, and wait for a line of input before committing."""


@contextmanager
def started(club, *arguments, first="pass"):
    """A running command, whose two outputs are read as one. `first` is Python for it to run beforehand."""
    code = f"{first}\nfrom pbem.cli import main\nmain()"
    command = [sys.executable, "-c", code, "-C", club.home, "--now", iso(club.now), *arguments]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (_TOP, _TOP / "tests" / "plugin")))}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, env=environment, text=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def read_until(process, words):
    said = ""
    for line in process.stdout:
        said += line
        if words in line:
            return said
    raise AssertionError(f'It ended without saying "{words}":\n{said}')


def turns_run(club, campaign="vale"):
    with look(club.host, campaign, club.now) as sitting:
        return [event.turn for event in sitting.log.events() if isinstance(event, TurnStarted)]
