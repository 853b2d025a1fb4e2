"""Convictions, ordeals and Dread. Willpower is maximum SWD."""

from pbem.engine.dice import Modifier
from pbem.engine.phrases import phrase
from pbem.games.swords.content.wonders import Conviction, Ordeal
from pbem.games.swords.events.bases import joined
from pbem.games.swords.rules.party import Party
from pbem.games.swords.state import Fighter

MOST_CONVICTIONS = 2
POINTS = 1
MOTTOES: dict[Conviction, str] = {
    "pride": "I will not be seen to flinch",
    "duty": "I finish what I began",
    "faith": "somebody is keeping count",
    "greed": "there is money down there",
    "curiosity": "I have to know",
}
HORROR = Ordeal("the horror of it", 4, ("duty", "greed", "faith"))
"""What the survivors of a death underground go through."""
FACING_DREAD = Ordeal("the memory", 3, ("pride", "greed", "curiosity"))


def points_left(fighter: Fighter) -> int:
    return POINTS - fighter.marks.points_spent


def endures(party: Party, fighter: Fighter, ordeal: Ordeal) -> bool:
    """Whether he holds out. He spends a point only to save himself, and giving up costs a Conviction.

    Call it in a `because` block, which its rolls then join.
    """
    table, name, total = party.table, fighter.name, 0
    opposing = [held for held in fighter.marks.convictions if held in ordeal.opposed_by]
    modifiers = [Modifier(held, -1) for held in opposing]
    for number in range(1, ordeal.rounds + 1):
        roll = table.roll(fighter.player, "ordeal", (6,), actor=name, target=ordeal.name, modifiers=modifiers)
        total += max(0, roll.total)
        if total > fighter.max_swd and opposing and points_left(fighter):
            total = max(0, total - table.roll(fighter.player, "conviction", (6,), actor=name).total)
            spent = fighter.marks.points_spent + 1
            party.mark(fighter, phrase("point-spent", name=name), points_spent=spent)
        if total > fighter.max_swd:
            party.witness(
                phrase(
                    "ordeal-failed",
                    name=name,
                    ordeal=ordeal.name,
                    round=number,
                    total=total,
                    willpower=fighter.max_swd,
                )
            )
            if opposing:
                kept = tuple(held for held in fighter.marks.convictions if held != opposing[0])
                party.mark(
                    fighter, phrase("conviction-lost", name=name, conviction=opposing[0]), convictions=kept
                )
            return False
    party.witness(phrase("ordeal-borne", name=name, ordeal=ordeal.name, rounds=ordeal.rounds, total=total))
    return True


def hold(party: Party, fighter: Fighter, convictions: tuple[Conviction, ...]) -> None:
    held = phrase("convictions-held", name=fighter.name, convictions=convictions)
    party.mark(
        fighter, held if convictions else phrase("no-convictions", name=fighter.name), convictions=convictions
    )


def mourn(party: Party, dungeon: str) -> None:
    """As a delve ends in a death."""
    if party.table.campaign.settings.get("convictions"):
        for fighter in party.members:
            with party.table.because():
                if not endures(party, fighter, HORROR):
                    come_to_dread(party, fighter, dungeon)


def come_to_dread(party: Party, fighter: Fighter, dungeon: str) -> None:
    dreads = joined(fighter.marks.dreads, [dungeon])
    party.mark(fighter, phrase("dread-gained", name=fighter.name, dungeon=dungeon), dreads=dreads)


def lose_dread(party: Party, fighter: Fighter, dungeon: str) -> None:
    dreads = tuple(each for each in fighter.marks.dreads if each != dungeon)
    party.mark(fighter, phrase("dread-lost", name=fighter.name, dungeon=dungeon), dreads=dreads)
