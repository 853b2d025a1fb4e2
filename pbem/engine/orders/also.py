from typing import Any, Self

from pbem.engine.errors import Refused
from pbem.engine.order import Plain, Standing, Step
from pbem.engine.state import Filed
from pbem.engine.words import Words


class Also(Plain, frozen=True):
    order: Filed

    verb = "ALSO"
    syntax = "ALSO order"
    help = "Adds a line to the end of your plan. Without ALSO, a mail with plan orders replaces the plan."
    example = "ALSO DO look under the bed"
    form = "{order.text}"
    free_text = True
    phrasings = "ALSO {order} <- also [,] {order} | add {order} [to (plan|order)]"
    talk = "also [,] (i|we|you|it|this|that|there|so|not|any|anyone|can|could|is|do you|my|the)"

    @classmethod
    def parse(cls, words: Words, view: Any) -> Self:
        order = words.book.parse(words.text("what to add"), view)
        if not isinstance(order, Step | Standing):
            raise Refused(f"{order.verb} is not part of a plan. Send it without ALSO.")
        return cls(order.filed())
