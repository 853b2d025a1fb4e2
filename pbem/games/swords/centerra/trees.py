"""Climbing a covenant tree to question its stylite."""

from typing import Literal

from pbem.engine.phrases import phrase
from pbem.games.swords.combat.gear import charm_of
from pbem.games.swords.content.parts import Rumour
from pbem.games.swords.content.schema import Adventure
from pbem.games.swords.content.wonders import Tree
from pbem.games.swords.events.belongings import GoodsSpent
from pbem.games.swords.goods import Goods
from pbem.games.swords.rules.convictions import endures
from pbem.games.swords.rules.lore import hear_rumour, unheard
from pbem.games.swords.rules.party import Impossible, Party
from pbem.games.swords.rules.rolling import hidden_chance, roll_save, roll_test
from pbem.games.swords.rules.treasure import take_treasure
from pbem.games.swords.state import Fighter

Price = Literal["virtue", "offering", "quest", "ordeal"]


def tree_of(adventure: Adventure, town: str) -> Tree:
    tree = adventure.towns[town].tree
    assert tree is not None, "only a town with a tree can be named, and nothing is ever taken away"
    return tree


def answers_for(fighter: Fighter, tree: Tree, price: Price) -> list[Rumour]:
    """What the stylite could still tell him, if he has the means to ask."""
    answers = unheard(fighter, tree.answers)
    if not answers:
        raise Impossible(phrase("no-answers", stylite=tree.stylite))
    if price == "offering" and fighter.goods.gold < tree.offering:
        raise Impossible(phrase("offering-too-dear", price=tree.offering, gold=fighter.goods.gold))
    if price == "quest" and not fighter.marks.favours:
        raise Impossible(phrase("no-favour"))
    return answers


def petition(party: Party, tree: Tree, price: Price) -> None:
    """The leader's day at the tree. After a storm there are windfalls, whatever else happens."""
    table, leader = party.table, party.leader
    answers = answers_for(leader, tree, price)
    party.activity = "travel"
    with table.because():
        if hidden_chance(table, "storm", 1, leader.name):
            party.witness(phrase("storm"))
            take_treasure(party, tree.windfall)
    mount = charm_of(party.adventure, party.members, "climbs")
    with table.because():
        if not (mount or roll_test(table, leader, "the covenant tree", climbing=True)):
            party.witness(phrase("climb-failed", name=leader.name, stylite=tree.stylite))
            return
    with table.because():
        if _pays(party, leader, tree, price):
            party.witness(phrase("answered", name=leader.name, stylite=tree.stylite))
            hear_rumour(party, answers)
            if price == "ordeal":
                take_treasure(party, tree.prize)
        else:
            party.witness(phrase("unanswered", name=leader.name, stylite=tree.stylite))


def _pays(party: Party, fighter: Fighter, tree: Tree, price: Price) -> bool:
    if price == "virtue":
        return roll_save(party.table, fighter, "a test of virtue")
    if price == "ordeal":
        return endures(party, fighter, tree.ordeal)
    if price == "offering":
        party.table.emit(GoodsSpent(fighter.name, Goods(tree.offering), phrase("offering")), fighter.player)
    else:
        party.mark(fighter, favours=fighter.marks.favours - 1)
    return True
