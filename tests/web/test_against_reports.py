"""For every game, the desk's rolls and ledgers are those of the mails that players were sent."""

import random
import re
from collections import Counter, defaultdict
from functools import partial
from html import unescape
from itertools import count
from unittest.mock import patch

import pytest

from pbem.audit.rolls import RollFilter
from pbem.engine.registry import find_game
from pbem.games.swords.rules.arms import ARMS_A_PIP
from pbem.host.campaign import campaigns, rulings
from pbem.host.core.sitting import look, look_at_log
from pbem.host.queries.log_index import index_of
from pbem.host.queries.roll_log import printings
from pbem.host.queries.status import show
from tests.club import ANN, BOB, REFEREE, Club
from tests.web.desks import VALE, Referee, words

PLAYERS = {ANN: "p1", BOB: "p2", "cy@example.org": "p3"}
NAMES = ("Brunhild", "Osric", "Maud", "Tancred", "Sigrun", "Aldous", "Ysolde", "Godric", "Petronel", "Hamo")
RULINGS = {
    "swords": ["HURT {} 1d4", "HEAL {} 1d4", "SET {} arms 14", "SAVE {} against the gas"],
    "swarm": ["HURT {} 2", "ADJUST {} max_star +2", "TEST {} key", "HEAL {} 1"],
    "backswords": ["HURT {} 2", "ADJUST {} stomach +1", "TEST {} eye", "HEAL {} 1"],
    "swordhands": ["HURT {} 1", "ADJUST {} level +1", "TEST {} will", "ADJUST {} max_hp +2"],
}
FREE_ROLLS = ["ROLL 2d6 BY {}", "ROLL 1d20 FOR the weather", "ROLL SECRET 1d8"]
ROW = re.compile(r"(?s)<tr>.*?</tr>")


class Season:
    """A campaign played by mail, with the desk open all along."""

    def __init__(self, club, name, seed):
        self.club, self.game, self.dice = club, find_game(name), random.Random(seed)
        self.key = "swd" if name == "swords" else self.game.tracked
        self.names, self.voided, self.desk = iter(NAMES), set(), Referee(club).sign_in()
        with patch.object(campaigns, "Setup", partial(campaigns.Setup, demo_seed=str(seed))):
            club.ok("campaign", "new", "vale", "--game", name, "--referee", REFEREE)
        # Where players fight together or each other, a third stands by.
        self.players = list(PLAYERS)[: 3 if name in ("swords", "swordhands") else 2]
        for address in self.players:
            club.ok("player", "add", "vale", address)

    def mails(self, to=None):
        mails = (mail for mail in self.club.mails(to) if mail.kind in ("report", "welcome", "notice"))
        return [mail for mail in mails if mail.to in PLAYERS and "report.json" in mail.sent.attachments]

    def show(self):
        with look(self.club.host, "vale", self.club.now) as sitting:
            return show(sitting)

    def living(self):
        return {each["player"]: each["name"] for each in self.show()["characters"] if each["alive"]}

    def write(self, orders):
        self.club.wait(minutes=1)
        for address, lines in orders.items():
            self.club.drop(self.club.letter(address, "\n".join(lines)))
        assert not self.club.tick().failures

    def make_characters(self):
        living, nothing = self.living(), {"character": None}
        orders = partial(self.game.demo_orders, report=nothing)
        if wanted := {a: orders(next(self.names), n) for n, a in enumerate(self.players) if a not in living}:
            self.write(wanted)

    def play_turn(self):
        reports = {address: self.mails(address)[-1].report for address in self.living()}
        orders = {
            address: [*self.game.demo_orders("", seat, report), "ROLL 1d6"]
            for seat, (address, report) in enumerate(reports.items())
            if report["character"]["alive"]
        }
        self.write(orders)
        self.club.run_turn()

    def rule(self, *texts):
        name = self.dice.choice(sorted(self.living().values()))
        for text in texts:
            rulings.rule(self.club.host, "vale", text.format(name), "fate", self.club.now)
        self.club.tick()
        page = self.desk.read(f"{VALE}/characters")
        for each in self.show()["characters"]:
            standing = f"now {each[self.key]} " if each["alive"] else "dead or retired"
            assert f"{each['name']} {standing}" in page

    def kill(self):
        self.rule(*(["SET {} arms 0", "HURT {} 1"] if self.game.name == "swords" else ["KILL {}"]))

    def redo(self, *options):
        turn = self.show()["turn"] - 1
        self.voided |= {m for m in self.mails() if m.kind == "report" and m.report["turn"] == turn}
        self.club.ok("turn", "redo", "vale", "--why", "a slip", *options)

    def play(self):
        texts = RULINGS[self.game.name]
        happenings = [
            [partial(self.rule, texts[0]), self.kill, self.make_characters, self.redo],
            [partial(self.rule, texts[1]), partial(self.redo, "--reopen")],
            [partial(self.rule, *texts[2:]), self.kill, self.make_characters],
        ]
        self.dice.shuffle(happenings)
        self.make_characters()
        self.rule(texts[0])
        for happening in happenings:
            self.play_turn()
            self.make_characters()
            self.rule(*self.dice.sample(FREE_ROLLS, 2))
            for step in happening:
                step()
        self.play_turn()
        self.kill()
        return self

    def reports(self):
        return [mail for mail in self.mails() if mail.kind == "report" and mail not in self.voided]


@pytest.fixture(scope="module", params=list(RULINGS))
def season(request, tmp_path_factory):
    with Club(tmp_path_factory.mktemp("host")) as club:
        yield Season(club, request.param, seed=1).play()


def bare(roll):
    """What a roll is, whoever lists it."""
    keys = ("turn", "day", "stream", "purpose", "n", "actor", "target", "sides", "faces", "total", "success")
    return repr([roll[key] for key in keys])


def logged(season, **wanted):
    return {roll["id"]: roll for roll in season.desk.get(f"{VALE}/rolls.json", params=wanted).json()["rolls"]}


def listed(season, path, **query):
    """The rows of a table, from all its pages."""
    for page in count(1):
        html = season.desk.get(f"{VALE}/{path}", params=query | {"page": page}).text
        yield from ROW.findall(html.partition("<tbody>")[2])
        if 'rel="next"' not in html:
            return


def printed_lines(mail):
    lines = re.findall(r"(?m)^\W*?#([0-9]+) day [0-9]+, [a-z-]+, (.*)$", mail.text)
    assert len(lines) == len(mail.report["rolls"])
    return {int(number): line.replace(": ", " ", 1) for number, line in lines}


def text_of(row):
    return " ".join(unescape(re.sub("<[^>]+>", " ", row)).split())


def test_the_numbers_claimed_for_each_roll_are_those_of_the_mails(season):
    mailed = Counter(
        (PLAYERS[mail.to], mail.kind, mail.kind == "report" and mail in season.voided, roll["id"], bare(roll))
        for mail in season.mails()
        for roll in mail.report["rolls"]
    )
    rolls = logged(season)
    with look_at_log(season.club.host, "vale", season.club.now) as stored:
        index = index_of(stored)
    claimed = Counter(
        (mail.player, mail.kind, mail.kind == "report" and voided, number, bare(rolls[seq]))
        for seq in index.rolls(RollFilter())
        for mail, number, voided in printings(index, seq)
    )
    assert claimed == mailed
    assert {key[1:3] for key in mailed} >= {("report", False), ("report", True), ("notice", False)}


def test_what_a_player_saw_is_all_that_his_mails_print(season):
    for address in season.players:
        mailed = {bare(roll) for mail in season.mails(address) for roll in mail.report["rolls"]}
        assert set(map(bare, logged(season, seen_by=PLAYERS[address]).values())) == mailed


def test_a_reports_rolls_are_listed_and_found_under_its_numbers(season):
    for mail in season.reports():
        wanted, lines = {"seen_by": PLAYERS[mail.to], "turn": mail.report["turn"]}, printed_lines(mail)
        rows = [row for row in listed(season, "rolls", **wanted) if re.search(r'report of turn \d+"', row)]
        assert len(rows) == len(lines)
        for row, (number, line) in zip(rows, lines.items(), strict=True):
            assert text_of(row).startswith(f"#{number} ") and line in text_of(row)
        if lines:
            number = season.dice.choice(list(lines))
            page = season.desk.read(f"{VALE}/rolls", number=number, **wanted)
            assert f"That is roll {re.search('rolls/([0-9]+)', rows[number - 1])[1]} of the log" in page
        beyond = season.desk.get(f"{VALE}/rolls", params=wanted | {"number": len(lines) + 1})
        assert f"There is no #{len(lines) + 1} " in words(beyond)


def ledger(season, name):
    """Each change as its turn, day, column, amount, the value after it and its dice, the earliest first."""
    changes = []
    for row in listed(season, "characters", character=name):
        if found := re.match(r"Turn (\d+), day (\d+) ([+-]\d+) ?(\w*) \(-?\d+ to (-?\d+)\)", text_of(row)):
            turn, day, by, how, value = found.groups()
            dice = [int(seq) for seq in re.findall(r'href="rolls/(\d+)"', row)]
            changes.append(
                (int(turn), int(day), re.sub("added|taken", "granted", how), int(by), int(value), dice)
            )
    return changes[::-1]


def test_the_ledgers_give_each_reports_figures(season):
    characters = {each["name"]: each for each in season.show()["characters"]}
    ledgers = {name: ledger(season, name) for name in characters}
    assert any(ledgers.values())
    for mail in season.reports():
        report, name = mail.report, mail.report["character"]["name"]
        before = [value for turn, *_, value, _ in ledgers[name] if turn <= report["turn"]]
        unchanged = [value - by for *_, by, value, _ in ledgers[name][:1]] or [characters[name][season.key]]
        assert (before or unchanged)[-1] == report["character"][season.key]
        moved = defaultdict(Counter)
        for _, day, how, by, *_ in ledgers[name]:
            moved[day][how] += by
        for row in report.get("days", ()):
            columns = {how: row[how] for how in ("regrown", "healed", "granted")}
            assert moved[row["day"]] == Counter(columns, severed=-row["severed"])


def test_a_change_leads_to_dice_of_its_day_and_arms_to_the_die_that_gave_their_number(season):
    rolls, linked = logged(season), Counter()
    for each in season.show()["characters"]:
        for _, day, how, by, _, dice in ledger(season, each["name"]):
            assert all((rolls[seq]["day"], rolls[seq]["voided"]) == (day, False) for seq in dice)
            assert dice or how != "regrown"
            if dice:
                linked[how] += 1
            if dice and how in ("regrown", "healed"):
                assert rolls[dice[0]]["purpose"] in ("regrowth", "deep-sleep") or how == "healed"
                assert rolls[dice[0]]["total"] * ARMS_A_PIP.get(rolls[dice[0]]["purpose"], 1) >= by
    assert linked.keys() >= {"swords": {"severed", "regrown", "healed"}, "swordhands": {""}}.get(
        season.game.name, set()
    )


def test_each_death_is_in_its_ledger(season):
    dead = [each["name"] for each in season.show()["characters"] if not each["alive"]]
    latest = [text_of(next(listed(season, "characters", character=name))) for name in dead]
    assert all(f"{name} has " in row for name, row in zip(dead, latest, strict=True))
    assert sum("Ruling: " in row for row in latest) >= 2
