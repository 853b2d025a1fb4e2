"""A meeting with foes: its outcome in a sentence, or blow by blow. The roll log has the rest."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from pbem.engine.dice import Rolled
from pbem.engine.events import Event
from pbem.engine.phrases import Phrase, Told
from pbem.engine.text import is_proper, listed
from pbem.games.swords.events.arms import ArmsHealed, ArmsSevered
from pbem.games.swords.events.bases import sentence
from pbem.games.swords.events.fights import (
    FightBegan,
    FightEnded,
    FoesLeftAlone,
    FoesMet,
    FoeStruck,
    Parleyed,
    SwordKindled,
)
from pbem.games.swords.events.journeys import Witnessed
from pbem.games.swords.phrases import say
from pbem.games.swords.telling.episodes import Episode
from pbem.games.swords.telling.voice import Voice, some, spelt, the

_MOST_EXCHANGES = 4
_MOST_SIGHTS = 4
_LASTING = ("shield-broken", "grossed-out", "arrow-loosed", "grounded", "used")
"""What is seen in a fight and still matters after it."""


def foes_of(meeting: Episode) -> Told:
    first = meeting.first
    assert isinstance(first, FoesMet | FightBegan)
    return first.text if isinstance(first, FoesMet) else first.foes


def is_close(meeting: Episode) -> bool:
    return meeting.cost(2)


def is_routine(meeting: Episode) -> bool:
    """Nobody sought it, nobody was much hurt, and nothing about it lasts."""
    met, end = meeting.first, meeting.end
    if not isinstance(met, FoesMet) or meeting.notable or meeting.cost(3) or any(map(_lasts, meeting.rest)):
        return False
    if not met.wandering and meeting.order.startswith(("ATTACK", "TALK")):
        return False
    return end is None or not (any(is_proper(band.foe) for band in met.foes) or end.result == "lost")


def tell_meeting(voice: Voice, meeting: Episode, *, blow_by_blow: bool) -> list[str]:
    """All that followed the first sight of the foes. A bare fight in one sentence needs no opening."""
    foes, end = the(foes_of(meeting)), meeting.end
    told = [voice.addressed(event.tell()) for event in meeting.rest if type(event) is Parleyed]
    told += [event.tell() for event in meeting.notable]
    if end is None:
        partings = [event for event in meeting.rest if type(event) is FoesLeftAlone]
        wandering = getattr(meeting.first, "wandering", False)
        return told + [
            _parting(voice, left, foes) for left in partings if left.why == "odds" or not wandering
        ]
    whole = False
    if blow_by_blow:
        blows, whole = _blows(voice, meeting, foes)
        told += blows
    else:
        told += [voice.addressed(event.tell()) for event in _sights(meeting.rest)]
    if whole and end.result == "lost":
        return told  # The deaths follow.
    if blow_by_blow and end.result == "slain" and _fell_before_the_last_wound(meeting):
        foes = f"the last of {foes}"
    elif not told and type(meeting.first) is FightBegan:
        foes = say(meeting.first.foes)
    return [*told, _outcome(voice, meeting, end, foes, with_toll=not whole)]


def _fell_before_the_last_wound(meeting: Episode) -> bool:
    last = max(n for n, event in enumerate(meeting.rest) if type(event) is ArmsSevered)
    return any(type(event) is FoeStruck and event.slain for event in meeting.rest[:last])


def _lasts(event: Event) -> bool:
    return type(event) is Witnessed and isinstance(event.text, Phrase) and event.text.key in _LASTING


def _sights(events: Sequence[Event]) -> list[Witnessed]:
    """Whatever lasts, and the first of each other kind."""
    kinds: dict[str, Witnessed] = {}
    for event in events:
        if type(event) is Witnessed:
            kinds.setdefault(getattr(event.text, "key", "") * (not _lasts(event)) or event.tell(), event)
    return [event for n, event in enumerate(kinds.values()) if n < _MOST_SIGHTS or _lasts(event)]


def _parting(voice: Voice, left: FoesLeftAlone, foes: str) -> str:
    who = voice.name(left.names[0]) if len(left.names) == 1 else "the party"
    return sentence(
        {
            "passed": f"{who} parted from {foes} in peace",
            "odds": f"{who} disliked the odds against {foes}, and backed away",
            "stance": f"{who} kept well clear of {foes}",
        }[left.why]
    )


def _outcome(voice: Voice, meeting: Episode, end: FightEnded, foes: str, *, with_toll: bool) -> str:
    rounds = some(end.rounds, "round")
    kills = [event.by for event in meeting.rest if type(event) is FoeStruck and event.slain]
    assert isinstance(meeting.first, FoesMet | FightBegan)
    names = meeting.first.names
    who = voice.name(names[0]) if len(names) == 1 else "the party"
    killers = dict.fromkeys(kills)
    slayers = listed([voice.name(name) for name in killers]) if 0 < len(killers) < 3 else who
    felled = f", with {spelt(len(kills))} down" * bool(kills)
    told = {
        "slain": f"{slayers} felled {foes} in {rounds}",
        "fled": f"{foes} broke and ran after {rounds}{felled}",
        "withdrew": f"{who} ran from {foes} after {rounds}",
        "lost": f"{foes} held the field after {rounds}",
        "stalemate": f"{who} and {foes} gave it up after {rounds}",
    }[end.result]
    if with_toll and meeting.wounds:
        told += f", at a cost of {voice.arms(meeting.lost)}"
        healed = sum(event.arms for event in meeting.rest if type(event) is ArmsHealed)
        told += f" ({healed} drunk back)" * bool(healed)
    elif with_toll and end.result == "slain":
        told += ", without a scratch"
    return sentence(told)


def _blows(voice: Voice, meeting: Episode, foes: str) -> tuple[list[str], bool]:
    """A sentence to each wound and its answer, and whether that was all of them."""
    sights = _sights(meeting.rest)
    beats = [
        event
        for event in meeting.rest
        if type(event) in (ArmsSevered, FoeStruck, Rolled, ArmsHealed)
        or any(event is each for each in sights)
    ]
    runs = [list(run) for _, run in groupby(beats, lambda e: FoeStruck if type(e) is Rolled else type(e))]
    if meeting.end and meeting.end.result == "slain" and runs and type(runs[-1][0]) in (FoeStruck, Rolled):
        del runs[-1]  # The outcome tells it.
    wounds = [n for n, run in enumerate(runs) if type(run[0]) is ArmsSevered]
    cut = range(wounds[1], wounds[1 - _MOST_EXCHANGES]) if len(wounds) > _MOST_EXCHANGES else range(0)
    lit = {event.tag for event in meeting.rest if type(event) is SwordKindled}
    told: list[str] = []
    for n, run in enumerate(runs):
        if type(run[0]) is Witnessed:
            told += [voice.addressed(event.tell()) for event in run]
        elif n in cut:
            continue
        elif type(run[0]) is ArmsSevered:
            told.append(sentence(_wounding(voice, [e for e in run if type(e) is ArmsSevered], foes)))
        elif type(run[0]) is ArmsHealed:
            drinks = [event for event in run if type(event) is ArmsHealed]
            told += [sentence(f"{voice.name(each.name)} drank back {each.arms}") for each in drinks]
        elif n - 1 in wounds:
            told[-1] = f"{told[-1][:-1]}, and {_answer(voice, run)}."
        elif any(type(event) is FoeStruck for event in run):
            told.append(
                sentence(_answer(voice, run, foes) + f", with {listed(sorted(lit))} alight" * bool(lit))
            )
            lit = set()
    return told, not cut


def _wounding(voice: Voice, wounds: Sequence[ArmsSevered], foes: str) -> str:
    cause, lost = wounds[0].cause, Counter[str]()
    for wound in wounds:
        lost[wound.name] += wound.arms
    is_plain = getattr(cause, "key", "") == "one-foe" or any(wound.cause != cause for wound in wounds)
    left = f", leaving {wounds[-1].left or 'none'}" * (len(lost) == 1)
    return f"{foes if is_plain else say(cause)} took {voice.arms(lost)}{left}"


def _answer(voice: Voice, run: Sequence[Event], foes: str = "") -> str:
    """The party's blows between two wounds. They name their `foes` if no wound has just done so."""
    hits = [event for event in run if type(event) is FoeStruck]
    if not hits:
        return f"{listed([*dict.fromkeys(voice.name(e.actor) for e in run if type(e) is Rolled)])} missed"
    kills = [hit for hit in hits if hit.slain]
    who = listed([*dict.fromkeys(voice.name(hit.by) for hit in kills or hits)])
    if kills:
        return f"{who} felled {spelt(len(kills))}{f' of {foes}' * bool(foes)}"
    return f"{who} hit {foes or 'back'} for {sum(hit.damage for hit in hits)}"
