import re
from typing import Any, Self

from pbem.engine.errors import Refused
from pbem.engine.order import Ruling
from pbem.engine.questions import QuestionAnswered, standing, waiting
from pbem.engine.state import Campaign, Question
from pbem.engine.table import Table
from pbem.engine.text import MAX_STORY, paragraphs
from pbem.engine.words import Words

IN_SECRET = re.compile(
    r"(?i:secret(?:ly)?|private(?:ly)?)(?::| [–—-](?= |$))|(?:SECRET(?:LY)?|PRIVATE(?:LY)?)\b,?"
)
"""A story may begin "Secretly, he", so the word takes capitals, a colon or a dash."""
_LEAD = re.compile(r"(?:(?:to|for) )?(?:question )?(?=[0-9])", re.IGNORECASE)


class Answer(Ruling, frozen=True):
    question: int
    answer: str
    secret: bool = False

    verb = "ANSWER"
    syntax = "ANSWER number|character [SECRET] text"
    help = (
        "Answers a DO order: the one with that number, or that character's oldest. If it has an answer, "
        "this adds to it. His companions read it too, unless the DO or the answer is secret."
    )
    example = "ANSWER 1 The innkeeper goes pale and says nothing."
    free_text = True
    runs_on = True
    most_text = MAX_STORY
    changes_state = False

    @classmethod
    def parse(cls, words: Words, view: Campaign[Any]) -> Self:
        asked = _read_question(words, view)
        if secret := bool(IN_SECRET.match(words.ahead())):
            words.word("the word")
            words.take(",", "-", "–", "—")
        words.take("¶")
        answer = words.text("your answer", MAX_STORY)
        if asked.companions and not secret and any(map(IN_SECRET.match, paragraphs(answer))):
            raise Refused(
                "SECRET must begin an answer. Give the open part first, and then add the secret one."
            )
        return cls(asked.id, answer, secret)

    def text(self) -> str:
        return f"ANSWER {self.question} {'SECRET ' * self.secret}{self.answer}"

    def audience(self, campaign: Campaign[Any]) -> tuple[str, ...]:
        asked, known = self._asked(campaign), campaign.characters
        others = (known[name].player for name in asked.companions if name in known and not self.secret)
        return asked.player, *others

    def addressing_fields(self, campaign: Campaign[Any]) -> list[str]:
        return ["question"]

    def perform(self, table: Table[Any]) -> None:
        asked = self._asked(table.campaign)
        whose = asked.character if self.audience(table.campaign)[1:] else ""
        answered = QuestionAnswered(
            asked.id, asked.text, self.answer, whose, asked.answered, self.secret, asked.by_rules
        )
        table.emit(answered, *self.audience(table.campaign))

    def _asked(self, campaign: Campaign[Any]) -> Question:
        return next(question for question in campaign.questions if question.id == self.question)


def _read_question(words: Words, campaign: Campaign[Any]) -> Question:
    """A character's name stands for his oldest that waits, or else his latest."""
    questions, unanswered = {each.id: each for each in standing(campaign)}, waiting(campaign)
    if not questions:
        raise Refused("No question is waiting. Use TELL to say something to a player.")
    named = {each.character: each.id for each in (*questions.values(), *reversed(unanswered))}
    for _ in ((lead := _LEAD.match(words.ahead())) and lead[0].split()) or ():
        words.word("the question")
    first = words.peek().strip('":')  # A name may begin with a number too, as One Eye does.
    typed = Words(first, words.book).maybe_number("question number", 1, 10**9)
    name = words.leading_name(named, "waiting character", {first: str(typed)} if typed else {})
    if (number := named.get(name) or int(name)) not in questions:
        others = ", ".join(str(each.id) for each in unanswered)
        raise Refused(
            f"Question {number} is not waiting. " + (f"These are: {others}." if others else "None is.")
        )
    return questions[number]
