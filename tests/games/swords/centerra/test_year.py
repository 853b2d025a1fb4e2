"""Whole campaigns with every house rule on."""

import contextlib
from random import Random

from pbem.audit.log import verify_log
from pbem.engine.codec import codec_for, encode
from pbem.engine.dice import Rolled
from pbem.engine.errors import Refused
from pbem.engine.reading.grammar import order_book
from pbem.engine.state import Campaign
from pbem.games.swords.events.lives import FighterGone
from pbem.testing import Rehearsal
from tests.audit.campaigns import entries_of
from tests.games.swords.arena import GAME
from tests.games.swords.centerra.marsh import ALL_RULES, Marsh
from tests.games.swords.test_properties import gold_entering_the_world, random_order, readable

SPELLINGS = {
    "defend: parry with four swords": "DEFEND parry 4",
    "Defend block.": "DEFEND block",
    "wear chain and wooden shield": "WEAR chain, wooden shield",
    "wear nothing": "WEAR none",
    "sunder never": "SUNDER AT NEVER",
    "strike with the flat": "STRIKE flat",
    "conviction faith": "CONVICTIONS faith",
    "renounce the pump": "RENOUNCE Pumphouse",
    "quest for yawn": "QUEST Yawn",
    "petition sister aloft": "PETITION Old Verdigris BY virtue",
    "petition old by ordeal": "PETITION Old Verdigris BY ordeal",
}


def check_reports(play):
    for player in play.campaign.seats:
        GAME.check_report(play.report(player))
        account = play.account(player)
        GAME.describe(account.view)
        assert all(readable(account.view, line) for each in account.suggestions for line in each.orders)


def check_arms_and_gold(play):
    replayed, gold = Campaign(GAME.new_world()), 0
    for event in play.log:
        stored, fighters = codec_for(GAME).event(encode(event)), replayed.world.fighters
        gold += gold_entering_the_world(stored)
        gold -= fighters[stored.name].goods.gold if type(stored) is FighterGone else 0
        replayed.seq += 1
        stored.apply(replayed)
        if type(stored) is not Rolled:
            assert gold == sum(fighter.goods.gold for fighter in fighters.values())
            assert all(
                0 <= each.swd <= each.max_swd and each.goods.covers(each.kit) for each in fighters.values()
            )
    assert replayed == play.campaign == codec_for(GAME).state(encode(play.campaign))


def test_the_packs_orders_are_read_forgivingly():
    marsh = Marsh(**ALL_RULES)
    marsh.rule("DREAD Brunhild Pumphouse")
    book, view = order_book(GAME), GAME.view(marsh.campaign, "p1")
    for line, canonical in SPELLINGS.items():
        order = book.parse(line, view)
        assert (order.text(), book.parse(canonical, view), book.open(order.filed())) == (
            canonical,
            order,
            order,
        )


def test_a_year_with_every_house_rule_on_verifies_and_adds_up():
    play = Rehearsal(GAME, "centerra", seed="year", **ALL_RULES)
    for _ in range(3):
        play.join()
    for turn in range(52):
        play.play_demo_turn()
        if turn % 3 == 0:
            check_reports(play)
    assert verify_log(entries_of(play)).word == "verified"
    check_arms_and_gold(play)
    purposes = {event.purpose for event in play.log if type(event) is Rolled}
    assert {"defence", "ordeal", "ability", "dawdling", "charm", "quest", "storm", "deep-sleep"} <= purposes
    assert max(len(fighter.marks.quests_done) for fighter in play.world.fighters.values()) == 6


def random_campaign(seed, turns):
    """Random orders, among the pack's foes and with its things handed out."""
    random = Random(seed)
    rules = ALL_RULES | {"sundering": random.choice(["cancel", "soak"]), "overflow_kills": seed % 2 == 1}
    play = Rehearsal(GAME, "centerra", seed=str(seed), **rules)
    players, adventure = [play.join() for _ in range(5)], play.world.adventure
    foes = [name for name, foe in adventure.foes.items() if foe.abilities]
    for _ in range(turns):
        for player in players:
            if not play.campaign.living(player):
                play.send(player, f"CREATE Hero {len(play.campaign.characters):03}")
            view = GAME.view(play.campaign, player)
            play.rule(f"GIVE 1 {random.choice(list(adventure.things))} TO {view.name}")
            lines = [random_order(random, view) for _ in range(random.randint(0, 5))]
            lines += random.sample(
                [*SPELLINGS, *(f"QUEST {town}" for town in adventure.towns), "HIRE Blup"], 2
            )
            with contextlib.suppress(Refused):
                play.send(player, *[line for line in lines if readable(view, line)])
            play.forecast(player)
        play.rule(f"PLACE 1 {random.choice(foes)} IN {random.choice(['Pumphouse', 'Eel Barrow'])} 1")
        play.run_turn()
        check_reports(play)
    return play


def test_over_random_orders_arms_and_gold_add_up():
    for seed in range(2):
        check_arms_and_gold(random_campaign(seed, 5))
