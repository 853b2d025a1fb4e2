"""What a page holds inside itself: styles, scripts, and the pictures that a mail has as `cid:` parts."""

import re
from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256

_PICTURE = re.compile(r'(<img\b[^<>]*\bsrc=")cid:([^"]+)')


def allowed(source: str) -> str:
    """How a Content-Security-Policy names this style or script, and no other."""
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


def png_address(png: bytes) -> str:
    return f"data:image/png;base64,{b64encode(png).decode()}"


def standalone_page(html: str, images: Mapping[str, bytes]) -> str:
    return _PICTURE.sub(lambda found: found[1] + png_address(images.get(found[2], b"")), html)
