"""Rooms that halt a party until the referee has answered for them."""

from pbem.engine.phrases import phrase
from pbem.engine.questions import QuestionWithdrawn, ask, standing, waiting
from pbem.games.swords.content.schema import Room
from pbem.games.swords.delving.delve import Delve
from pbem.games.swords.events.dungeon import NotesReached, room_label
from pbem.games.swords.events.halts import HaltEnded, PartyHalted
from pbem.games.swords.events.journeys import Rested
from pbem.games.swords.rules.party import Party
from pbem.games.swords.rules.rolling import SwordsTable


def is_due(delve: Delve, room: Room) -> bool:
    """A party stops once, by its leader's map."""
    return room.halts and room.number not in delve.survey.halted


def halt(delve: Delve, room: Room, *, is_new: bool) -> None:
    """The question is for the next turn, whose deadline is then held for it. Players read it too."""
    party, table = delve.party, delve.party.table
    if room.notes and not is_new:
        table.emit(NotesReached(party.names, delve.name, room.notes, room.number, room.name))
    player, turn = party.leader.player, table.campaign.turn + 1
    text = f"I have come to {room_label(room.name, room.number)} of {delve.name}, and wait there for a ruling"
    ask(table, player, turn, text, shared=True, by_rules=True)
    asked = next(q for q in standing(table.campaign) if (q.player, q.turn, q.text) == (player, turn, text))
    party.emit(PartyHalted(party.names, asked.id, delve.name, room.number, room.name))
    delve.ending = "halted"


def wait(party: Party) -> None:
    """A day of rest on which nothing comes by, since the delay is not of the party's making."""
    party.activity = "rest"
    party.emit(Rested(party.names, phrase("in-camp", place=party.leader.spot.place), phrase("halted")))


def end_halts(table: SwordsTable) -> None:
    """As a turn begins: those that have been answered, and those that have waited too long."""
    world, unanswered = table.world, {question.id for question in waiting(table.campaign)}
    for each in list(world.halts):
        lapsed = each.question in unanswered
        if not lapsed or table.campaign.turn > each.last_turn:
            party = [world.fighters[name] for name in each.names if name in world.fighters]
            title = world.adventure.dungeons[each.dungeon].rooms[each.room].name
            names = tuple(member.name for member in party)
            ended = HaltEnded(names, each.question, each.dungeon, each.room, title, lapsed)
            table.emit(ended, *(member.player for member in party))


def withdraw_idle_questions(table: SwordsTable) -> None:
    """As a turn ends: those on which nobody waits, after a lapse, a death or a redo."""
    world = table.world
    awaited = {each.question for each in world.halts if not world.fighters.keys().isdisjoint(each.names)}
    for question in waiting(table.campaign):
        if question.by_rules and question.id not in awaited:
            table.emit(QuestionWithdrawn(question.id), question.player)
