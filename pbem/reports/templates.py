"""Jinja2 templates. Each mail has one, rendered twice: with the macros of `text.j2`, and of `html.j2`."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

import css_inline
from jinja2 import Environment, FileSystemLoader, StrictUndefined, TemplateSyntaxError
from jinja2.filters import sync_do_join
from markupsafe import Markup

from pbem.engine.story import Bar, Picture, Rendered, Section
from pbem.engine.text import columns, gist, listed, one_line, paragraphs, plural, spans
from pbem.library import bundled
from pbem.reports.envelope import Envelope
from pbem.reports.environment import MailEnvironment

T = TypeVar("T")
_BLANK_LINES = re.compile("\n\n\n+")  # Found ten times as fast as \n{3,}.
_LONGEST_BAR = 20


class _Look:
    """The templates of some folders, of which the first to have a file wins."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self._loader = FileSystemLoader(folders, encoding="utf-8-sig")

    @cached_property
    def text_environment(self) -> Environment:
        return self._environment("text.j2", escape=False)

    @cached_property
    def html_environment(self) -> Environment:
        return self._environment("html.j2", escape=True)

    @cached_property
    def _inliner(self) -> css_inline.CSSInliner:
        css = self._loader.get_source(self.text_environment, "mail.css")[0]
        # The one <style> left in the page holds the dark colours, which cannot be inlined.
        return css_inline.CSSInliner(
            extra_css=css, inline_style_tags=False, keep_style_tags=True, load_remote_stylesheets=False
        )

    def text(self, name: str, context: Mapping[str, Any]) -> tuple[str, str]:
        module: Any = self.text_environment.get_template(f"{name}.j2").make_module(dict(context))
        return one_line(module.subject), _tidied(str(module))

    def html(self, name: str, subject: str, context: Mapping[str, Any]) -> tuple[str, dict[str, bytes]]:
        images: dict[str, bytes] = {}

        def embed(picture: Picture) -> str:
            # iOS Mail shows whichever picture it first saw under an id.
            png, key = picture.draw(), context["envelope"].key if context["envelope"] else ""
            content_id = (
                f"picture{len(images) + 1}-{sha256(f'{key} {subject}'.encode() + png).hexdigest()[:16]}@pbem"
            )
            images[content_id] = png
            return f"cid:{content_id}"

        body = self.html_environment.get_template(f"{name}.j2").render(context, embed=embed)
        macros: Any = self.html_environment.globals["ui"]
        return self._inliner.inline(str(macros.page(subject, Markup(body)))), images

    def _environment(self, macros: str, *, escape: bool) -> Environment:
        environment = MailEnvironment(
            loader=self._loader,
            autoescape=escape,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            cache_size=-1,
        )
        environment.filters |= {f.__name__: f for f in (columns, gist, listed, paragraphs, plural, spans)} | {
            "drawn": _drawn,
            "line": one_line,
            "parted": _parted,
            "join": sync_do_join,  # Jinja's own, without asking each time whether it is to be awaited.
        }
        environment.globals |= {"ui": environment.get_template(macros).module, "embed": None}
        return environment


_BUNDLED = _Look([bundled("templates")])
"""Shared, so that a process compiles them once."""


class Templates:
    """The bundled templates, under whatever the host's own folder overrides.

    If an override breaks, the bundled set is used, since no order should wait on a typing mistake.
    """

    def __init__(self, overrides: Path | None = None) -> None:
        self._bundled = _BUNDLED
        self._overrides = overrides if overrides and overrides.is_dir() else None
        self._own = _Look([self._overrides, bundled("templates")]) if self._overrides else None
        self._faults: dict[str, None] = {}

    def render(self, name: str, envelope: Envelope | None, /, **context: Any) -> Rendered:
        subject, text = self.text(name, envelope, **context)
        return Rendered(subject, text, *self.html(name, envelope, subject, **context))

    def text(self, name: str, envelope: Envelope | None, /, **context: Any) -> tuple[str, str]:
        """A mail's subject and its text part."""
        context["envelope"] = envelope
        return self._in_best_look(name, lambda look: look.text(name, context))

    def html(
        self, name: str, envelope: Envelope | None, subject: str, /, **context: Any
    ) -> tuple[str, dict[str, bytes]]:
        """A mail's HTML part and its pictures."""
        context["envelope"] = envelope
        return self._in_best_look(name, lambda look: look.html(name, subject, context))

    def plain(self, sections: Sequence[Section]) -> str:
        """Sections as text, for a terminal."""
        macros: Any = self._bundled.text_environment.globals["ui"]
        return _tidied(macros.sections(sections, None))

    def check(self) -> list[str]:
        """What is wrong with the overrides, as far as can be told without rendering them."""
        if not (self._overrides and self._own):
            return []
        faults = []
        for path in sorted(self._overrides.rglob("*.j2")):
            name = path.relative_to(self._overrides).as_posix()
            if not (bundled("templates") / name).exists():
                faults.append(f"{path} overrides nothing. The names are those in {bundled('templates')}.")
            try:
                self._own.html_environment.get_template(name)
            except Exception as error:
                faults.append(self._described(error, name.removesuffix(".j2")))
        return list(dict.fromkeys(faults))

    def take_faults(self) -> list[str]:
        faults, self._faults = list(self._faults), {}
        return faults

    def _in_best_look(self, name: str, render: Callable[[_Look], T]) -> T:
        if self._own:
            try:
                return render(self._own)
            except Exception as error:
                self._faults[self._described(error, name)] = None
        return render(self._bundled)

    def _described(self, error: Exception, name: str) -> str:
        if isinstance(error, TemplateSyntaxError):
            return f"{error.filename}, line {error.lineno}: {error.message}"
        return f"{self._overrides}: rendering {name}.j2 failed: {error}"


def _parted(text: str, gap: str) -> str:
    """With this gap between its paragraphs. If the gap is markup, the text is escaped."""
    return gap.join(paragraphs(text))


def _drawn(bars: Sequence[Bar], full: int, header: Sequence[str]) -> str:
    """A chart in plain text."""
    scale = min(1, _LONGEST_BAR / max(full, 1))
    length, width = round(full * scale), max((len(bar.label) for bar in bars), default=0)
    lines = [f"{header[0]:{width + length + 3}} {header[1]}"] if header else []
    for bar in bars:
        marks = (
            "#" * round(bar.kept * scale) + "+" * round(bar.gained * scale) + "x" * round(bar.lost * scale)
        )
        lines.append(f"{bar.label:{width}} |{marks.ljust(length, '.')}| {bar.note}")
    return "\n".join(lines)


def _tidied(text: str) -> str:
    return _BLANK_LINES.sub("\n\n", text).strip("\n")
