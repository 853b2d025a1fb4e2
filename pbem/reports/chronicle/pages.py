"""Writing a chronicle for one readership, as a site or as a single page. The templates are the same."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from pbem.engine.events import EVERYONE
from pbem.engine.game import Game
from pbem.engine.story import Section
from pbem.engine.text import paragraphs, plural
from pbem.library import bundled
from pbem.reports.chronicle.contents import Contents, in_pages
from pbem.reports.chronicle.record import Chronicle, Fate, Fighter
from pbem.reports.pictures import has_picture
from pbem.reports.standalone import png_address


class Cover(NamedTuple):
    """What the host knows, and the log does not."""

    campaign: str
    ended: bool
    head: str


@dataclass(frozen=True)
class _Edition:
    """What the templates ask of a readership."""

    players: Collection[str]
    """Those whose fighters' private side is printed."""
    world: Sequence[Section]
    spoilers: bool
    joined: bool
    """All pages are in one file."""

    def opens(self, fighter: Fighter) -> bool:
        return fighter.player in self.players

    def fate(self, fighter: Fighter) -> Fate | None:
        return fighter.fates.get(fighter.player if self.opens(fighter) else EVERYONE)

    def link(self, page: str, anchor: str = "") -> str:
        return f"#{anchor or page}" if self.joined else f"{page}.html{f'#{anchor}' * bool(anchor)}"


class _Life(NamedTuple):
    """One fighter, as this edition has him."""

    fighter: Fighter
    fate: Fate | None
    pages: dict[str, Sequence[int]]
    """Each with its turns. Their names hold nothing that a player chose."""


class Press:
    """`scrub` is applied to every text on its way into a page."""

    def __init__(
        self, game: Game[Any, Any], chronicle: Chronicle, cover: Cover, scrub: Callable[[str], str]
    ) -> None:
        self._contents, self._scrub = Contents(chronicle), scrub
        self._context = {"game": game, "chronicle": chronicle, "cover": cover, "contents": self._contents}

    def public_site(self) -> dict[str, bytes]:
        return self._site(_Edition((), (), spoilers=False, joined=False))

    def spoiler_site(self, world: Sequence[Section]) -> dict[str, bytes]:
        players = {fighter.player for fighter in self._contents.fighters}
        return self._site(_Edition(players, world, spoilers=True, joined=False))

    def keepsake(self, player: str) -> bytes:
        """The public site and this player's own fighters, in one file."""
        edition = _Edition({player}, (), spoilers=False, joined=True)
        return self._file(edition, list(self._pages(edition)))

    def _site(self, edition: _Edition) -> dict[str, bytes]:
        return {f"{page['name']}.html": self._file(edition, [page]) for page in self._pages(edition)}

    def _file(self, edition: _Edition, pages: Sequence[dict[str, Any]]) -> bytes:
        return self._render("frame", edition=edition, pages=pages).encode(errors="replace")

    def _pages(self, edition: _Edition) -> Iterator[dict[str, Any]]:
        lives = [self._life(edition, fighter) for fighter in self._contents.fighters]
        told: dict[int, list[tuple[str, Fighter]]] = {}
        for life in (life for life in lives if edition.opens(life.fighter)):
            for name, turns in life.pages.items():
                for turn in life.fighter.entries.keys() & turns:
                    told.setdefault(turn, []).append((name, life.fighter))
        maps = {f"world-{n}": part for n, part in enumerate(filter(has_picture, edition.world), 1)}

        def page(template: str, name: str, title: str, **context: Any) -> dict[str, Any]:
            body = self._render(template, edition=edition, page=name, title=title, **context)
            return {"name": name, "title": title, "body": Markup(body)}

        yield page("index", "index", "", lives=lives)
        for chapter in self._contents.chapters:
            yield page("gazette", chapter.page, chapter.season or "The gazette", chapter=chapter, told=told)
        yield page("fallen", "fallen", "The fallen", lives=lives)
        for life in lives:
            for name in life.pages:
                yield page("fighter", name, life.fighter.name, life=life)
        yield page("chain", "chain", "The chain")
        if edition.world:
            sections = [section for section in edition.world if not has_picture(section)]
            yield page("world", "world", "The world", sections=sections, maps=maps)
        for name, section in maps.items():
            yield page("world", name, section.title, sections=[Section("", section.blocks)], maps={})

    def _life(self, edition: _Edition, fighter: Fighter) -> _Life:
        turns = {*self._contents.mentions[fighter.name], *(fighter.entries if edition.opens(fighter) else ())}
        first, *later = in_pages(sorted(turns)) or [[]]
        name = f"fighter-{fighter.number}"
        pages = {name: first} | {f"{name}-{n}": part for n, part in enumerate(later, 2)}
        return _Life(fighter, edition.fate(fighter), pages)

    def _render(self, template: str, **context: Any) -> str:
        return self._environment.get_template(f"chronicle/{template}.html").render(self._context | context)

    @cached_property
    def _environment(self) -> Environment:
        environment = Environment(
            loader=FileSystemLoader(bundled("templates")),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            finalize=self._printed,
        )
        environment.filters |= {
            "paragraphs": paragraphs,
            "plural": plural,
            "png_address": lambda png: Markup(png_address(png)),  # Its letters may happen to spell a key.
        }
        return environment

    def _printed(self, value: object) -> object:
        """Markup is a template's own output, which has been through here."""
        if isinstance(value, Markup | int | float):
            return value
        return "\n\n".join(paragraphs(self._scrub(str(value))))
