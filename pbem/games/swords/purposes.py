"""Everything that dice are rolled for, each with its rule, and what the roll log says where no event does."""

from pbem.engine.meanings import Meanings, Seen, always, if_nothing, initiative, verdict

PURPOSES = {
    "swd": "A new fighter's SWD is 3d6.",
    "tags": "1d4 of a new fighter's swords get a tag, but no more than his SWD.",
    "test": "A test is d20 at or under current SWD. A natural 1 passes and a natural 20 fails.",
    "save": "A save is d20 at or over current SWD.",
    "asked-test": "A player's TEST order. It changes nothing.",
    "asked-save": "A player's SAVE order. It changes nothing.",
    "attack": "d12 + the swords given to a target hits at or over its armour.",
    "damage": "A hit deals d6 for each sword given to the target; a vicious sword rolls d8.",
    "burning": "A burning foe takes 1d8 at the end of each of two rounds.",
    "foe-attack": "d20 + a foe's bonus hits at or over armour. A natural 20 hits and a natural 1 misses.",
    "foe-damage": "A foe's damage is counted in arms severed.",
    "foe-target": "Each foe rolls for its target among the living.",
    "hireling-attack": "A hireling attacks as a foe does.",
    "hireling-damage": "A hireling deals his weapon's damage.",
    "harm": "The arms that a trap or other danger severs.",
    "regrowth": "1d4 arms grow back at the end of each full day of rest.",
    "potion": "A potion heals 1d6+1 arms.",
    "healing": "Magical healing restores one arm a point.",
    "surprise": "Each side is surprised on 1-2 of d6, and a party with a scout on 1.",
    "reaction": "2d6: 2 attacks, 3-5 fights unless left, 6-8 bars the way, 9-11 lets pass, 12 befriends.",
    "initiative": "Each side rolls d6 each round. The higher acts first, and ties are rolled again.",
    "morale": "Foes break if 2d6 exceeds their morale, at their first death and at half strength.",
    "loyalty": "After a retreat or a death, a hireling leaves if 2d6 exceeds his loyalty.",
    "hit-points": "A foe has d8 hit points for each Hit Die.",
    "wanderers": "Wanderers come on 1 of d6: every second turn underground, and daily outside a town.",
    "encounter": "Which foes are met, and how many.",
    "search": "Each searcher finds a secret door on 1 of d6.",
    "victim": "Which fighter a trap or an oddity falls on.",
    "treasure": "How much gold is found, or how many of a thing.",
    "rumour": "Which rumour is heard.",
    "stocking": "What fills a new or long-empty room, and how a new level is laid out.",
    "precedence": "Parties at one dungeon on one day go in by d1000, lowest first.",
    "defence": "d20 + armour - the foe's bonus avoids a blow on 22 or more; always on a 20, never on a 1.",
    "shield": "What a shield takes off a blow.",
    "ordeal": "An ordeal adds 1d6 a round, less 1 for each opposing Conviction, until it passes Willpower.",
    "conviction": "A Conviction point takes 1d6 off an ordeal.",
    "deep-sleep": "A charm of sleep doubles the day's 1d4 of regrowth.",
    "ability": "What a foe's ability does: a chance in six, a row of its table, or a number of things.",
    "dawdling": "What a hireling does with an idle day.",
    "charm": "What a charm does. A foe resists a coveted thing on 15 or more of d20.",
    "quest": "Whether a day's work on a quest finds what is sought.",
    "storm": "A covenant tree glows before a storm, on 1 of d6.",
    "scene": "Which scene is offered. Each that could come has as many faces as its weight.",
    "war": "Where the enemy strikes, what the rivals get done, and the parts of a season that dice make.",
    "legacy": "Which epitaph a fighter gets, and which name his killer or a famous sword.",
}


def _check(seen: Seen) -> str:
    roll = seen.roll
    what = f" {'against' if roll.purpose == 'save' else 'for'} {roll.target}" if roll.target else ""
    return (
        ""
        if seen.told
        else f"{roll.actor} {'passed' if roll.success else 'failed'} the {roll.purpose}{what}."
    )


def _picked(seen: Seen) -> str:
    """Whom the die picked shows in the roll that it called for."""
    for roll in seen.led_to:
        if roll.purpose in ("test", "save", "defence", "healing"):
            return f"It picked {roll.actor}."
        if roll.purpose in ("foe-attack", "foe-damage", "harm"):
            return f"It picked {roll.target}."
    return "It picked one of the party."


def _surprise(seen: Seen) -> str:
    side = "The foe" if seen.roll.actor == "the foe" else "The party"
    if not seen.roll.success:
        return f"{side} was not surprised."
    if [roll.success for roll in seen.run()[0]] == [True, True]:
        return "Both sides were surprised, so neither gained by it."
    return "" if seen.told else f"{side} was surprised."


def _ability(seen: Seen) -> str:
    if seen.roll.success is not None:
        return _CHANCE(seen)
    if seen.roll.target:
        return seen.say("It set how many turns {target} is held, unless freed sooner.")
    return _LOAD(seen)


def _charm(seen: Seen) -> str:
    return "" if seen.roll.success is None else _COVETING(seen)


def _war(seen: Seen) -> str:
    return _BOAST(seen) if seen.roll.success is None else _RIVALS(seen)


_HITS = verdict("{actor} hit {target}.", "{actor} missed {target}.")
_HARMLESS = if_nothing("It did {target} no harm in the end.")
_CHANCE = verdict("It set off the ability of {actor}.", "It did not set off the ability of {actor}.")
_LOAD = if_nothing("It set how many arrows or other things {actor} has with it.")
_COVETING = verdict("{actor} resisted the {target}.", "{actor} coveted the {target}.")
_BOAST = if_nothing("It chose the rivals' boast, for the gazette.")
_RIVALS = verdict(
    "{actor} cleared a lair that had been spared.", "{actor} left a spared lair alone this week."
)

MEANINGS = Meanings(
    1,
    {
        "swd": always("It gave {actor} {total} arms."),
        "tags": always("It let {actor} tag up to {total} of the swords."),
        "test": _check,
        "save": _check,
        "attack": _HITS,
        "foe-attack": _HITS,
        "hireling-attack": _HITS,
        "defence": verdict("{actor} avoided a blow from {target}.", "{actor} was hit by {target}."),
        "foe-damage": _HARMLESS,
        "harm": _HARMLESS,
        "shield": always("{actor}'s shield took up to {total} off the blow."),
        "foe-target": _picked,
        "victim": _picked,
        "surprise": _surprise,
        "initiative": initiative,
        "morale": verdict("The foes' morale held.", "The foes' morale broke."),
        "loyalty": verdict("{actor} stayed.", "{actor} deserted."),
        "hit-points": always("It set the hit points of {actor}."),
        "wanderers": verdict("Wanderers came.", "No wanderers came."),
        "search": verdict("{actor} found a secret door.", "{actor} missed a secret door."),
        "treasure": if_nothing("It came to nothing."),
        "precedence": always("It set when {actor}'s party went in, among those at the same dungeon."),
        "ability": _ability,
        "charm": _charm,
        "quest": verdict("{actor} found what was sought.", "{actor} did not find what was sought."),
        "storm": verdict("A storm came.", "No storm came."),
        "scene": if_nothing("The scene that it drew could not be offered, and was passed over."),
        "war": _war,
    },
    {
        "damage": ("attack",),
        "hireling-damage": ("hireling-attack",),
        "foe-damage": ("foe-attack", "defence", "foe-target"),
        "foe-attack": ("foe-target",),
        "defence": ("foe-target",),
        "save": ("foe-target", "victim"),
        "test": ("victim",),
    },
)
