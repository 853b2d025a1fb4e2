"""Everyday sentences that happen to begin with a verb, such as "Talk soon" or "Give my love to Bob"."""

import re

_IDIOM = re.compile(
    r"(do (you|u|we|i|they|not|let me|have an?|take care)|tell (me|us)|say (hi|hello) to"
    r"|save (paper|ink|trees|a tree|the (planet|environment|date))"
    r"|talk (soon|later|to you)|rest (assured|well|in peace)|use the force|address\b(?!.*@)"
    r"|(follow|join|help) (us|our)|(follow|join) (me|now)|luck (be|to)"
    r"|(if|also,?) (you|i|we|it|this|that|there|so|not|any\w*)"
    r"|ready(?=\?)|travel safe(ly)?|away we go|best|test(ing)? (mail|email|message))\b",
    re.IGNORECASE,
)
_FOOTER = re.compile(r"intended recipient|(forward|print|copy|received?)(ing)? this (e-?mail|message)", re.I)
_CHATTY = re.compile(
    r"[!?]$|[:;]-?[)D]|\b(i|me|my|you|your|we|us|our|he|she|him|her|it|its|they|them|this|that"
    r"|is|are|was|were|when|what|soon|later|everyone|folks|guys)\b",
    re.IGNORECASE,
)


def shouts(text: str) -> bool:
    """A verb in capitals is taken at its word."""
    return text.partition(" ")[0].isupper()


def is_small_talk(text: str) -> bool:
    """Whether a line is no order, even if it could be read as one."""
    if shouts(text):
        return text.isupper() and bool(_FOOTER.search(text))
    return bool(_IDIOM.match(text) or _FOOTER.search(text))


def plain_words(text: str) -> str:
    """A sentence without the words that make it one: "Drink my potion!" is "Drink potion"."""
    return " ".join(_CHATTY.sub("", text).split())


def sounds_chatty(text: str) -> bool:
    """Whether a line that cannot be read as an order was probably not meant as one."""
    return not shouts(text) and not any(map(str.isdigit, text)) and bool(_CHATTY.search(text))
