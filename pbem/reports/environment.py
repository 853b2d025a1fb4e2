"""A Jinja2 environment that spends less on each macro and include, of which a report has dozens."""

from collections.abc import MutableMapping
from typing import Any

from jinja2 import Environment
from jinja2.runtime import Context, Macro


class _Context(Context):
    def call(self, called: Any, /, *args: Any, **kwargs: Any) -> Any:
        """Jinja would ask each time what a macro wants to be passed, which is always the same."""
        if type(called) is not Macro:
            return super().call(called, *args, **kwargs)
        if kwargs:
            kwargs.pop("_loop_vars", None)
            kwargs.pop("_block_vars", None)
        return called(self.eval_ctx, *args, **kwargs)


class MailEnvironment(Environment):
    context_class = _Context

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A template gets the globals as they are when it is loaded. A live view is slow to include."""
        return {**self.globals, **(d or {})}
