"""docs/writing-a-game.md stays true to the example and to the engine."""

import ast
import re
import tomllib
from importlib import import_module
from importlib.metadata import distribution
from pathlib import Path

HERE = Path(__file__).parent
PAGE = (HERE.parents[1] / "docs" / "writing-a-game.md").read_text("utf-8")
EXAMPLE = (HERE / "pbem_fishing.py").read_text("utf-8")
PUBLIC = {
    (module, name)
    for module, names in re.findall(r"^\| `(pbem\.[\w.]+)` \| (.*) \|$", PAGE, re.MULTILINE)
    for name in re.findall(r"\w+", names)
}


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def test_the_code_on_the_page_is_the_code_that_runs():
    files = EXAMPLE + "".join(
        (HERE / f"test_{name}.py").read_text("utf-8") for name in ("fishing", "netting")
    )
    pieces = [piece for block in blocks("python") for piece in block.split("\n\n\n")]
    assert pieces
    assert [piece for piece in pieces if piece not in files] == []


def test_the_entry_point_on_the_page_is_the_one_installed():
    (block,) = blocks("toml")
    installed = {
        point.group: {point.name: point.value} for point in distribution("pbem-fishing").entry_points
    }
    assert tomllib.loads(block)["project"]["entry-points"] == installed


def test_the_public_names_exist_and_are_enough_for_the_example():
    assert [(module, name) for module, name in PUBLIC if not hasattr(import_module(module), name)] == []
    imports = [node for node in ast.parse(EXAMPLE).body if isinstance(node, ast.ImportFrom)]
    assert {
        (i.module, name.name) for i in imports if i.module.startswith("pbem") for name in i.names
    } <= PUBLIC
