"""The week's scene as a player is shown it: each choice with its costs, its odds and its stakes."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from pbem.engine.story import Dilemma, Option
from pbem.engine.text import listed, plural
from pbem.games.swords.annals import Offer
from pbem.games.swords.combat.gear import attack_bonus, guard_of
from pbem.games.swords.combat.judging import judge
from pbem.games.swords.content.parts import Treasure
from pbem.games.swords.content.scenes import Choice, Consequence, Scene, When, filled
from pbem.games.swords.events.bases import sentence
from pbem.games.swords.goods import Goods, many_of
from pbem.games.swords.odds import chance_foe_hits
from pbem.games.swords.same import Same
from pbem.games.swords.state import Band, Bands, Fighter, bands_text
from pbem.games.swords.view import View
from pbem.games.swords.war.playing import party_facts
from pbem.games.swords.war.terms import actor_for, days_of, foes_of, shares_of, twentieths

_PERILS = {
    "easy": "the odds are good",
    "hard": "it will be hard, though deaths are rare at these odds",
    "deadly": "THE ODDS ARE BAD, and it may well kill",
}


def dilemma(view: View) -> Dilemma | None:
    offer = view.living.offer if view.living else None
    if offer is None:
        return None
    scene = view.annals.scene(view.adventure, offer)
    facts = dict(offer.facts) | party_facts(offer.names)
    facts |= {"name": view.name} if scene.audience == "everyone" else {}
    options = [_option(view, scene, offer, each, facts) for each in scene.choices if each.label in offer.open]
    return Dilemma(scene.name, filled(scene.text, facts), options, " ".join(_small_print(view, scene, offer)))


def _option(view: View, scene: Scene, offer: Offer, choice: Choice, facts: Mapping[str, str]) -> Option:
    costs, days, each = choice.costs, days_of(offer, choice), " each" * (len(view.voters) > 1)
    shares = shares_of(costs, view.voters)
    # What is paid is paid before anything is rolled.
    fighters = view.voters
    if shares and costs.arms:
        fighters = [replace(f, swd=f.swd - s.arms) for f, s in zip(fighters, shares, strict=True)]
    arms, gold = [share.arms for share in shares or ()], [share.goods.gold for share in shares or ()]
    prices = [_shared(view, costs.arms, "arm", "arms", arms)] if costs.arms else []
    prices += [plural(days, "day")] * bool(days)
    prices += [_shared(view, costs.gold, "gold", "gold", gold)] if costs.gold else []
    prices += [str(goods)] if (goods := Goods(potions=costs.potions, things=costs.things)) else []
    terms = [f"Costs {listed(prices)}."] * bool(prices)
    data: dict[str, Any] = {"costs": {"arms": costs.arms, "days": days, "gold": costs.gold}}
    if choice.roll != "none":
        actor = actor_for(view.adventure, fighters, choice)
        data["chance"] = 5 * twentieths(view.adventure, actor, choice)
        terms.append(f"A {choice.roll}{f' by {actor.name}' if each else ''}, at {data['chance']}%.")
    elif foes := foes_of(view.annals, scene, offer, choice, fighters):
        data["peril"] = _peril(view, fighters, foes)
        terms.append(_fight(view, fighters, foes, data["peril"]))
    leads = ("If it works: ", "If not: ") if choice.otherwise else ("Gives " * bool(prices),)
    for key, lead, consequence in zip(("outcome", "otherwise"), leads, choice.consequences, strict=False):
        fronts = facts.get("front"), facts.get("other_front")
        data[key], known = _stakes(Same(consequence), len(fighters), bool(view.annals.war), fronts)
        stakes = [*known]
        if raised := tuple(Band(group.foe, group.count.most) for group in consequence.foes):
            stakes.append(f"perhaps a fight{' AT BAD ODDS' * (_peril(view, fighters, raised) == 'deadly')}")
        tomb = view.annals.tombs.get(facts.get("friend", ""))
        stakes += [f"{tomb.goods} from the grave"] if consequence.grave and tomb and tomb.goods else []
        stakes += ["the lair's treasure"] * (choice.fights == "room" and key == "outcome")
        terms += [sentence(lead + ", ".join(stakes))] * bool(stakes)
    return Option(choice.label, [f"CHOOSE {choice.label}"], " ".join(terms), choice.default, data)


def _shared(view: View, each: int, one: str, many: str, shares: Sequence[int]) -> str:
    heads = len(view.voters)
    if len(set(shares)) > 1:
        own = shares[[voter.name for voter in view.voters].index(view.name)]
        return f"{plural(each * heads, one, many)} between you (yours: {own:,})"
    return plural(each, one, many) + " each" * (heads > 1)


def _peril(view: View, fighters: Sequence[Fighter], foes: Bands) -> str:
    verdict = judge(view.adventure, fighters, foes)
    return "deadly" if not verdict.good else "hard" if verdict.hard else "easy"


def _fight(view: View, fighters: Sequence[Fighter], foes: Bands, peril: str) -> str:
    kinds = [view.adventure.foes[band.foe] for band in foes]
    armour = guard_of(view.adventure, next(f for f in fighters if f.name == view.name), view.settings).armour
    hits = max(chance_foe_hits(attack_bonus(kind, view.settings), armour) for kind in kinds)
    against = bands_text(view.adventure, foes)
    return f"A fight with {against}, hitting you {100 * hits}% of the time: {_PERILS[peril]}."


@lru_cache(maxsize=1024)
def _stakes(
    same: Same[Consequence], heads: int, at_war: bool, fronts: tuple[str | None, str | None]
) -> tuple[Mapping[str, Any], tuple[str, ...]]:
    """What can be seen coming, in figures and in words. Flags, news and sequels cannot.

    Each figure is for one fighter, and gold and harm are the mean of their dice.
    """
    consequence = same.value
    treasure, price, harm = consequence.treasure or Treasure(), consequence.price, consequence.harm
    moves = zip(fronts, (consequence.front, consequence.other_front), strict=True)
    held = {place: points for place, points in moves if points and place is not None}
    war, gold = consequence.war * at_war, (treasure.gold.least + treasure.gold.most) // 2
    goods = Goods(0, treasure.potions, treasure.torches, treasure.swords, treasure.things)
    hoped = {
        **{f"{what} {points * heads:+}": points for what, points in {"Law": war, **held}.items()},
        f"{'about ' * bool(treasure.gold.count)}+{gold:,} gold{' each' * (heads > 1)}": treasure.gold,
        str(goods): goods,
        **{f"{lot.count} {many_of(lot.thing)}": True for lot in treasure.lots},
        f"{consequence.heal} arms back": consequence.heal,
        f"{harm} {'arm' if harm.most == 1 else 'arms'} lost": harm,
        "a title": consequence.title,
        "a named sword": consequence.sword,
        "a hireling": consequence.hires,
        f"{consequence.builds} for the hall": consequence.builds,
        f"{price.ware}s {price.percent:+}% for everyone" if price else "": price,
    }
    figures = {"war": war, "fronts": held, "gold": gold, "harm": (harm.least + harm.most + 1) // 2}
    return figures, tuple(stake for stake, is_there in hoped.items() if is_there)


def _small_print(view: View, scene: Scene, offer: Offer) -> list[str]:
    lines = []
    if scene.audience == "everyone":
        lines.append("Every player has a vote, and each party then does its own part.")
    elif len(offer.names) > 1:
        lines.append(f"The party votes, and {offer.names[0]} breaks a tie.")
    if view.voters[1:] and any(each.costs.arms for each in scene.choices if each.label in offer.open):
        lines.append("Shares of arms go by how many each has on the day, and so may change.")
    if (day := min(scene.day, view.days)) > 1:
        lines.append(f"It falls on day {view.day + day - 1}, so you have {plural(day - 1, 'day')} to regrow.")
    for choice in scene.choices:
        if choice.label not in offer.open and (wanting := _wanting(view, choice)):
            lines.append(f"“{choice.label}” would take {listed(wanting)}.")
    return lines


def _wanting(view: View, choice: Choice) -> list[str]:
    """What a closed choice asks for. One that is closed for any other reason goes unmentioned."""
    needs: When = choice.needs
    flags = {*view.annals.flags, *(flag for each in view.voters for flag in each.renown.flags)}
    wanting = [flag for flag in needs.flags if flag not in flags]
    wanting += [f"{needs.arms} arms"] * bool(needs.arms) + [f"{needs.gold} gold"] * bool(needs.gold)
    wanting += [f"a {tag} sword" for tag in needs.tags] + [f"the {thing}" for thing in needs.things]
    wanting += [f"ROLE {role}" for role in needs.roles if role in ("scout", "rearguard", "deputy")][:1]
    if shares_of(costs := choice.costs, view.voters) is None:
        goods, each = Goods(costs.gold, costs.potions, things=costs.things), " each" * (len(view.voters) > 1)
        wanting += [f"{plural(costs.arms, 'arm')}{each} to spare"] * bool(costs.arms)
        wanting += [f"{goods}{each * bool(costs.gold)}"] * bool(goods)
    return wanting
