"""The story so far, for someone who takes over a character."""

from pbem.engine.story import Block, Bullets, Prose, Section
from pbem.host.core.sitting import Sitting
from pbem.reports.chronicle.record import Entry, read_chronicle

MOST_TURNS = 6
_MOST_CHARACTERS = 30_000


def recap(sitting: Sitting, player: str) -> list[Section]:
    """His latest turns in which anything happened, each as its summary and what was said in it."""
    sitting.save()
    chronicle = read_chronicle(sitting.game, sitting.log.events(), sitting.log.hash_at, {player})
    fighter, sections, room = chronicle.fighters[sitting.label(player)], list[Section](), _MOST_CHARACTERS
    for turn in reversed(chronicle.turns[fighter.joined - 1 :]):
        entry = fighter.entries.get(turn.number, Entry("", (), ()))
        said = [text for each in entry.sections if each.title == "Messages" for text in _texts(each)]
        told = [" ".join(entry.summary), *turn.narration, *said]
        room -= sum(map(len, told))
        if len(sections) == MOST_TURNS or (sections and room < 0):
            break
        if blocks := list[Block](map(Prose, filter(None, told))):
            title = f"Turn {turn.number}" + ("" if turn.days else ", so far")
            sections.append(Section(f"{title}: {entry.headline}" if entry.headline else title, blocks))
    return sections[::-1]


def _texts(section: Section) -> list[str]:
    return [text for block in section.blocks if isinstance(block, Bullets) for text in block.items]
