"""The desk shows messages from every layer below `cli`, and its reader has no terminal."""

import ast
import re
from pathlib import Path

import pbem
from pbem.engine.text import without_commands
from pbem.library import bundled

VERBS = (
    "init|doctor|campaign|player|tick|serve|turn|rule|rolls|verify|export|import|backup|restore|mail|web|show"
)
COMMAND = re.compile(
    rf"(?<!a )(?<!sound )pbem ({VERBS}|mailbox)\b(?! sent)|(?<![\w-])--[a-z]{{2}}|`({VERBS}) "
)
ROOT = Path(pbem.__file__).parent


def messages(node):
    """Each string that is no docstring, with a blank for whatever is put into it."""
    if isinstance(node, ast.JoinedStr):
        yield "".join(part.value if isinstance(part, ast.Constant) else "_" for part in node.values)
    elif isinstance(node, ast.Constant):
        yield str(node.value)
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        for child in ast.iter_child_nodes(node):
            yield from messages(child)


def test_a_message_names_a_command_only_where_the_desk_can_leave_it_out():
    sources = [path for path in ROOT.rglob("*.py") if path.parent.name != "cli"]
    named = [
        text
        for path in sources
        if re.search("pbem |--|`", source := path.read_text("utf-8"))
        for text in messages(ast.parse(source))
        if COMMAND.search(text)
    ]
    assert named and [text for text in named if COMMAND.search(without_commands(text))] == []


def test_no_page_names_one():
    pages = (bundled("templates") / "desk").glob("*.html")
    assert [path.name for path in pages if COMMAND.search(path.read_text("utf-8"))] == []
