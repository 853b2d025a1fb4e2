from typing import ClassVar

from pbem.host.inbound.reply import Command, Reply


class Control(Command, frozen=True):
    """A referee's command that changes something, and so waits for his `CONFIRM` with the mail's rulings."""

    for_referee: ClassVar[bool] = True
    needs_confirming: ClassVar[bool] = True
    needs_reason: ClassVar[bool] = False

    def pinned(self, reply: Reply) -> "Control":
        """The same, in a form that cannot come to mean something else while it waits."""
        return self

    def proposal(self, reply: Reply) -> str:
        """What it would do, in a sentence, or `Refused` if it could not be done now."""
        raise NotImplementedError

    def carry_out(self, reply: Reply, why: str) -> list[str]:
        """Return what came of it, in sentences."""
        raise NotImplementedError
