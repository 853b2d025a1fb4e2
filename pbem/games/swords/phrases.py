"""Putting the game's phrases into words, from `phrases.toml`."""

import tomllib
from importlib.resources import files

from pbem.engine.phrases import Phrasebook

PHRASES = Phrasebook(tomllib.loads((files("pbem.games.swords") / "phrases.toml").read_text("utf-8")))
say = PHRASES.say
