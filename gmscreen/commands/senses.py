"""Verbs for set questions and magic."""

from gmscreen.commands import nouns
from gmscreen.commands.approach import Reader
from gmscreen.commands.verb import Meaning, Verb, rolled
from gmscreen.commands.words import Words
from gmscreen.operations.senses import Ask, CastRitual, Detect, NewConversation


def _ask(words: Words) -> Meaning:
    who = nouns.one(words)
    skill = words.try_one_of(words.rules.questions, "skill") or nouns.skill(words)
    if questions := words.rules.questions.get(skill):
        words.offer(f"q{number}" for number in range(1, len(questions.texts) + 1))
    found = words.need(r"q(?P<number>\d{1,9})", "a question, like q2")
    reader = Reader(words, [who], skill)
    return rolled(Ask(who, skill, int(found["number"]), approach=reader.approach), reader)


def _conversation(words: Words) -> Meaning:
    return NewConversation()


def _detect(words: Words) -> Meaning:
    who = nouns.one(words)
    reader = Reader(words, [who], words.rules.roles.magic)
    return rolled(Detect(who, approach=reader.approach), reader)


def _ritual(words: Words) -> Meaning:
    who = nouns.one(words)
    reader = Reader(words, [who], words.rules.roles.magic)
    return rolled(CastRitual(who, approach=reader.approach), reader)


VERBS = (
    Verb("ask WHO insight|perception q2", "Roll for a set question.", _ask),
    Verb("conversation", "Begin a new conversation, with fresh Insight questions.", _conversation),
    Verb("detect WHO", "Roll Arcana to detect magic.", _detect),
    Verb("ritual WHO", "Roll Arcana for a ritual, which needs training.", _ritual),
)
