"""Playing a script in memory. Its lines are:

game swords starter days=3    opens the campaign: the game, its content and any settings
load more.toml                adds content from a file beside this one
new Ann | Bob AS sage         a player creates each; the first word names the player
fit Ann 9 | Bob 12            rulings that bring each back if he is dead, with so many arms
Ann, Bob: REST 2 | GO Hilt    one mail from each
> HURT Ann 2 | HEAL Bob 1     rulings
undo HURT Ann 2 | KILL Bob    makes each ruling, and takes it back
turn 3                        runs turns
"""

import io
import json
from pathlib import Path

from pbem.audit.export import Header, write_export
from pbem.engine.codec import GENESIS, encode, link
from pbem.engine.errors import Refused
from pbem.engine.registry import find_game
from pbem.testing import Rehearsal

HERE = Path(__file__).parent


class Stage:
    def __init__(self, seed):
        self.seed, self.players = str(seed), {}
        self.refused = []
        """The dice decide who lives, so a line may not apply. It is passed over and listed here."""

    def open(self, game, content="", **settings):
        text = (HERE / content).read_text() if content.endswith(".toml") else content
        self.rehearsal = Rehearsal(find_game(game), text, seed=self.seed, **settings)
        return self

    def play(self, script):
        for line in filter(None, (line.partition("#")[0].strip() for line in script.splitlines())):
            word, _, rest = line.partition(" ")
            if word == "game":
                pairs = [each.split("=") for each in rest.split() if "=" in each]
                self.open(*(w for w in rest.split() if "=" not in w), **{k: _value(v) for k, v in pairs})
            elif word == "load":
                self.rehearsal.load((HERE / rest).read_text())
            elif word == "turn":
                self.turn(int(rest or 1))
            elif action := {"new": self.new, "fit": self.fit, "undo": self.undo, ">": self.rule}.get(word):
                for part in rest.split(" | "):
                    action(part)
            else:
                names, _, orders = line.partition(": ")
                for name in names.split(", "):
                    self.send(name, *orders.split(" | "))
        return self

    def new(self, creation):
        name = creation.split()[0]
        self.players[name] = self.players.get(name) or self.rehearsal.join()
        self.send(name, f"CREATE {creation}")

    def fit(self, name_and_arms):
        name, arms = name_and_arms.split()
        if name not in self.players:
            self.new(name)
        if not self.alive(name):
            self.rule(f"REVIVE {name}")
        for field, key in ("max_swd", "max_swd"), ("arms", "swd"):
            if self.sheet(name)[key] != int(arms):
                self.rule(f"SET {name} {field} {arms}")

    def alive(self, name):
        return bool(self.rehearsal.campaign.living(self.players[name]))

    def character(self, name):
        return self.rehearsal.campaign.seats[self.players[name]].character

    def sheet(self, name):
        return self.rehearsal.sheet(self.players[name])

    def send(self, name, *orders):
        try:
            self.rehearsal.send(self.players[name], *orders)
        except Refused as refusal:
            self.refused.append(f"{name}: {' | '.join(orders)}: {refusal}")

    def rule(self, text):
        try:
            self.rehearsal.rule(text, "so ruled")
        except Refused as refusal:
            self.refused.append(f"{text}: {refusal}")

    def undo(self, text):
        before = self.rehearsal.campaign.rulings_made
        self.rule(text)
        if self.rehearsal.campaign.rulings_made > before:
            self.rule(f"UNDO {before + 1}")

    def turn(self, count=1):
        for _ in range(count):
            self.rehearsal.run_turn()

    def export(self, name):
        entries, head, out = [], GENESIS, io.BytesIO()
        for seq, data in enumerate(map(encode, self.rehearsal.log), 1):
            head = link(head, data)
            entries.append((seq, head, data))
        header = Header(campaign=name, game=self.rehearsal.game.name, count=len(entries), head=head)
        write_export(out, header, entries)
        return out.getvalue()


def _value(text):
    return json.loads(text) if text.isdigit() or text in ("true", "false") else text
