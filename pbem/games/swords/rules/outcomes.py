"""What an oddity, a used thing or a choice does."""

from pbem.engine.phrases import phrase
from pbem.games.swords.content.parts import Outcome
from pbem.games.swords.content.scenes import filled
from pbem.games.swords.rules.arms import heal, wound
from pbem.games.swords.rules.lore import reveal
from pbem.games.swords.rules.party import Party
from pbem.games.swords.rules.rolling import roll_amount, roll_bands
from pbem.games.swords.rules.treasure import take_treasure
from pbem.games.swords.state import Bands, Fighter


def befall(party: Party, fighter: Fighter, outcome: Outcome, cause: str, *, looted: bool = False) -> Bands:
    """Carry out an outcome, and return any foes that it raises for the caller to meet.

    `cause` names the thing as its rolls do. The rolls for the foes join the caller's `because` block.
    """
    party.witness(filled(outcome.text, {"name": fighter.name}))
    touch(party, fighter, outcome, cause, cause)
    if not party.members:
        return ()
    if outcome.treasure and looted:
        party.witness(phrase("looted"))
    elif outcome.treasure:
        take_treasure(party, outcome.treasure)
    if outcome.reveals:
        reveal(party, outcome.reveals)
    return roll_bands(party.table, outcome.foes)


def touch(
    party: Party, fighter: Fighter, outcome: Outcome, source: str, cause: str, *, sparing: bool = False
) -> None:
    """Heal and harm him, perhaps `sparing` his last arm. Rolls name the `source`, and wounds the `cause`."""
    table = party.table
    if outcome.heal and fighter.swd < fighter.max_swd:
        with table.then():
            heal(
                party,
                fighter,
                roll_amount(table, fighter.player, "healing", outcome.heal, fighter.name),
                cause,
            )
    if outcome.harm and not (sparing and fighter.swd <= 1):
        with table.then():
            harm = roll_amount(table, fighter.player, "harm", outcome.harm, source, fighter.name)
            wound(party, fighter, min(harm, fighter.swd - 1) if sparing else harm, cause)
