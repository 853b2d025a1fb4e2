"""Signed mail, with the wrapping taken off. Signatures are not checked: a player's key does that job."""

import re

from pbem.mail.limits import MAX_RAW_LINES

_CONTROL_BYTES = bytes(range(32))
_PGP_START = re.compile(r"^-----BEGIN PGP SIGNED MESSAGE-----\n(?:Hash: .*\n)?", re.MULTILINE)


def signed_content(data: bytes) -> bytes:
    """The message inside opaque S/MIME (RFC 5652), or nothing if it is encrypted."""
    from asn1crypto import cms, core  # Slow to load, and seldom needed.

    # The time goes by the number of fields, and the length of each short one is a control byte.
    controls = len(data) - len(data.translate(None, _CONTROL_BYTES))
    try:
        info = cms.ContentInfo.load(data) if controls <= MAX_RAW_LINES else None
        if info is None or info["content_type"].native != "signed_data":
            return b""
        content = info["content"]["encap_content_info"]["content"]
        if not content.method:
            return bytes(content.contents)
        # The library's own joining of streamed chunks takes quadratic time.
        chunks = core.SequenceOf(contents=content.contents, spec=core.OctetString)
        return b"".join(chunk.contents for chunk in chunks)
    except (ValueError, TypeError):
        return b""


def without_pgp_armour(text: str) -> str:
    start = _PGP_START.search(text)
    if not start:
        return text
    signed, _, rest = text[start.end() :].partition("\n-----BEGIN PGP SIGNATURE-----")
    after = rest.partition("-----END PGP SIGNATURE-----")[2]
    return text[: start.start()] + signed.replace("\n- ", "\n") + after
