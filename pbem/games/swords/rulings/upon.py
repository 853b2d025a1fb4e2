"""What rulings upon one fighter share."""

from pbem.engine.order import Plain, Ruling
from pbem.engine.words import Words
from pbem.games.swords.events.bases import State
from pbem.games.swords.rules.rolling import SwordsTable
from pbem.games.swords.rulings.undoing import reversal
from pbem.games.swords.state import Fighter


class UponFighter(Plain, Ruling, frozen=True):
    name: str

    def audience(self, campaign: State) -> tuple[str, ...]:
        return (campaign.characters[self.name].player,)

    def opposite(self, before: State, after: State, now: State) -> list[str]:
        return reversal(self.name, before, after, now)

    def fighter(self, table: SwordsTable) -> Fighter:
        return table.world.fighters[self.name]


def read_fighter(words: Words, campaign: State) -> Fighter:
    return campaign.world.fighters[words.leading_name(campaign.world.fighters, "living fighter")]
