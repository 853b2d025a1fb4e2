"""Walking through a dungeon, and what happens in its rooms."""

from collections.abc import Sequence
from typing import Literal

from pbem.engine.text import is_proper
from pbem.games.swords.annals import Due
from pbem.games.swords.combat.defence import grounds
from pbem.games.swords.combat.meeting import BY_STANCE, Intent, Meeting, meet, meet_wanderers
from pbem.games.swords.content.schema import Exit, Room, Trap
from pbem.games.swords.delving import halts
from pbem.games.swords.delving.delve import CAMP, KNOWN_ROOMS_A_TURN, Delve
from pbem.games.swords.delving.doors import gets_through, note_open_doors
from pbem.games.swords.delving.stocking import change_room, contents_of, grow_if_last
from pbem.games.swords.events.dungeon import (
    DelveEnded,
    FoesNoted,
    NotesReached,
    OddityMet,
    OddityTried,
    RoomEntered,
    RoomSearched,
    TrapSprung,
)
from pbem.games.swords.events.journeys import SecretDoorsLearnt
from pbem.games.swords.events.scenes import SceneFound
from pbem.games.swords.rules.arms import wound
from pbem.games.swords.rules.convictions import mourn
from pbem.games.swords.rules.lairs import are_its_own, is_pending, is_undecided
from pbem.games.swords.rules.outcomes import befall
from pbem.games.swords.rules.rolling import hidden_chance, hidden_pick, roll_amount, roll_save, roll_test
from pbem.games.swords.rules.treasure import take_treasure
from pbem.games.swords.state import Bands, Contents, doorway


def walk(delve: Delve, exits: Sequence[Exit], intent: Intent = BY_STANCE) -> bool:
    """Go along these exits, with `intent` for the last room. False if something stopped the party."""
    for n, way in enumerate(exits, 1):
        if not (gets_through(delve, way) and enter(delve, way.to, intent if n == len(exits) else BY_STANCE)):
            return False
        if delve.ending:
            return n == len(exits)
    return True


def enter(delve: Delve, number: int, intent: Intent = BY_STANCE) -> bool:
    """Whether the party got into the room. If not, it stays where it was."""
    party, room = delve.party, delve.dungeon.rooms[number]
    known = number in delve.survey.rooms
    contents = contents_of(party.table, delve.dungeon, room)
    _note(delve, room, contents)
    note_open_doors(delve, room)
    if not known:
        delve.new_rooms += 1
        if room.notes:
            party.table.emit(NotesReached(party.names, delve.name, room.notes, number, room.name))
        grow_if_last(party.table, delve.dungeon, room)
    if halts.is_due(delve, room):
        halts.halt(delve, room, is_new=not known)
        return False
    if contents.trap:
        _spring(delve, room, contents.trap)
    if room.offers and intent == BY_STANCE and _stops_short(delve, room, contents.foes):
        return False
    if contents.foes and (delve.ending or not _face(delve, room, contents.foes, intent)):
        return False
    came_from, delve.room = delve.room, number
    delve.from_camp.setdefault(number, 1 if room.way_out else delve.from_camp[came_from] + 1)
    _take_stock(delve, room, "enter")
    delve.paces += known
    if not known or delve.paces == KNOWN_ROOMS_A_TURN:
        delve.paces %= KNOWN_ROOMS_A_TURN
        spend_turn(delve)
    return True


def search(delve: Delve) -> None:
    """Search the room that the party is in. Hidden treasure is sure to turn up; a secret door is not."""
    party, room = delve.party, delve.dungeon.rooms[delve.room]
    party.emit(RoomSearched(party.names, delve.name, room.number, room.name))
    for way in room.exits:
        door = doorway(room.number, way.to)
        for name in party.names if way.kind == "secret" and door not in delve.survey.secrets else ():
            with party.table.because():
                if hidden_chance(party.table, "search", 1, name):
                    party.emit(SecretDoorsLearnt(party.names, delve.name, room.number, (door,)))
                    break
    _take_stock(delve, room, "search")
    spend_turn(delve)


def spend_turn(delve: Delve) -> None:
    delve.tick()
    if delve.clock % 2 == 0 and not delve.ending:
        level = delve.dungeon.rooms[delve.room or delve.dungeon.entrance].level
        groups = delve.party.wanderers(delve.dungeon.levels[level - 1].wanderers, delve.name)
        if meeting := meet_wanderers(delve.party, groups):
            _after(delve, meeting)
            if meeting.how == "driven off":
                delve.ending = "driven"
            elif meeting.how == "barred":
                delve.tick()  # The long way round.


def leave(delve: Delve) -> None:
    """Walk back to camp. Only a party that is in no hurry can meet wanderers on the way."""
    party, why = delve.party, delve.ending or "done"
    if why in ("done", "time", "light"):
        delve.ending = None
    for _ in range((delve.paces + delve.from_camp[delve.room]) // KNOWN_ROOMS_A_TURN):
        spend_turn(delve)
    delve.room, party.delve = CAMP, None
    if party.members:
        party.emit(DelveEnded(party.names, delve.ending or why, delve.clock))
    if delve.ending == "death":
        mourn(party, delve.name)


def _contents(delve: Delve, room: Room) -> Contents:
    return delve.party.table.world.sites[delve.name].rooms[room.number]


def _note(delve: Delve, room: Room, contents: Contents) -> None:
    party, foes, special = delve.party, contents.foes, contents.special
    notes = [member.survey(delve.name).rooms.get(room.number) for member in party.members]
    if is_halt := halts.is_due(delve, room):
        # Nothing is seen from the threshold, so the leader's map stays as it was.
        foes = notes[0].foes if notes[0] else ()
    oddity = special and special.on == "enter" and notes[0] and notes[0].special != special.name
    is_threshold = is_halt or room.number == delve.survey.threshold
    eventful = foes or oddity or contents.trap or contents.treasure or is_threshold
    if eventful or any(note is None or note.foes for note in notes):
        new_to = tuple(name for name, note in zip(party.names, notes, strict=True) if note is None)
        gone = not foes and bool(notes[0] and notes[0].foes)
        party.emit(
            RoomEntered(party.names, delve.name, room.number, room.name, room.level, foes, new_to, gone)
        )


def _stops_short(delve: Delve, room: Room, foes: Bands) -> bool:
    """Note the room's scene for later. Whether that leaves the party outside, as it does at a lair."""
    party, guarded = delve.party, are_its_own(room, foes)
    if not (party.members and is_undecided(party.table.world, party.leader, room)) or (
        room.foes and not guarded
    ):
        return False
    if not is_pending(party.leader, room.offers):
        due, kinds = Due(room.offers, party.table.campaign.turn + 1), tuple(band.foe for band in foes)
        party.emit(SceneFound(party.names, due, kinds * guarded))
    if not guarded or delve.survey.rooms[room.number].peaceful:
        return False
    delve.shunned.add(room.number)
    spend_turn(delve)
    return True


def _spring(delve: Delve, room: Room, trap: Trap) -> None:
    party, table = delve.party, delve.party.table
    change_room(table, delve.name, room.number, trap=None)
    with table.because() as pick:
        victim = hidden_pick(table, "victim", party.posted("scout") or party.members)
    party.witness(trap.text)
    with table.because(*pick) as rolls:
        saved = roll_save(table, victim, trap.name)
    with table.because(rolls[0]):
        party.emit(TrapSprung(victim.name, with_article(trap.name), saved))
        harmful = not saved or trap.saved == "half"
        if harmful and not (trap.electric and grounds(party, victim, with_article(trap.name))):
            harm = roll_amount(table, victim.player, "harm", trap.harm, trap.name, victim.name)
            wound(party, victim, harm // 2 if saved else harm, with_article(trap.name))
    _mourn(delve)


def with_article(name: str) -> str:
    """What the log calls a trap or an oddity. It is a name, and not for rewording."""
    return name if is_proper(name) or name.startswith(("a ", "an ", "the ")) else f"the {name}"


def _face(delve: Delve, room: Room, foes: Bands, intent: Intent) -> bool:
    """Meet a room's foes, unless they have already agreed to let the party by. Whether the way is open."""
    party = delve.party
    if (
        delve.survey.rooms[room.number].peaceful
        and intent == BY_STANCE
        and party.leader.habits.stance != "fight"
    ):
        return True
    meeting = meet(party, foes, intent)
    if meeting.left != foes:
        change_room(party.table, delve.name, room.number, foes=meeting.left)
    party.emit(FoesNoted(party.names, delve.name, room.number, meeting.left, meeting.how == "passed"))
    _after(delve, meeting)
    if meeting.how in ("won", "passed"):
        return True
    delve.shunned.add(room.number)
    if not meeting.fought:
        spend_turn(delve)
    return False


def _after(delve: Delve, meeting: Meeting) -> None:
    if meeting.fought:
        delve.tick()
    if meeting.how == "retreated":
        delve.ending = "retreat"
    _mourn(delve)


def _mourn(delve: Delve) -> None:
    if len(delve.party.members) < delve.set_out:
        delve.ending = "death"


def _take_stock(delve: Delve, room: Room, on: Literal["enter", "search"]) -> None:
    """Take a room's treasure and meet its oddity, once no foe is left to object."""
    party, contents = delve.party, _contents(delve, room)
    if contents.foes or not party.members:
        return
    which = "treasure" if on == "enter" else "hidden"
    if treasure := getattr(contents, which):
        change_room(party.table, delve.name, room.number, **{which: None})
        take_treasure(party, treasure)
    if contents.special and contents.special.on == on and not delve.ending:
        _meet_oddity(delve, room, contents)


def _meet_oddity(delve: Delve, room: Room, contents: Contents) -> None:
    party, table, special = delve.party, delve.party.table, contents.special
    assert special is not None
    if any(member.surveys[delve.name].rooms[room.number].special == special.name for member in party.members):
        return
    party.emit(OddityMet(party.names, delve.name, room.number, special.name, special.text))
    with table.because() as pick:
        fighter, passed = hidden_pick(table, "victim", party.members), True
    with table.because(*pick) as tried:
        if special.roll != "none":
            passed = (roll_test if special.roll == "test" else roll_save)(table, fighter, special.name)
            party.emit(OddityTried(fighter.name, special.roll, passed))
    if not (outcome := special.outcome if passed else special.otherwise):
        return
    with table.because(*tried[:1]) as dice:
        raised = befall(party, fighter, outcome, with_article(special.name), looted=contents.special_looted)
    if outcome.treasure:
        change_room(table, delve.name, room.number, special_looted=True)
    _mourn(delve)
    if raised:
        with table.because(*dice):
            change_room(table, delve.name, room.number, foes=raised)
        if not delve.ending and not _face(delve, room, raised, BY_STANCE):
            delve.ending = delve.ending or "driven"
