"""A fighter's part in his party: ROLE and CRY."""

from typing import Self

from pbem.engine.errors import Refused
from pbem.engine.words import Words
from pbem.games.swords.orders.kinds import Choice, Habit
from pbem.games.swords.state import Post
from pbem.games.swords.view import View

LONGEST_CRY = 120
_SLOTS = {"post": "scout <- scout \n rearguard <- rearguard | rear guard \n deputy <- deputy"}


class SetRole(Choice, frozen=True):
    role: Post

    verb = "ROLE"
    syntax = "ROLE scout|rearguard|deputy|none"
    help = (
        "Your part in a party. A scout meets its traps, and it is surprised half as often; a rearguard takes "
        "the parting blows of a retreat; a deputy leads when the leader gives no plan."
    )
    example = "ROLE scout"
    what = "role"
    vocabulary = _SLOTS
    phrasings = """
        "I'll be the scout"
        ROLE {post} <- (be|act as|serve as|make me|volunteer as) [a] {post}
        ROLE rearguard <- (bring up|guard|cover|take|watch) rear
    """


class Cry(Habit, frozen=True):
    cry: str = ""

    verb = "CRY"
    aliases = ("BATTLECRY",)
    syntax = "CRY words|none"
    help = "Your battle cry. Your party hears it in your next fight, and whenever it meets a foe with a name."
    example = "CRY Mind the elbows!"
    free_text = True
    if_empty = "none"
    talk = "cry (me|for|over|about|if|when)"
    phrasings = """
        "My battle cry is Mind the elbows!"
        CRY {text} <- [my|his|her] (battle|war) cry (is|will be|,) {text}
    """

    @classmethod
    def parse(cls, words: Words, view: View) -> Self:
        cry = words.text("what you shout").strip("\"'“” ")
        if len(cry) > LONGEST_CRY:
            raise Refused(f"A battle cry is limited to {LONGEST_CRY} characters.")
        return cls("" if cry.lower() == "none" else cry)
