"""A phrase with no wording would fail the turn that tells it, so the source is checked for them all."""

import ast
from pathlib import Path
from string import Formatter

import pytest

import pbem
from pbem.engine.characters import FATES
from pbem.games.refereed.phrases import PHRASES as REFEREED
from pbem.games.swords.phrases import PHRASES as SWORDS

ROOT = Path(pbem.__file__).parent


def phrases_in(*folders):
    """Each key that the source gives, with the names of its facts."""
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text())):
            called = ast.unparse(node.func) if isinstance(node, ast.Call) and node.args else ""
            if called in ("phrase", "self.tell") and isinstance(node.args[0], ast.Constant):
                facts = {keyword.arg for keyword in node.keywords}
                yield node.args[0].value, facts | ({"foe"} if called == "self.tell" else set())


@pytest.mark.parametrize(
    ("book", "folders"),
    [
        (SWORDS, ["games/swords"]),
        (REFEREED, ["games/refereed", "games/swordhands", "games/swarm", "games/backswords", "engine"]),
    ],
    ids=["swords", "refereed"],
)
def test_every_phrase_has_a_wording_that_needs_only_its_facts(book, folders):
    wordings, used = {**FATES.wordings, **book.wordings}, list(phrases_in(*folders))
    for key, facts in used:
        assert {name for _, name, _, _ in Formatter().parse(wordings[key]) if name} <= facts, key
    assert set(book.wordings) <= {key for key, _ in used}
