import json

import pytest

from pbem.reports.check_page import check_page

VERDICTS = ("consistent", "FAILED")


class Checker:
    """check.html, open in a browser of a phone's width."""

    def __init__(self, browser, address, **options):
        self.page = browser.new_page(viewport={"width": 390, "height": 800}, **options)
        self.requests, self.errors = [], []
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("pageerror", lambda error: self.errors.append(error.message))
        self.address = address

    def open(self):
        self.page.goto(self.address)
        return self

    @property
    def text(self):
        return self.page.inner_text("body")

    def choose(self, *files, name="report.json"):
        """Gives it reports, or files' bytes, and returns every verdict that the page then has on it."""
        saved = (file if isinstance(file, bytes) else json.dumps(file).encode() for file in files)
        chosen = [{"name": name, "mimeType": "application/octet-stream", "buffer": each} for each in saved]
        self.page.set_input_files("input[type=file]", chosen)
        self.page.wait_for_selector("#verdict .notice")
        return self.verdicts()

    def verdicts(self):
        text = self.page.text_content("body").lower()
        assert "verified" not in text and "provably" not in text
        return " ".join(word for word in VERDICTS if word.lower() in text)

    def audit(self, cases):
        """For many lists of reports at once: each one's fault, or "", and its rolls as they are listed."""
        return self.page.evaluate(
            """(cases) => Promise.all(JSON.parse(cases).map(async (reports) => {
                const files = reports.map((report) => new File([JSON.stringify(report)], "report.json"));
                const found = audit(await Promise.all(files.map(readReport)));
                return [found.fault?.message ?? "", found.report.rolls.map(rollLine), found.holds.join(" ")];
            }))""",
            json.dumps(cases),
        )


@pytest.fixture(scope="module")
def _opened(chromium, tmp_path_factory):
    (path := tmp_path_factory.mktemp("saved") / "check.html").write_bytes(check_page())
    return Checker(chromium, path.as_uri())


@pytest.fixture
def checker(_opened):
    """Loaded afresh from a file. Whatever a test does with it, it may ask for nothing else."""
    yield _opened.open()
    assert set(_opened.requests) == {_opened.address} and not _opened.errors
