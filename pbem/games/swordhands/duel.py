"""A shield duel, blow by blow."""

from collections.abc import Sequence
from itertools import count

from pbem.engine.dice import Modifier, Rolled
from pbem.engine.events import EVERYONE
from pbem.engine.phrases import Told, phrase
from pbem.engine.table import Table
from pbem.games.refereed.sheets import player_of
from pbem.games.swordhands.blows import BlowStruck, DuelBegan, DuelEnded, Ending, Outcome, Wounded
from pbem.games.swordhands.state import Circuit
from pbem.games.swordhands.swordhand import Swordhand
from pbem.games.swordhands.tables import ARMOURS, INITIATIVE_DIE, WEAPONS, modifier, step_up
from pbem.games.swordhands.visits import VisitorWounded

STARTING_PRECISION = 10
LEAST_PRECISION, MOST_PRECISION = 1, 20
DEED_SUCCEEDS = 3
DISTURBANCE_PER_ROUND = 2


class Duel:
    """Each duellist's rolls come from his own stream, and the other sees them too.

    A visitor has no stream, and rolls from that of the player whom he fights.
    """

    def __init__(self, table: Table[Circuit], challenger: Swordhand, rival: Swordhand) -> None:
        self._table, self._challenger, self._rival = table, challenger, rival
        self._visit = challenger.name not in table.world.sheets
        self._players = {
            s.name: player_of(table.campaign, (rival if self._visit else s).name) for s in (challenger, rival)
        }
        self._audience = list(dict.fromkeys(self._players.values()))
        self._precision = dict.fromkeys(self._players, STARTING_PRECISION)
        self._round = 0

    def fight(self) -> tuple[Swordhand | None, list[Rolled]]:
        """Fight to the end. Return any winner, and his last blow. By round 50 a disturbance is certain."""
        for self._round in count(1):
            with self._table.because() as rolls:
                first, second = self._initiative()
            if self._round == 1:
                with self._table.because(*rolls[-2:]):  # Any before them were ties.
                    self._begin(first)
            for attacker, defender in ((first, second), (second, first)):
                for action_die in attacker.rank.action_dice:
                    wound = self._strike(attacker, defender, action_die)
                    if wound and defender.hp <= defender.yield_at:
                        with self._table.because(*wound):
                            self._end("yielded" if defender.hp else "felled", attacker.name)
                        return attacker, wound
            with self._table.because():
                if self._disturbed():
                    self._end("disturbance", "")
                    break
        return None, []

    def _initiative(self) -> tuple[Swordhand, Swordhand]:
        while True:
            challenger, rival = (
                self._roll(s, "initiative", step_up(INITIATIVE_DIE), [Modifier("level", s.level)]).total
                for s in (self._challenger, self._rival)
            )
            if challenger != rival:
                return (
                    (self._challenger, self._rival) if challenger > rival else (self._rival, self._challenger)
                )

    def _begin(self, first: Swordhand) -> None:
        self._move(first, 1)
        challenger, rival = self._challenger, self._rival
        began = DuelBegan(challenger.name, rival.name, first.name, self._track(), (challenger.ac, rival.ac))
        began.announce(self._table)

    def _strike(self, attacker: Swordhand, defender: Swordhand, action_die: int) -> list[Rolled]:
        """Make one attack. If it wounds, return the rolls that did it."""
        roll = self._attack(attacker, defender, action_die)
        with self._table.because(roll) as rolls:
            damage = self._resolve(roll, attacker, defender)
        if not damage:
            return []
        with self._table.because(rolls[0], roll) as dice:  # The crit die is the referee's to act on.
            if self._visit and defender is self._challenger:
                self._table.emit(VisitorWounded(attacker.name, damage), *self._audience)
            else:
                wound = Wounded(defender.name, "hp", defender.hp, max(0, defender.hp - damage))
                self._table.emit(wound, self._players[defender.name])
        return dice

    def _resolve(self, roll: Rolled, attacker: Swordhand, defender: Swordhand) -> int:
        """Log the blow that an attack roll makes, and return its damage."""
        deed = roll.faces[1]
        outcome = self._outcome(roll, attacker, defender)
        damage = 0
        look_up: Told = ""
        if outcome == "fumble":
            self._move(attacker, -1)
            self._move(defender, 1)
            fumble = self._roll(attacker, "fumble", ARMOURS[attacker.armour].fumble_die)
            look_up = phrase("fumble-table", total=fumble.total)
        else:
            step = max(1, modifier(attacker.agility))
            self._move(attacker, step if roll.success else -step)
        if outcome in ("wound", "critical"):
            damage = self._damage(attacker, deed)
        if outcome == "critical":
            critical = self._roll(attacker, "critical", attacker.rank.crit_die)
            look_up = phrase("crit-table", total=critical.total, table=attacker.rank.crit_table)
        performed = attacker.deed if roll.success and deed >= DEED_SUCCEEDS else ""
        blow = BlowStruck(self._round, attacker.name, outcome, self._track(), damage, performed, look_up)
        self._table.emit(blow, *self._audience)
        return damage

    def _attack(self, attacker: Swordhand, defender: Swordhand, action_die: int) -> Rolled:
        luck = attacker.lucky_bonus if attacker.weapon == attacker.lucky_weapon else 0
        modifiers = [Modifier("agility", modifier(attacker.agility)), Modifier("lucky weapon", luck)]
        return self._table.roll(
            self._players[attacker.name],
            "attack",
            [action_die, attacker.deed_die],
            actor=attacker.name,
            target=defender.name,
            modifiers=[each for each in modifiers if each.value],
            against=defender.ac,
            passes_on=20,
            fails_on=1,
            seen_by=self._audience,
        )

    def _outcome(self, roll: Rolled, attacker: Swordhand, defender: Swordhand) -> Outcome:
        if not roll.success:
            return "fumble" if roll.faces[0] == 1 else "miss"
        if roll.faces[0] >= attacker.rank.threat:
            return "critical"
        return "wound" if self._precision[attacker.name] >= defender.ac else "turned"

    def _damage(self, attacker: Swordhand, deed: int) -> int:
        modifiers = [Modifier("deed die", deed)]
        if self._table.campaign.settings["strength_damage"] and modifier(attacker.strength):
            modifiers.append(Modifier("strength", modifier(attacker.strength)))
        return max(1, self._roll(attacker, "damage", WEAPONS[attacker.weapon], modifiers).total)

    def _disturbed(self) -> bool:
        roll = self._table.roll(
            self._players[self._challenger.name],
            "disturbance",
            [100],
            actor=self._challenger.name,
            against=DISTURBANCE_PER_ROUND * self._round,
            under=True,
            seen_by=self._audience,
        )
        return bool(roll.success)

    def _end(self, how: Ending, winner: str) -> None:
        ended = DuelEnded(self._challenger.name, self._rival.name, how, self._round, winner)
        self._table.emit(ended, EVERYONE, *self._audience)

    def _roll(self, by: Swordhand, purpose: str, die: int, modifiers: Sequence[Modifier] = ()) -> Rolled:
        return self._table.roll(
            self._players[by.name], purpose, [die], actor=by.name, modifiers=modifiers, seen_by=self._audience
        )

    def _move(self, swordhand: Swordhand, by: int) -> None:
        moved = self._precision[swordhand.name] + by
        self._precision[swordhand.name] = max(LEAST_PRECISION, min(MOST_PRECISION, moved))

    def _track(self) -> tuple[int, int]:
        return self._precision[self._challenger.name], self._precision[self._rival.name]
