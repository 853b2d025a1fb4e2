"""What holds of any demo that has just been played."""

from pathlib import Path

from tests.club import pbem


def check_demo(result):
    """Returns its folder."""
    assert result.status == 0, result.err
    page, mail = (Path(line.strip()) for line in result.out.splitlines()[1:4:2])
    assert page.name == "report.html" and "Turn " in page.read_text()
    assert pbem("verify", mail).status == 0
    assert pbem("-C", page.parent, "verify", "demo").out.splitlines()[-1].startswith("verified")
    assert "please check" not in pbem("-C", page.parent, "mail", "list").out
    return page.parent
