"""What foes do for a party that comes in peace: gifts and lessons."""

from collections.abc import Sequence

from pbem.engine.phrases import phrase
from pbem.games.swords.content.abilities import Friendly, Teaches
from pbem.games.swords.content.parts import Treasure
from pbem.games.swords.content.schema import Foe
from pbem.games.swords.events.belongings import GoodsSpent
from pbem.games.swords.goods import Goods
from pbem.games.swords.rules.party import Party
from pbem.games.swords.rules.rolling import hidden_chance
from pbem.games.swords.rules.treasure import take_treasure


def part_in_peace(party: Party, kinds: Sequence[Foe], *, asked: bool) -> None:
    """Lessons cost a sword, so they are taken only when `asked` for with TALK."""
    for kind in kinds:
        for ability in kind.abilities:
            if isinstance(ability, Friendly) and ability.gift:
                had = any(ability.gift in member.goods.things for member in party.members)
                if not had and hidden_chance(party.table, "ability", ability.in_six, kind.name):
                    take_treasure(party, Treasure(things=(ability.gift,)))
            elif isinstance(ability, Teaches):
                _offer_lessons(party, kind, Goods(swords=(ability.fee,)), asked)


def _offer_lessons(party: Party, teacher: Foe, fee: Goods, asked: bool) -> None:
    untaught = [member for member in party.members if not member.marks.ripostes]
    pupils = [member for member in untaught if asked and member.spare.covers(fee)]
    for pupil in pupils:
        party.table.emit(GoodsSpent(pupil.name, fee, phrase("lessons")), pupil.player)
        party.mark(pupil, phrase("taught", name=pupil.name), ripostes=True)
    if untaught and not pupils:
        party.witness(phrase("lessons-offered", tag=fee.swords[0], teacher=teacher.name))
