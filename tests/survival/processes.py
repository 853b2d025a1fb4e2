"""pbem in processes of its own, to be raced, signalled and killed."""

import multiprocessing
import os
import socket
import sys
from contextlib import ExitStack, contextmanager

from pbem.cli import main
from pbem.engine.turns import TurnStarted
from pbem.host.core.schedule import iso
from pbem.host.core.sitting import look

# Each is forked from a fresh Python that has imported these and done nothing else.
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([__name__, "pbem.cli.app", "pbem.host.serve", "psycopg", "pytest"])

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


class Running:
    """A command under way, whose two outputs are read as one."""

    def __init__(self, process, line):
        self._process, self._line, self._output = process, line, line.makefile()

    def read_until(self, words):
        said = ""
        for line in self._output:
            said += line
            if words in line:
                return said
        raise AssertionError(f'It ended without saying "{words}":\n{said}')

    def press_enter(self):
        self._line.sendall(b"\n")

    def signal(self, number):
        os.kill(self._process.pid, number)

    def end(self):
        """Waits for it, and returns its status and the rest of what it said."""
        said = self._output.read()
        self._process.join()
        return self._process.exitcode, said


def _run(arguments, first, line):
    sys.argv, sys.stdin = ["pbem", *arguments], line.makefile()
    sys.stdout = sys.stderr = line.makefile("w")
    sys.stdout.reconfigure(line_buffering=True)
    exec(first, {})
    main()


@contextmanager
def started(club, *arguments, first=""):
    """`first` is Python for the command to run beforehand."""
    arguments = ["-C", str(club.home), "--now", iso(club.now), *arguments]
    ours, its = socket.socketpair()
    with its:
        process = _FORKS.Process(target=_run, args=(arguments, first, its))
        process.start()
    with ours:
        try:
            yield Running(process, ours)
        finally:
            process.kill()
            process.join()


@contextmanager
def racing(club, *arguments):
    """Two of a command, which set off together."""
    await_the_gun = "print('ready', flush=True); input()"
    with ExitStack() as stack:
        racers = [stack.enter_context(started(club, *arguments, first=await_the_gun)) for _ in range(2)]
        for racer in racers:
            racer.read_until("ready")
        for racer in racers:
            racer.press_enter()
        yield racers


def turns_run(club, campaign="vale"):
    with look(club.host, campaign, club.now) as sitting:
        return [event.turn for event in sitting.log.events() if isinstance(event, TurnStarted)]
