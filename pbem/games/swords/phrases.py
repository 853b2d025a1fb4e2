"""Putting the game's phrases into words, from `phrases.toml` and `gazette.toml`."""

import tomllib
from importlib.resources import files

from pbem.engine.phrases import Phrasebook

_FILES = (files("pbem.games.swords") / name for name in ("phrases.toml", "gazette.toml"))
PHRASES = Phrasebook(
    {key: text for file in _FILES for key, text in tomllib.loads(file.read_text("utf-8")).items()}
)
say = PHRASES.say
