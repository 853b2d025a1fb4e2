"""Wages and loyalty."""

from pbem.engine.phrases import Phrase, phrase
from pbem.games.swords.content.parts import Hireling
from pbem.games.swords.events.belongings import GoodsSpent
from pbem.games.swords.events.company import HirelingLost
from pbem.games.swords.goods import Goods
from pbem.games.swords.rules.party import Ally, Party
from pbem.games.swords.rules.rolling import SwordsTable
from pbem.games.swords.state import Fighter

MOST_HIRELINGS = 2


def pay(table: SwordsTable, fighter: Fighter, hireling: Hireling) -> None:
    wages = phrase("wages", hireling=hireling.name)
    table.emit(GoodsSpent(fighter.name, Goods(hireling.wage), wages), fighter.player)


def pay_wages(table: SwordsTable, fighter: Fighter) -> None:
    """As a turn begins."""
    for hireling in fighter.hirelings:
        if fighter.goods.gold >= hireling.wage:
            pay(table, fighter, hireling)
        else:
            table.emit(HirelingLost(fighter.name, hireling.name, phrase("unpaid")), fighter.player)


def lose(party: Party, ally: Ally, how: Phrase) -> None:
    party.allies = [other for other in party.allies if other is not ally]
    party.emit(HirelingLost(ally.employer.name, ally.hireling.name, how))


def check_loyalty(party: Party) -> None:
    """On the evening of a retreat or a death."""
    for ally in party.allies:
        with party.table.because():
            if not party.roll("loyalty", (6, 6), ally.hireling.name, at_most=ally.hireling.loyalty).success:
                lose(party, ally, phrase("deserted"))
