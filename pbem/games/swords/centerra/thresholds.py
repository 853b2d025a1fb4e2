"""What keeps a party out of a dungeon: Dread, a toll in things, or the need of a bath."""

from collections.abc import Sequence

from pbem.games.swords.centerra.house import Settings
from pbem.games.swords.combat.defence import use_up
from pbem.games.swords.content.schema import Adventure
from pbem.games.swords.rules.party import Party
from pbem.games.swords.state import Fighter


def kept_out(adventure: Adventure, fighters: Sequence[Fighter], settings: Settings, dungeon: str) -> str:
    """Why these cannot go in, if they cannot."""
    if settings.get("convictions"):
        for fighter in fighters:
            if dungeon in fighter.marks.dreads:
                return f"{fighter.name} dreads {dungeon}, until RENOUNCE {dungeon} succeeds in town"
    needs = adventure.dungeons[dungeon].needs
    if needs and sum(fighter.goods.things.count(needs) for fighter in fighters) < len(fighters):
        return f"each day in {dungeon} takes one {needs} for each fighter"
    return ""


def pay_toll(party: Party, dungeon: str) -> None:
    if needs := party.adventure.dungeons[dungeon].needs:
        for fighter in party.members:
            bearer = next(each for each in (fighter, *party.members) if needs in each.goods.things)
            use_up(party, bearer, needs, f"{fighter.name} used a {needs}.")


def wants_bath(party: Party) -> bool:
    """A party leaves when most of it is grossed out."""
    return 2 * sum([member.marks.grossed_out for member in party.members]) > len(party.members)
