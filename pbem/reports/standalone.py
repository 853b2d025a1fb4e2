"""Pictures inside a page, for a browser, which knows nothing of a mail's `cid:` parts."""

import re
from base64 import b64encode
from collections.abc import Mapping

_PICTURE = re.compile(r'(<img\b[^<>]*\bsrc=")cid:([^"]+)')


def png_address(png: bytes) -> str:
    return f"data:image/png;base64,{b64encode(png).decode()}"


def standalone_page(html: str, images: Mapping[str, bytes]) -> str:
    return _PICTURE.sub(lambda found: found[1] + png_address(images.get(found[2], b"")), html)
