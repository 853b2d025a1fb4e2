"""Rendering the pages in templates/desk."""

from typing import Any
from urllib.parse import quote

from fastapi import Response
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from pbem.engine.json_forms import who_rolled
from pbem.engine.text import one_line, paragraphs, plural, without_commands
from pbem.host.core.schedule import iso, spoken
from pbem.host.queries.status import shown_status
from pbem.library import bundled
from pbem.reports.standalone import allowed, png_address

_FOLDER = bundled("templates") / "desk"
# These are part of each page, so that even the sign-in form needs no second request.
_STYLES = "".join(path.read_text("utf-8") for path in sorted(_FOLDER.glob("*.css")))
_SCRIPT = (_FOLDER / "drafts.js").read_text("utf-8")
POLICY = (
    f"default-src 'none'; style-src {allowed(_STYLES)}; script-src {allowed(_SCRIPT)}; "
    "img-src data:; frame-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
)


def campaign_path(name: str) -> str:
    return f"/campaigns/{quote(name, safe='')}"


_environment = Environment(
    loader=FileSystemLoader(_FOLDER),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_environment.filters |= {
    f.__name__: f
    for f in (
        campaign_path,
        one_line,
        paragraphs,
        plural,
        png_address,
        shown_status,
        who_rolled,
        without_commands,
    )
}
_environment.globals |= {"styles": Markup(_STYLES), "script": Markup(_SCRIPT), "spoken": spoken, "iso": iso}


def page(template: str, status: int = 200, /, **context: Any) -> Response:
    html = _environment.get_template(f"{template}.html").render(context)
    return HTMLResponse(html.encode(errors="replace"), status)


def download(content: bytes, kind: str, name: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, media_type=kind, headers={"Content-Disposition": disposition})
