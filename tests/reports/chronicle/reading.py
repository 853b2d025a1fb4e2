"""A chronicle as its reader meets it."""

import re
from html import unescape


def publish(club, *options, campaign="vale"):
    """Each page's HTML by its name, but for the checker, which is the same for every campaign."""
    folder = club.home.parent / f"site{''.join(options)}"
    club.ok("publish", campaign, folder, *options)
    return {page.name: page.read_text() for page in folder.glob("*.html") if page.name != "check.html"}


def words(*pages):
    text = re.sub(r"(?s)<style>.*?</style>|<[^>]+>", " ", " ".join(pages))
    return " ".join(unescape(text).split())


def keepsake(club, address):
    return club.last(address).sent.attachments["chronicle.html"].decode()


def broken_links(pages):
    """Those that lead to no page of these, or to no place on it."""
    ids = {name: set(re.findall(r' id="([^"]+)"', html)) | {""} for name, html in pages.items()}
    return [
        (name, page, anchor)
        for name, html in pages.items()
        for page, anchor in re.findall(r'<a [^>]*href="([^"#]*)#?([^"]*)"', html)
        if anchor not in ids.get(page or name, ())
    ]
