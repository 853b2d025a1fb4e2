"""Every page of the desk on a long campaign, found from the app's routes and from the pages' own links."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from html import unescape
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urljoin, urlsplit

from fastapi.testclient import TestClient

from benchmarks.figures import Figure, Scale, Taken, alone, require, timed
from pbem.host.core.host import Host
from pbem.host.demo import CAMPAIGN
from pbem.host.queries.log_index import warm
from pbem.web.app import make_app
from pbem.web.desk import Desk

TARGET_MS = 300
_HERE = f"/campaigns/{CAMPAIGN}"
_LINK = re.compile(r'(?:href|src)="(?!#|[a-z]+:)([^"]+)"')
_FILTERS = re.compile(r'(?s)<form(?![^>]*method="post")[^>]*>.*?</form>')
_LIST = re.compile(r'(?s)<select[^>]* name="([^"]+)".*?</select>')
_OPTION = re.compile(r'<option value="([^"]+)"')


def _typed_addresses(turns: int) -> list[str]:
    """Those that no link or list leads to."""
    return [
        *(f"{_HERE}/rolls?turn={turn}" for turn in (1, turns)),
        *(f"{_HERE}/rolls?seen_by=p1&turn={turn}&number=1" for turn in (1, turns)),
        f"{_HERE}/rolls?seen_by=p1&purpose=foe-damage&page=2",
        f"{_HERE}/rolls?page=999999",
        f"{_HERE}/rolls?actor=Brunhild",
        f"{_HERE}/characters?start=1&end={turns // 2}",
        f"{_HERE}/reports?turn=1",
        f"{_HERE}/rolls.json",
        "/mail?page=100",
    ]


@dataclass(frozen=True)
class _Visit:
    address: str
    taken: Taken
    html: str | None
    """None for a download."""


class _Browser:
    def __init__(self, desk: Desk) -> None:
        app = make_app(desk)
        self.client = TestClient(app, base_url="http://127.0.0.1")
        self.client.get("/", params={"token": desk.secrets.token})
        paths = app.openapi()["paths"]
        self.routes = [path.replace("{name}", CAMPAIGN) for path in paths if "get" in paths[path]]
        self.visits: dict[str, list[_Visit]] = {route: [] for route in self.routes}

    def route_of(self, address: str) -> str | None:
        """The first that fits, as the app has it."""
        patterns = ((route, re.sub(r"\\\{\w+\\\}", "[^/]+", re.escape(route))) for route in self.routes)
        return next((route for route, form in patterns if re.fullmatch(form, urlsplit(address).path)), None)

    def fetch(self, address: str) -> _Visit:
        answers: list[Any] = []
        taken = timed(lambda: answers.append(self.client.get(address)))
        (answer,) = answers
        require(answer.status_code == 200, f"{address} answered {answer.status_code}.")
        return _Visit(address, taken, None if "content-disposition" in answer.headers else answer.text)

    def visit(self, addresses: Iterable[str]) -> None:
        for address in addresses:
            route = self.route_of(address)
            if route and all(visit.address != address for visit in self.visits[route]):
                self.visits[route].append(self.fetch(address))

    def pages(self) -> list[_Visit]:
        return [visit for visits in self.visits.values() for visit in visits if visit.html]

    def follow_links(self, most: int) -> None:
        """For each route, so many of the links to it, and one alone to a download."""
        links: dict[str | None, list[str]] = {}
        found = (
            urljoin(p.address, unescape(link)) for p in self.pages() for link in _LINK.findall(p.html or "")
        )
        for link in dict.fromkeys(found):
            links.setdefault(self.route_of(link), []).append(link)
        for route, visits in self.visits.items():
            self.visit(links.get(route, [])[:1])
            if visits and visits[0].html:
                paged = [link for link in links.get(route, []) if "page=" in link]
                self.visit([*_spread(links.get(route, []), most), *_spread(paged, most)])


def measure(scale: Scale, host: Host, now: datetime, run_turn: Callable[[], object]) -> Iterator[Figure]:
    (taken, peak), (_, bare) = alone(_start, host.home, now, True), alone(_start, host.home, now, False)
    yield Figure(f"The desk reads {scale.turns} turns as it starts", taken.clock, "s", note=_cpu(taken))
    yield Figure("  its peak memory", peak, "MB", note=f"{bare:.0f} MB without that")
    warm(host, now)
    browser = _Browser(desk := Desk(host, lambda: now))
    browser.visit(route for route in browser.routes if "{" not in route)
    first_pages = browser.pages()
    browser.follow_links(scale.repeats)
    browser.visit(_typed_addresses(scale.turns))
    browser.visit(choice for page in first_pages for choice in _choices(page, 2 * scale.repeats**2))
    browser.follow_links(2 * scale.repeats)
    for route, visits in browser.visits.items():
        if not visits:
            print(f"    (No link leads to {route}, so it was not timed.)")
        elif visits[0].html:
            yield _slowest(route.replace(_HERE, "NAME"), visits, TARGET_MS)
        else:
            yield _slowest(f"Download {route.replace(_HERE, 'NAME')}", visits, None)
    after_turns = []
    for page in first_pages[: 1 + scale.turns // 10]:  # A short campaign is not made much longer.
        run_turn()
        after_turns.append(browser.fetch(page.address))
    yield _slowest("A page, as the first after a new turn", after_turns, TARGET_MS)
    taken = timed(_verify, browser.client, desk)
    yield Figure("The Verify button", taken.clock, "s", note=_cpu(taken))


def _start(home: Path, now: datetime, warmed: bool) -> Taken:
    with Host.open(home) as host:
        make_app(Desk(host, lambda: now))
        return timed(warm, host, now) if warmed else Taken(0, 0)


def _choices(page: _Visit, most: int) -> Iterator[str]:
    """The page as filtered by each of its lists."""
    for form in _FILTERS.findall(page.html or ""):
        for found in _LIST.finditer(form):
            for value in _spread(_OPTION.findall(found[0]), most):
                yield f"{page.address}?{urlencode({found[1]: unescape(value)})}"


def _spread(items: Sequence[str], most: int) -> list[str]:
    """About so many, from the first to the last."""
    return [*items[:: len(items) // most + 1], *items[-1:]]


def _slowest(work: str, visits: Sequence[_Visit], target: int | None) -> Figure:
    """By CPU, so that a busy moment does not choose it."""
    worst = max(visits, key=lambda visit: visit.taken.cpu)
    note = f"the slowest of {len(visits)}, with {_cpu(worst.taken)}: {worst.address}"
    return Figure(work, 1000 * worst.taken.clock, "ms", target, note=note)


def _cpu(taken: Taken) -> str:
    return f"{1000 * taken.cpu:,.0f} ms of CPU"


def _verify(client: TestClient, desk: Desk) -> None:
    answer = client.post(f"{_HERE}/verify", data={"csrf": desk.secrets.csrf})
    require(answer.status_code == 200 and "FAILED" not in answer.text, "The campaign did not verify.")
