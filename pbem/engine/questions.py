"""`DO` orders, waiting for the referee."""

from typing import Any, ClassVar

from pbem.engine.company import companions, party_of
from pbem.engine.events import Event
from pbem.engine.names import shown
from pbem.engine.state import Campaign, Question
from pbem.engine.table import Table
from pbem.engine.text import gist


class QuestionAsked(Event):
    id: int
    player: str
    character: str
    turn: int
    text: str
    companions: tuple[str, ...] = ()
    by_rules: bool = False

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.questions_asked = self.id
        question = Question(
            self.id,
            self.player,
            self.character,
            self.turn,
            self.text,
            companions=self.companions,
            by_rules=self.by_rules,
        )
        campaign.questions.append(question)

    def tell(self) -> str:
        return f"{self.character} asks the referee: {self.text}"


class QuestionWithdrawn(Event):
    id: int

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.questions = [question for question in campaign.questions if question.id != self.id]


class QuestionAnswered(Event):
    """Its first reader is the one who asked."""

    id: int
    question: str
    answer: str
    character: str = ""
    """Whose question it was, if others read this too."""
    added: bool = False
    """It adds to an earlier answer."""
    secret: bool = False
    by_rules: bool = False
    message: ClassVar[bool] = True

    def apply(self, campaign: Campaign[Any]) -> None:
        for question in campaign.questions:
            question.answered |= question.id == self.id

    def tell(self) -> str:
        whose = f"{shown(self.character)}'s " if self.character else ""
        asked = self.question if self.by_rules else f"DO {self.question}"
        return f'To {whose}"{asked}" the referee {"adds" if self.added else "answers"}: {self.answer}'


class QuestionHidden(Event):
    id: int
    text: str

    def apply(self, campaign: Campaign[Any]) -> None:
        for question in campaign.questions:
            question.companions = () if question.id == self.id else question.companions

    def tell(self) -> str:
        return f'Only the referee will see "{gist(self.text)}" and its answer.'


class QuestionReopened(Event):
    id: int

    def apply(self, campaign: Campaign[Any]) -> None:
        for question in campaign.questions:
            question.answered &= question.id != self.id


def waiting(campaign: Campaign[Any]) -> list[Question]:
    return [question for question in standing(campaign) if not question.answered]


def hideable(campaign: Campaign[Any], player: str) -> list[Question]:
    """Those of his that his companions are yet to be shown."""
    return [
        each for each in waiting(campaign) if each.player == player and each.companions and not each.by_rules
    ]


def standing(campaign: Campaign[Any]) -> list[Question]:
    """Those of a character whom a redo has unmade no longer count."""
    return [question for question in campaign.questions if question.character in campaign.characters]


def ask(
    table: Table[Any],
    player: str,
    turn: int,
    text: str,
    repeats: int = 0,
    *,
    shared: bool = False,
    by_rules: bool = False,
) -> None:
    """Put a question to the referee, unless it has been put for that turn more than `repeats` times."""
    campaign = table.campaign
    if sum((q.player, q.turn, q.text) == (player, turn, text) for q in standing(campaign)) <= repeats:
        character = campaign.seats[player].character
        others = (party_of if by_rules else companions)(table.game, campaign, player) if shared else ()
        number = campaign.questions_asked + 1
        table.emit(QuestionAsked(number, player, character, turn, text, tuple(others), by_rules), player)
