"""Words by which a writer shows that something is not for everyone. It is safer to find too many."""

import re

_OTHERS = (
    r"(?:the other (?:two|three|four|players)|the others?|the rest|the party"
    r"|(?:your|my) (?:companions|friends)|(?:any|every|no) ?(?:one|body)(?: else)?)"
)
_NAME = r"(?-i:(?!I\b)[A-Z][\w'-]{1,30}(?: [A-Z][\w'-]{1,30})?)"
_NOBODY = r"no ?(?:one|body)"
_ONE = rf"(?:you|her|him|{_NAME})"
_LEARNS = (
    r"(?:hear|see|saw|notic|kn[oe]w|feel|smell|spot|sens|read|reali[sz]|recogni|remember|get|catch|tell)"
)
_NOT = r"(?: not|n'?t|not)"
_OPENING = r"(?:^|[.!?¶][\"']? |[(\[*])(?:p\.?s\.?[:,]? |(?:and|also|but),? )?"
_OF_MASONRY = r"(?:door|passage|room|compartment|panel|stair|tunnel)"
_FOR_FEW = (
    r"(?-i:\b(?:SECRET|PRIVATE)\b)|\b(?:secret|private) (?:note|aside|bit|part|message|word)",
    rf"{_OPENING}(?:secret|private(?:ly)?|in (?:secret|private|confidence)|confidential(?:ly)?|pss+t+"
    rf"|(?:an )?aside(?! from)|(?:note )?(?:to|for) {_NAME} ?[:–—-])(?!\w| {_OF_MASONRY})",
    rf"\b(?:eyes|ears) (?:only|alone)|\b(?:ref(?:eree)?|gm|dm) only|{_NAME} only ?[:,)–—-]",
    rf"\b(?:for|to) {_ONE} (?:only|alone)\b|\b(?:only|just) (?:for|to) {_ONE}\b",
    rf"\b(?:(?:only|just) {_ONE}|{_ONE} alone|{_NOBODY} else|none of {_OTHERS})(?: \w+)? {_LEARNS}",
    rf"\b{_OTHERS} (?:\w+{_NOT}|never|(?:are|is) unaware)(?: \w+)? ?(?:{_LEARNS}|of\b)|\bnot for {_OTHERS}",
    rf"\b{_OTHERS} (?:\w+{_NOT} ?(?:[.!),;]|$)|ha(?:ve|s) no idea|miss(?:es|ed)? (?:it|this))",
    rf"\b(?:un(?:be)?known(?:st)? to|un(?:seen|noticed|heard) by|hidden from) {_OTHERS}",
    rf"\bthe only one (?:who|to)(?: \w+)? {_LEARNS}",
    rf"{_OPENING}{_NAME}[,:] you (?:\w+ )?(?:recogni[sz]e|know|remember|recall|reali[sz]e|suspect)\b",
    r"\bbetween (?:us|you and me|ourselves|the two of us) ?[,:…–—-]",
    rf"\b(?:do not|don'?t) (?:tell|let|show) {_OTHERS}",
    r"\bkeep (?:this|it|that)(?: one| bit)? (?:a )?(?:secret|private|quiet|from|between|to yourself|under)",
)
_SOMEBODY = rf"(?:{_OTHERS}|they|{_NAME})"
_UNSEEN = (
    r"\b(?:secretly|privately|covertly|surreptitiously|furtively|discreetly|sneakily|unnoticed|on the sly)\b",
    r"\bin (?:secret|private)\b|\bbehind \w+(?:'s)? backs?\b|\bwhisper|\bout of (?:\w+ )?(?:earshot|sight)",
    r"\bwithout (?:\w+ ){0,3}(?:knowing|noticing|seeing|hearing|telling)|\bis (?:a )?(?:secret|private)[,:.]",
    r"\b(?:take|pull|draw)s? (?:\w+ ){1,2}(?:aside|to one side)\b|\bquiet word\b",
    r"\bquietly (?:tell|ask|warn)|\b(?:tell|ask|warn) (?:\w+ ){1,2}quietly\b",
    rf"\b{_OTHERS}(?: is| are|'s)?{_NOT}? (?:looking|watching|distracted|busy|asleep|sleep|sees|notices)\b",
    rf"\b{_NAME}(?:(?: is|'s){_NOT} (?:looking|watching)|(?: is|'s) (?:distracted|busy|asleep)| sleeps)\b",
    rf"\b(?:so|where|sure)(?: that)? (?:{_SOMEBODY} \w+{_NOT}|{_NOBODY}(?: \w+){{0,2}}) (?:over)?{_LEARNS}",
    rf"\b(?:do not|don'?t) (?:tell|let|show|want) (?:them|{_SOMEBODY})|\bbefore {_OTHERS}(?: can)? {_LEARNS}",
    rf"\b(?:s?he|they|{_NAME}) (?:wo|does|do|will){_NOT} (?:notice|see|feel|reali[sz]e)\b",
    rf"\b(?:quietly \w+|lift|steal|swipe|nick|pinch|pocket|rifle) {_NAME}'s\b",
    rf"\bhid(?:e|den) (?:\w+ ){{0,6}}from {_SOMEBODY}",
)
# These two are slow to compile, and most commands need neither.
_ASIDE, _SECRECY = "|".join(_FOR_FEW), "|".join(_FOR_FEW + _UNSEEN)
FOR_ALL = re.compile(
    r"meanwhile\b|(?:every(?:one|body)(?: else)?|the others|you all|all of you)"
    r"(?:[,:]| (?:can |please )?(?:see|hear|notice|feel|roll|make|take|get))",
    re.IGNORECASE,
)
"""In a referee's words for one reader."""


def aside_in(words: str) -> re.Match[str] | None:
    """In a referee's words, where "he whispers" is only story."""
    return re.search(_ASIDE, words, re.IGNORECASE)


def is_secret(deed: str) -> bool:
    """By a player's own words."""
    return bool(re.search(_SECRECY, deed, re.IGNORECASE))
