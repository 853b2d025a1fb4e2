"""`DO` orders, waiting for the referee."""

from typing import Any, ClassVar

from pbem.engine.events import Event
from pbem.engine.state import Campaign, Question
from pbem.engine.table import Table


class QuestionAsked(Event):
    id: int
    player: str
    character: str
    turn: int
    text: str

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.questions_asked = self.id
        campaign.questions.append(Question(self.id, self.player, self.character, self.turn, self.text))

    def tell(self) -> str:
        return f"{self.character} asks the referee: {self.text}"


class QuestionWithdrawn(Event):
    id: int

    def apply(self, campaign: Campaign[Any]) -> None:
        campaign.questions = [question for question in campaign.questions if question.id != self.id]


class QuestionAnswered(Event):
    id: int
    question: str
    answer: str
    message: ClassVar[bool] = True

    def apply(self, campaign: Campaign[Any]) -> None:
        for question in campaign.questions:
            question.answered |= question.id == self.id

    def tell(self) -> str:
        return f'To "DO {self.question}" the referee answers: {self.answer}'


def waiting(campaign: Campaign[Any]) -> list[Question]:
    return [question for question in _standing(campaign) if not question.answered]


def _standing(campaign: Campaign[Any]) -> list[Question]:
    """Those of a character whom a redo has unmade no longer count."""
    return [question for question in campaign.questions if question.character in campaign.characters]


def ask(table: Table[Any], player: str, turn: int, text: str, repeats: int = 0) -> None:
    """Put a question to the referee, unless it has been put for that turn more than `repeats` times."""
    campaign = table.campaign
    if sum((q.player, q.turn, q.text) == (player, turn, text) for q in _standing(campaign)) <= repeats:
        character = campaign.seats[player].character
        table.emit(QuestionAsked(campaign.questions_asked + 1, player, character, turn, text), player)
