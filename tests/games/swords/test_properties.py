"""What holds whatever the orders."""

import contextlib
from random import Random

import pytest
from msgspec.structs import replace

from pbem.engine.codec import codec_for, encode
from pbem.engine.errors import Refused
from pbem.engine.plans import sent_orders
from pbem.engine.reading.grammar import order_book
from pbem.engine.state import Campaign
from pbem.engine.story import Picture
from pbem.engine.turns import orders_for
from pbem.games.swords.content.parts import Group
from pbem.games.swords.content.schema import Exit
from pbem.games.swords.events import arms, belongings, lives
from pbem.games.swords.goods import Goods
from pbem.games.swords.state import Band, Contents, doorway
from pbem.reports.visibility import Accounts
from pbem.testing import Rehearsal
from tests.games.swords.arena import GAME

PLAYERS, TURNS = 5, 10


def random_order(random, view):
    fighter, pick, n = view.fighter, random.choice, random.randint(1, 12)
    foe, other = pick(view.foes), pick([*view.others, "none"])
    lairs = [band.foe for s in fighter.surveys.values() for note in s.rooms.values() for band in note.foes]
    lair = pick(lairs or [foe])
    ware = pick(["arm", "potion", "torch", "rumour", "gold", *view.things, f"{pick(view.tags)} sword"])
    steps = [
        *(
            "EXPLORE",
            f"EXPLORE {n}",
            f"EXPLORE {n} ROOMS",
            f"EXPLORE {3 * n} ROOMS",
            f"ENTER {n}",
            f"SEARCH {n}",
        ),
        *(f"REST {n % 3 + 1}", "REST UNTIL WHOLE", f"REST UNTIL {n}", f"GO {pick(view.places)}", "GO Hilt"),
        *(f"ATTACK {lair}", f"ATTACK {lair} WITH {n}, {pick([foe, lair])}", f"TALK {lair}"),
        *(f"BUY {n} {ware}", f"SELL {n} {ware}", "SELL LOOT", f"GIVE {n} {ware} TO {other}", f"USE {ware}"),
        *("DRINK", "HIRE Pell", "HIRE Odile", f"DISMISS {pick([other, 'Pell'])}", "TEST luck", "ROLL 1d6"),
    ]
    return pick(
        [
            *steps,
            f"IF {pick(['ARMS', 'GOLD', 'POTIONS'])} < {n} THEN {pick(steps)} ELSE {pick(steps)}",
            *("REPEAT", f"ALSO {pick(steps)}", f"FOLLOW {other}", "FOLLOW none", f"WIELD {pick(view.tags)}"),
            *(f"STANCE {pick(['fight', 'careful', 'talk', 'avoid'])}", "STANCE fight", "IGNITE always"),
            *(f"RETREAT AT {pick([n, 'NEVER'])}", f"DRINK AT {n}", f"TARGET {pick([foe, 'strongest'])}"),
            f"TACTICS {pick(['best', 'focus', 'spread'])}",
        ]
    )


def random_campaign(seed):
    """Yields the campaign after each turn of random orders and rulings."""
    random, play = Random(seed), Rehearsal(GAME, seed=str(seed), overflow_kills=seed % 3 == 0)
    players = [play.join() for _ in range(PLAYERS)]
    for _ in range(TURNS):
        for player in players:
            if not play.campaign.living(player):
                play.send(player, f"CREATE Hero {len(play.campaign.characters):03}")
            view = GAME.view(play.campaign, player)
            lines = [random_order(random, view) for _ in range(random.randint(0, 7))]
            with contextlib.suppress(Refused):
                play.send(player, *[line for line in lines if readable(view, line)])
            play.forecast(player)
        ruling = random.choice(["SET {} gold 2000", "HURT {} 2d6", "HEAL {} 2", "ADJUST {} max_swd +3"])
        play.rule(ruling.format(random.choice(list(play.world.fighters))))
        play.run_turn()
        yield play


def readable(view, line):
    try:
        order_book(GAME).parse(line, view)
    except Refused:
        return False
    return True


def gold_entering_the_world(event):
    """By the events' own word. Gold that changes hands is left out, so it must cancel."""
    match event:
        case lives.FighterRolled():
            return event.kit.gold
        case belongings.TreasureFound():
            assert sum(share.gold for share in event.shares) <= event.goods.gold
            return sum(share.gold for share in event.shares)
        case belongings.GoodsSold():
            return event.price
        case belongings.GoodsBought() | arms.ArmBought():
            return -event.price
        case belongings.GoodsSpent():
            return -event.goods.gold
        case belongings.GoodsRuled():
            return event.given.gold - event.taken.gold
    return 0


@pytest.mark.parametrize("seed", range(4))
def test_over_random_orders_every_turn_ends_and_arms_and_gold_add_up(seed):
    last_day = {}
    for play in random_campaign(seed):
        for player in play.campaign.seats:
            report = play.report(player)
            GAME.check_report(report)
            name, days = report["character"]["name"], report["days"]
            assert len(days) == 7 or not report["character"]["alive"]
            if days:
                assert days[0]["swd_start"] == last_day.get(name, days[0]["swd_start"])
                last_day[name] = days[-1]["swd_end"]
            view = play.account(player).view
            GAME.describe(view)
            for suggestion in play.account(player).suggestions:
                assert [line for line in suggestion.orders if not readable(view, line)] == []

    # Replayed from stored bytes, with every fighter checked after every event.
    replayed, gold = Campaign(GAME.new_world()), 0
    for event in play.log:
        stored = codec_for(GAME).event(encode(event))
        fighters = replayed.world.fighters
        gold += gold_entering_the_world(stored)
        gold -= fighters[stored.name].goods.gold if type(stored) is lives.FighterGone else 0
        replayed.seq += 1
        stored.apply(replayed)
        assert gold == sum(fighter.goods.gold for fighter in fighters.values())
        assert all(
            0 <= each.swd <= each.max_swd and each.goods.covers(each.kit) for each in fighters.values()
        )
    assert replayed == play.campaign == codec_for(GAME).state(encode(play.campaign))


def with_other_secrets(campaign, name):
    """A copy in which everything that this fighter has not seen is different."""
    campaign = codec_for(GAME).state(encode(campaign))
    world, reader = campaign.world, campaign.world.fighters[name]
    for dungeon in world.adventure.dungeons.values():
        survey = reader.survey(dungeon.name)
        for number, room in dungeon.rooms.items():
            exits = [w for w in room.exits if w.kind != "secret" or doorway(number, w.to) in survey.secrets]
            exits.append(Exit(9999, "secret"))
            room = replace(room, foes=(Group("troll"),), treasure=None, trap=None, exits=tuple(exits))
            unseen = replace(room, name=f"Secret {number}", description="Secret", exits=())
            dungeon.rooms[number] = room if number in survey.rooms else unseen
    for site in world.sites.values():
        site.rooms, site.forced = dict.fromkeys(site.rooms, Contents(1, (Band("troll", 9),))), ()
    known = [*GAME.view(campaign, reader.player).foes]
    for foe in world.adventure.foes.values():
        if foe.name not in known and all(hired.fights_as != foe.name for hired in reader.hirelings):
            world.adventure.foes[foe.name] = replace(foe, armour=1, description="Secret")
    for other in world.fighters.values():
        if other is not reader:
            other.plan = ()
            # Those who face a scene together pool their means and their maps.
            if not (reader.offer and other.offer == reader.offer):
                other.goods, other.swd, other.surveys = Goods(77), 1, {}
    return campaign


def all_that_is_told(campaign, events, player):
    accounts = Accounts(GAME, campaign, events)
    account = accounts.of(player)
    blocks = [block for section in GAME.describe(account.view) for block in section.blocks]
    drawn = [(b.alt, b.lines, b.draw()) if isinstance(b, Picture) else b for b in blocks]
    report = accounts.report_json(account, turn=1, address=None, deadline=None, chain="")
    forecast = GAME.forecast(account.view, orders_for(GAME, campaign, player, sent_orders(campaign, player)))
    return account.story, account.suggestions, drawn, report, forecast


@pytest.mark.parametrize("seed", range(3))
def test_changing_only_hidden_state_changes_no_report(seed):
    told_until = 0
    for play in random_campaign(seed):
        events, told_until = play.log[told_until:], len(play.log)
        for fighter in list(play.world.fighters.values())[:2]:
            altered = with_other_secrets(play.campaign, fighter.name)
            expected = all_that_is_told(play.campaign, events, fighter.player)
            assert all_that_is_told(altered, events, fighter.player) == expected
            assert not any(roll["stream"].startswith("ref") for roll in expected[3]["rolls"])
