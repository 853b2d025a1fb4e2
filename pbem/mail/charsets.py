"""The text of a header or a part, whose declared charset may be missing, wrong or unknown to Python."""

import re
from encodings import normalize_encoding
from encodings.aliases import aliases

from pbem.engine.text import decode_file

# Labels that Python lacks, and labels that clients put on a larger character set.
_MEANT = {
    "latin_1": "cp1252",
    "iso8859_9": "cp1254",
    "tis_620": "cp874",
    "iso_8859_8_i": "iso8859_8",
    "iso_8859_8_e": "iso8859_8",
    "iso_8859_6_i": "iso8859_6",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "cp950",
    "euc_kr": "cp949",
    "shift_jis": "cp932",
    "windows_31j": "cp932",
    "iso2022_jp": "iso2022_jp_ext",
    "cp50220": "iso2022_jp_ext",
}
_CODE_PAGE = re.compile(r"^(?:windows|cp|ibm|ms)_?(?=\d+$)")
# Written in ASCII's bytes, so they would pass for UTF-8.
_SEVEN_BIT = ("iso2022_jp_ext", "iso2022_jp_2", "iso2022_kr", "utf_7", "hz")
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def decode(data: bytes, label: str = "") -> str:
    """The likeliest text, free of NUL and lone surrogates, which databases refuse."""
    codec = _codec(label)
    if codec in _SEVEN_BIT and data.isascii():
        data = data.decode(codec, "replace").encode(errors="ignore")
    return _UNSTORABLE.sub("", decode_file(data, codec))


def _codec(label: str) -> str:
    name = normalize_encoding(label[:40].lower().partition(" ")[0]).removeprefix("x_")
    name = _CODE_PAGE.sub("cp", name)
    name = aliases.get(name, name)
    return _MEANT.get(name, name)
