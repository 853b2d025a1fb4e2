"""The wording of the phrases that these games' events hold. Reword freely, but keep each key."""

from pbem.engine.phrases import Phrasebook

PHRASES = Phrasebook(
    {
        "hurt": "hurt",
        "healed": "healed",
        "without": "without {entry}",
        "spent": "spent",
        "spent-on-test": "spent on a test",
        "earned": "earned",
        "for-bene": "for the Bene",
        "long-rest": "a long rest",
        "days-of-rest": "{days:day/days} of rest",
        "fumble-table": "{total} on the fumble table",
        "crit-table": "{total} on crit table {table}",
    }
)
