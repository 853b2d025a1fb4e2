"""Words by which a writer shows that something is not for everyone. It is safer to find too many."""

import re

_OTHERS = r"(?:the others?|the rest|the party|(?:any|every|no) ?(?:one|body)(?: else)?)"
_FOR_FEW = (
    r"(?-i:\b(?:SECRET|PRIVATE)\b)|[(\[](?:secret|private)\b|\b(?:secret|private) (?:note|aside)",
    r"\beyes only|\b(?:ref(?:eree)?|gm|dm) only|\b(?:for|to) (?:[\w.'-]+ ){1,3}(?:only|alone) ?[:)]",
    r"\bjust for (?:[\w.'-]+ ){0,2}[\w.'-]+:|\bbetween (?:us|you and me|ourselves) ?[,:…]",
    rf"\b(?:do not|don'?t) (?:tell|let|show) {_OTHERS}",
    r"\bkeep (?:this|it|that) (?:a )?(?:secret|private|from|between|to yourself)",
)
_UNSEEN = (
    r"\b(?:secretly|privately|covertly|surreptitiously|furtively|unnoticed|on the sly|whispers?)\b",
    r"\bin (?:secret|private)\b|^(?:secret|private)\b(?! (?:door|passage))|\bbehind \w+(?:'s)? backs?\b",
    r"\bwithout (?:\w+ ){0,3}(?:knowing|noticing|seeing|hearing|telling)|\bis (?:a )?(?:secret|private)[,:.]",
    rf"\b{_OTHERS}(?: is| are|'s)?(?: not|n'?t)? (?:looking|watching|distracted|asleep|sleep|sees|notices)\b",
)
ASIDE = re.compile("|".join(_FOR_FEW), re.IGNORECASE)
"""In a referee's words, where "he whispers" is only story."""
SECRECY = re.compile("|".join(_FOR_FEW + _UNSEEN), re.IGNORECASE)
"""In a player's."""
