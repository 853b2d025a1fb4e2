"""Reading files: those that come with pbem and its games, and those that a referee writes."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from pbem.engine.errors import Refused
from pbem.engine.events import Act
from pbem.engine.game import Game, Review
from pbem.engine.text import decode_file

MAX_CONTENT_BYTES = 5_000_000


def bundled(name: str) -> Path:
    """`templates`, `migrations` or `config.toml`: inside a wheel, or else at the top of the checkout."""
    package = Path(__file__).parent
    installed = package / "_data" / name
    return installed if installed.exists() else package.parent / name


@cache
def read_library(package: str) -> dict[str, str]:
    """The TOML files of a game's library, by name without the ending."""
    entries = sorted(files(package).iterdir(), key=lambda entry: entry.name) if package else []
    return {e.name.removesuffix(".toml"): e.read_text("utf-8") for e in entries if e.name.endswith(".toml")}


def adventures_of(game: Game[Any, Any]) -> list[str]:
    return [name for name in read_library(game.library) if not name.startswith("_")]


def read_content(game: Game[Any, Any], source: str, world: Any) -> Act:
    """The act that loads an adventure from the game's library, or a file."""
    return game.read_content(*_find_content(game, source), read_library(game.library), world)


def review_content(game: Game[Any, Any], source: str, world: Any) -> Review:
    return game.review_content(*_find_content(game, source), read_library(game.library), world)


def _find_content(game: Game[Any, Any], source: str) -> tuple[str, str]:
    """Its text, and the name under which its mistakes are listed."""
    if Path(source).is_file():
        return read_text_file(Path(source), MAX_CONTENT_BYTES), Path(source).name
    if source in (names := adventures_of(game)):
        return read_library(game.library)[source], f"{source}.toml"
    offer = f" The adventures that come with {game.name} are: {', '.join(names)}." if names else ""
    raise Refused(f'There is no file or adventure called "{source}".{offer}')


def read_text_file(path: Path, limit: int) -> str:
    with path.open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise Refused(f"{path} is over the limit of {limit // 1_000_000} MB.")
    return decode_file(data)
