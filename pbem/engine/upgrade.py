"""Bringing a campaign up to the installed game, and reading its past under that game."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pbem.engine.errors import Refused
from pbem.engine.events import Act
from pbem.engine.game import Game
from pbem.engine.settings import ENGINE_SETTINGS
from pbem.engine.state import Campaign, SettingValue
from pbem.engine.table import Table


class RulesUpgraded(Act):
    """From here on the campaign has this version of its game's rules, and these further settings."""

    rules: int
    new_settings: dict[str, SettingValue]

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.rules_before, campaign.rules = campaign.rules, self.rules
        campaign.settings = self.new_settings | campaign.settings

    def carry_out(self, table: Table[Any]) -> None:
        table.upgrade_world()


def upgrade(table: Table[Any]) -> None:
    """The first step with any stored campaign. It logs nothing for one that is up to date."""
    game, campaign = table.game, table.campaign
    if campaign.rules > game.rules_version:
        raise Refused(
            f"{campaign.name} is played under version {campaign.rules} of the {campaign.game} rules, "
            f"and version {game.rules_version} is installed. Upgrade it."
        )
    settings = _missing_settings(game, campaign)
    if settings or campaign.rules < game.rules_version:
        table.play(RulesUpgraded(game.rules_version, settings))


def can_play(game: Game[Any, Any], rules: int) -> bool:
    return (game.oldest_rules or game.rules_version) <= rules <= game.rules_version


@contextmanager
def with_later_settings(game: Game[Any, Any], campaign: Campaign[Any]) -> Iterator[None]:
    """Lend a past state the settings that came after it, as an upgrade would give them."""
    missing = _missing_settings(game, campaign)
    campaign.settings.update(missing)
    yield
    campaign.settings = {name: value for name, value in campaign.settings.items() if name not in missing}


def _missing_settings(game: Game[Any, Any], campaign: Campaign[Any]) -> dict[str, SettingValue]:
    return {
        name: setting.default if setting.before is None else setting.before
        for name, setting in {**ENGINE_SETTINGS, **game.settings}.items()
        if name not in campaign.settings
    }
