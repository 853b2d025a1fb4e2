"""A turn as a story. What was new or close is told, and `routine` folds the rest into a line."""

from collections.abc import Sequence

from pbem.engine.phrases import Phrase, phrase
from pbem.engine.story import Prose
from pbem.games.swords.delving.rooms import with_article
from pbem.games.swords.events.arms import ArmBought, ArmsHealed, ArmsSevered, DayEnded
from pbem.games.swords.events.bases import Happening, sentence
from pbem.games.swords.events.belongings import GoodsBought, GoodsSpent, TreasureFound
from pbem.games.swords.events.doors import DoorOpened
from pbem.games.swords.events.dungeon import (
    DelveBegan,
    DelveEnded,
    FoesNoted,
    OddityMet,
    OddityTried,
    RoomEntered,
    RoomSearched,
    TrapSprung,
    WayTried,
    room_label,
)
from pbem.games.swords.events.fights import FoesMet
from pbem.games.swords.events.journeys import Rested, RumourHeard, SecretDoorsLearnt, Travelled, Witnessed
from pbem.games.swords.events.lives import FighterGone, FighterRolled
from pbem.games.swords.phrases import say
from pbem.games.swords.telling.episodes import Episode
from pbem.games.swords.telling.meetings import is_close, is_routine, tell_meeting
from pbem.games.swords.telling.memory import Memory
from pbem.games.swords.telling.routine import (
    DAYS_WORK,
    ERRANDS,
    Stretch,
    is_upkeep,
    stretches,
    tell_errands,
    tell_stay,
)
from pbem.games.swords.telling.rumours import outlived
from pbem.games.swords.telling.voice import Voice, days_text
from pbem.games.swords.view import View

# In words. Past the first, a room is described only if something happened in it. Past the second, traps and
# oddities are told only if they cost dear. Past the third, a delve is left to its folded line.
_QUIET_ROOMS_UNTIL = 200
_CURIOSITIES_UNTIL = 280
_LONGEST_STORY = 700
_MOST_BLOW_BY_BLOW = 2
_FOLDED = frozenset((RoomSearched, DelveEnded, WayTried, FoesNoted, DayEnded))
"""Only a folded line, the map or the ledger has them."""
_PRONOUNS = ("It ", "Its ", "He ", "She ", "They ")


def tell_days(view: View, week: Sequence[Episode]) -> list[Prose]:
    teller = _Teller(view, week)
    for stretch in stretches(week):
        teller.tell(stretch)
    return teller.paragraphs()


class _Teller:
    def __init__(self, view: View, week: Sequence[Episode]) -> None:
        self._view, self._voice, self._memory = view, Voice(view.name), Memory(view, week)
        self._told: list[tuple[str, list[str]]] = []
        """Paragraphs, each with the days that it covers."""
        self._words, self._is_cut, self._opens = 0, False, True
        self._day = 0
        self._underground = ""
        """The dungeon that they are in."""
        self._place = ""
        """Where they are, to end a sentence."""
        self._room: RoomEntered | RoomSearched | None = None
        """The room that they are in, until the story has said so."""
        self._in_room = False
        """The paragraph that is open is of the room that they are in."""
        self._is_new_room = False
        self._is_a_turn = any(type(episode.first) is DayEnded for episode in week)
        self._errands: list[Episode] = []
        close = [episode for episode in week if episode.is_meeting and is_close(episode)]
        self._closest = sorted(close, key=lambda fight: min(w.left for w in fight.wounds))[
            :_MOST_BLOW_BY_BLOW
        ]

    def paragraphs(self) -> list[Prose]:
        leads = ["", *(lead for lead, _ in self._told)]
        return [
            Prose(" ".join(sentences), "" if lead == before else lead)
            for before, (lead, sentences) in zip(leads, self._told, strict=False)
        ]

    def tell(self, stretch: Stretch) -> None:
        stay: list[str] = []
        asides: list[Episode] = []
        for episode in stretch.episodes:
            event = episode.first
            self._move(event)
            if type(event) in _FOLDED:
                continue
            if not (self._underground or type(event) in DAYS_WORK or getattr(event, "wandering", False)):
                asides.append(episode)
            if stretch.dungeon and not stay and type(event) in DAYS_WORK:
                stay.append("")
                last = max(each.first.day for each in stretch.episodes if type(each.first) in DAYS_WORK)
                self._told.append((days_text(event.day, last), stay))
                self._opens = True
            if self._is_errand(episode, stretch):
                if not stretch.dungeon:
                    self._errands.append(episode)
            else:
                self._episode(episode)
        self._end_errands()
        if stay:
            stay[0] = tell_stay(self._view, stretch, skipping=asides)
            self._words += stay[0].count(" ") + 1
        self._opens = True

    def _move(self, event: Happening) -> None:
        if event.day != self._day:
            self._day, self._opens, self._underground = event.day, True, ""
            self._room, self._in_room, self._place = None, False, ""
        if type(event) is DelveBegan:
            self._underground, self._place = event.dungeon, f"in {event.dungeon}"
        elif type(event) is DelveEnded:
            self._underground, self._room, self._in_room, self._place = "", None, False, ""
        elif type(event) is Rested:
            self._place = say(event.where)
        elif type(event) is Travelled:
            self._place = f"on the road to {event.to.toward or event.to.place}"
        elif type(event) is RoomEntered or type(event) is RoomSearched:
            place = f"in {room_label(event.title, event.room)}"
            if not (place == self._place and (self._in_room or self._room)):
                self._room, self._in_room, self._place = event, False, place
                self._is_new_room = self._view.name in getattr(event, "new_to", ())
        elif self._underground and (
            type(event) is DoorOpened or (type(event) is FoesMet and event.wandering)
        ):
            self._room, self._in_room, self._place = None, False, f"in {self._underground}"

    def _is_errand(self, episode: Episode, stretch: Stretch) -> bool:
        event = episode.first
        if type(event) is FoesMet:
            is_new = self._view.name in event.new_to
            return bool(self._underground or event.wandering) and not is_new and is_routine(episode)
        if type(event) is GoodsBought and not event.price:
            return False
        if stretch.dungeon:
            return type(event) in (Rested, Travelled) or is_upkeep(event)
        is_his = getattr(event, "name", self._view.name) == self._view.name
        return type(event) in ERRANDS and (is_his or type(event) is ArmBought)

    def _end_errands(self) -> None:
        if not self._errands:
            return
        errands, self._errands = self._errands, []
        if text := tell_errands(self._view, errands):
            self._told.append((days_text(errands[0].first.day, errands[-1].first.day), [text]))
            self._words += text.count(" ") + 1
            self._opens = errands[-1].first.day != self._day

    def _episode(self, episode: Episode) -> None:
        event = episode.first
        if event.notable:
            self._say([event.tell()], opens=event.opens)
        elif type(event) is FighterGone:
            self._death(event)
        elif self._words > _LONGEST_STORY and self._underground and not episode.notable:
            self._room = None
            if not self._is_cut:
                self._is_cut = True
                self._say(["Much else happened below; the dice and the map have it."], opens=True)
        elif episode.is_meeting:
            self._meeting(episode)
        elif type(event) is TrapSprung:
            self._trap(event, episode)
        elif type(event) is OddityMet:
            self._oddity(event, episode)
        elif type(event) is RoomEntered:
            self._enter(event)
        elif text := self._plainly(event):
            self._say([text], once=True)

    def _say(self, sentences: Sequence[str], *, opens: bool = False, once: bool = False) -> None:
        """Whatever is said in a room begins by naming it."""
        sentences = [text for text in sentences if text]
        if once:
            sentences = [text for text in sentences if not any(text in told for _, told in self._told)]
        if not sentences:
            return
        self._end_errands()
        if room := self._room:
            label, self._room, self._in_room, opens = room_label(room.title, room.room), None, True, True
            if type(room) is RoomEntered and self._view.name in room.new_to:
                colour = self._view.adventure.dungeons[room.dungeon].rooms[room.room].description
                sentences = [f"{label}.", *self._colour(colour), *sentences]
            else:
                sentences = [_placed(f"back in {label}", sentences[0]), *sentences[1:]]
        if opens or self._opens:
            self._told.append((days_text(self._day, self._day), []))
        self._told[-1][1].extend(sentences)
        self._words += " ".join(sentences).count(" ") + 1
        self._opens = False

    def _colour(self, description: str) -> list[str]:
        return [" ".join(description.split())] if self._memory.is_new(description) else []

    def _enter(self, event: RoomEntered) -> None:
        if self._view.name in event.new_to and self._words < _QUIET_ROOMS_UNTIL:
            description = self._view.adventure.dungeons[event.dungeon].rooms[event.room].description
            self._say(self._colour(description))

    def _meeting(self, meeting: Episode) -> None:
        met, view = meeting.first, self._view
        sentences = [self._voice.addressed(met.tell())]
        wandering = type(met) is FoesMet and met.wandering
        if wandering and not self._underground and self._place:
            sentences = [_placed(self._place, sentences[0])]
        if type(met) is FoesMet and view.name in met.new_to:
            sentences += self._colour(view.adventure.foes[met.foes[0].foe].description)
        closely = any(meeting is fight for fight in self._closest)
        told = tell_meeting(self._voice, meeting, blow_by_blow=closely)
        is_enough = type(met) is not FoesMet and len(told) == 1 and not closely
        self._say(told if is_enough else sentences + told, opens=wandering)

    def _trap(self, sprung: TrapSprung, episode: Episode) -> None:
        text = next((event.tell() for event in episode.rest if type(event) is Witnessed), "")
        is_new = self._is_curious() and not self._memory.knows_traps and self._memory.is_new(text)
        if not (is_new or episode.cost(3)):
            return
        text = self._voice.about(sprung.name, text) * is_new
        told = f"{self._voice.name(sprung.name)} came through {sprung.trap} unhurt"
        for wound in episode.wounds:
            toll = self._voice.arms(episode.lost) + ", despite a save" * sprung.saved
            told = f"{sprung.trap} took {toll}, leaving {wound.left or 'none'}"
        unnamed = text.startswith(_PRONOUNS)
        self._say([f"There was a trap: {sprung.trap}." * unnamed, text, sentence(told)])

    def _oddity(self, met: OddityMet, episode: Episode) -> None:
        looted = any(type(event) is Witnessed and event.text == phrase("looted") for event in episode.rest)
        if looted or not (self._is_curious() and self._memory.is_new(met.special)):
            self._say([self._plainly(wound) for wound in episode.wounds if episode.cost(3)])
            return
        acts = (e.name for e in episode.rest if isinstance(e, OddityTried | ArmsSevered | ArmsHealed))
        actor = next(acts, self._view.name)
        sentences = [sentence(met.text)] if met.text else []
        if met.special.split()[-1].lower() not in met.text.lower():
            sentences.insert(0, self._voice.addressed(f"{met.who} came upon {with_article(met.special)}."))
        # An outcome that names whoever acted has said how it went, and has set the person to speak in.
        is_named = any(type(event) is Witnessed and actor in event.tell() for event in episode.rest)
        for event in episode.rest:
            if type(event) is Witnessed:
                sentences.append(self._voice.about(actor, event.tell()))
            elif type(event) is TreasureFound:
                sentences.append(self._find(event))
            elif not (is_named and type(event) is OddityTried):
                sentences.append(event.tell() if is_named else self._voice.addressed(event.tell()))
        self._say(sentences)

    def _is_curious(self) -> bool:
        """A map keeps only a room's latest oddity, so a veteran may well know whatever restocks it."""
        return self._words < _CURIOSITIES_UNTIL and (self._is_new_room or not self._memory.knows_traps)

    def _death(self, gone: FighterGone) -> None:
        told = gone.tell()
        if isinstance(gone.fate, Phrase) and gone.fate.key == "killed":
            told = f"{told[:-1]}{f' {self._place}' * bool(self._place)}, with no arm left to raise."
        self._room = None
        self._say([told], opens=True)

    def _plainly(self, event: Happening) -> str:
        """One event's own words, unless a folded line has them."""
        view, adventure = self._view, self._view.adventure
        match event:
            case GoodsSpent() if getattr(event.on, "key", "") == "wages":
                return ""
            case DelveBegan():
                is_new = view.name in event.new_to
                return " ".join(self._colour(adventure.dungeons[event.dungeon].description)) if is_new else ""
            case FighterRolled():
                # A report repeats a creation, whose own mail has described the town.
                colour = adventure.place(event.place).description * (not self._is_a_turn)
                told = " ".join([event.tell(), *self._colour(colour)])
            case TreasureFound():
                is_rare = bool(event.goods.things or event.goods.swords)
                return self._find(event) if not self._underground or (is_rare and self._in_room) else ""
            case RumourHeard() if view.living and (foe := outlived(view, event.text)):
                return f"You heard talk of {foe}, from someone who was behind with the news."
            case Witnessed() if isinstance(event.text, str):
                return event.tell()  # The adventure's own words, which may be in any tense.
            case SecretDoorsLearnt() if view.living and event.room in view.living.survey(event.dungeon).rooms:
                label = room_label(adventure.dungeons[event.dungeon].rooms[event.room].name, event.room)
                doors = "secret doors" if event.doors[1:] else "a secret door"
                if self._place == f"in {label}":
                    told = f"{event.who} found {doors}{' there' if self._in_room else ''}."
                else:
                    told = f"{event.who} learnt of {doors} in {label}."
            case _:
                told = event.tell() if event.in_story else ""
        return self._voice.addressed(told)

    def _find(self, found: TreasureFound) -> str:
        name = self._view.name
        if len(found.names) == 1 or name not in found.names:
            return self._voice.addressed(found.tell())
        share = found.shares[found.names.index(name)]
        yours = "all" if sum(map(bool, found.shares)) == 1 and share else share
        return f"{found.tell()[:-1]} ({yours} for you)."


def _placed(where: str, text: str) -> str:
    """A sentence with its place put first. Only the story's own openings can lose their capital."""
    if text.startswith(("You ", "The party ", "Along came ")):
        return sentence(f"{where}, {text[0].lower()}{text[1:]}")
    return f"{sentence(where)} {text}"
