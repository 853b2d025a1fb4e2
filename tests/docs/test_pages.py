"""What the docs tell a reader to type, works."""

import os
import re
import shlex
import subprocess
import textwrap
from pathlib import Path

import pytest
import typer

from pbem.cli.app import app
from pbem.engine.registry import find_game
from pbem.host.inbound.submit import mail_book
from pbem.reports.reference import markdown_tables
from tests.cli.demos import check_demo
from tests.club import ANN, pbem

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

# Bash runs the page, and hands each `pbem` to this process, which saves starting Python a hundred times.
RELAY = """
exec 3>&1 4<&0 >/dev/null
pbem() { echo "${PWD@Q} ${PBEM_HOME@Q} ${*@Q}" >&3; read -r status <&4; cat "$OUT"; return "$status"; }
"""


def blocks(page, language):
    found = re.findall(rf"^ *```{language}\n(.*?)^ *```", page.read_text(), re.DOTALL | re.MULTILINE)
    return [textwrap.dedent(block) for block in found]


def demos_in_docs():
    """The games whose demos are played and checked here."""
    commands = "".join(block for page in PAGES for block in blocks(page, "sh"))
    return re.findall(r"(?m)^pbem demo --game (\w+)", commands)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "sh")], ids=lambda page: page.name)
def test_a_pages_commands_run_in_order_in_an_empty_folder(page, tmp_path, monkeypatch):
    folder, out = tmp_path / "empty", tmp_path / "out"
    folder.mkdir()
    script = ["bash", "-eo", "pipefail", "-c", RELAY + "".join(blocks(page, "sh"))]
    environment = os.environ | {"OUT": str(out), "PBEM_HOME": ""}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(script, cwd=folder, env=environment, **pipes) as shell:
        for request in shell.stdout:
            cwd, home, *arguments = shlex.split(request)
            monkeypatch.chdir(cwd)
            monkeypatch.setenv("PBEM_HOME", home)
            result = pbem(*arguments)
            if arguments[0] == "demo" and "--game" in arguments:
                check_demo(result)
            out.write_text(result.out)
            print(*arguments, result.err)
            print(result.status, file=shell.stdin, flush=True)
    assert shell.returncode == 0


def test_the_players_guide_is_followed_without_a_mistake(swords_club):
    swords_club.ok("player", "remove", "vale", ANN)
    swords_club.ok("player", "add", "vale", ANN)
    mails = blocks(ROOT / "docs" / "playing.md", "orders")
    assert len(mails) >= 2
    for orders in mails:
        receipt = swords_club.send(ANN, orders.replace("Brunhild", "Sigrun"))
        assert (
            receipt.kind == "receipt" and "Not taken" not in receipt.text and "Not read" not in receipt.text
        )
    assert swords_club.character("Sigrun")["orders"][-1] == "REPEAT"


@pytest.mark.parametrize("for_referee", [False, True])
def test_the_order_reference_is_what_the_orders_say_of_themselves(for_referee):
    tables = markdown_tables(mail_book(find_game("swords"), for_referee=for_referee))
    page = ROOT / "docs" / ("rulings.md" if for_referee else "orders.md")
    assert tables in page.read_text(), "Run `make docs`."


def test_every_command_is_in_the_reference():
    page = (ROOT / "docs" / "commands.md").read_text()
    for name, command in typer.main.get_command(app).commands.items():
        for full in [f"{name} {each}" for each in getattr(command, "commands", ())] or [name]:
            assert re.search(rf"`{full}[ `]", page), full


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_the_readme_lists_the_page(page):
    for target, anchor in re.findall(r"\]\((?!https?:|mailto:)([^)#]*)(?:#([^)]+))?\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]
    assert page.name == "README.md" or f"(docs/{page.name})" in PAGES[0].read_text()
