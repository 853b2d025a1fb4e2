"""The pictures in a referee's mail, made fit to pass on: small, upright, and with no hidden data."""

from collections.abc import Iterator
from io import BytesIO

from pbem.mail.parts import Part, parse, split_message

MOST_PICTURES = 6
LONGEST_SIDE = 1600
_SHORTEST_SIDE = 100
"""Anything smaller is a logo or a smiley."""
_MOST_PIXELS = 120_000_000
_MOST_PNG_BYTES = 400_000
_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "BMP")
_ENDINGS = (".jpg", ".jpeg", ".png", ".gif", ".webp", ".heic", ".bmp")


def pictures_in(raw: bytes) -> tuple[list[bytes], list[str]]:
    """Of a mail that has been read already: each as PNG or JPEG, and a sentence for each that was left."""
    pictures, warnings = dict[bytes, None](), []
    for part in _picture_parts(parse(*split_message(raw))):
        name = part.filename[:80] or "A picture"
        if len(pictures) == MOST_PICTURES:
            warnings.append(f"Only {MOST_PICTURES} pictures go with one mail. Send the rest in another.")
            break
        try:
            if picture := _fitted(part.content()):
                pictures[picture] = None
        except (OSError, ValueError, SyntaxError, _TooLarge):
            warnings.append(f"{name} could not be read, and was not sent. Send it as a JPEG or a PNG.")
    return list(pictures), warnings


class _TooLarge(Exception):
    pass


def _picture_parts(part: Part) -> Iterator[Part]:
    """Not those of an enclosed mail, nor ours, which a client may send back with its quotation."""
    if part.is_message or part.get("content-id", "").rstrip(">").endswith("@pbem"):
        return
    if part.kind.startswith("image/") or part.filename.lower().endswith(_ENDINGS):
        yield part
    for child in part.children:
        yield from _picture_parts(child)


def _fitted(data: bytes) -> bytes:
    from PIL import Image, ImageOps  # Slow to load, and most mail has no picture.

    try:
        opened = Image.open(BytesIO(data), formats=_FORMATS)
    except Image.DecompressionBombError:
        raise _TooLarge from None
    if opened.width * opened.height > _MOST_PIXELS:
        raise _TooLarge
    if min(opened.size) < _SHORTEST_SIDE:
        return b""
    opened.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
    upright = ImageOps.exif_transpose(opened).convert("RGBA")
    upright.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    picture = Image.new("RGB", upright.size, "white")
    picture.paste(upright, mask=upright)
    if opened.format in ("PNG", "GIF", "BMP"):  # A drawn map stays sharp.
        picture.save(drawn := BytesIO(), "PNG")
        if drawn.tell() <= _MOST_PNG_BYTES:
            return drawn.getvalue()
    picture.save(photo := BytesIO(), "JPEG", quality=80)
    return photo.getvalue()
