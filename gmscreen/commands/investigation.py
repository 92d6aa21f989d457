"""Verbs for preparing facts, and for dealing them to those who investigate."""

from gmscreen import names
from gmscreen.commands import nouns
from gmscreen.commands.approach import Reader
from gmscreen.commands.verb import Meaning, Verb, rolled
from gmscreen.commands.words import Words
from gmscreen.operations.investigation import AddFact, FillBlank, Investigate


def _topic(words: Words, *, by_prefix: bool) -> str:
    """Takes the name of a topic, which may be new. With `by_prefix`, the start of a known one stands for it."""
    known = [topic.name for scene in words.campaign.scenes.values() for topic in scene.topics]
    words.offer(names.typed(name) for name in known)
    if by_prefix and (topic := words.try_one_of(known, "topic")):
        return topic
    return words.name("a topic")


def _fact(words: Words) -> Meaning:
    topic = _topic(words, by_prefix=False)
    true = words.one_of(("true", "false"), "truth") == "true"
    return AddFact(topic, true, words.rest("the fact"))


def _investigate(words: Words) -> Meaning:
    who = nouns.one(words)
    skill = nouns.skill(words, [who])
    topic = _topic(words, by_prefix=True)
    reader = Reader(words, [who], skill)
    source = reader.source
    reader.source = ""  # `rolled` refuses a source that the verb has not used
    return rolled(Investigate(who, skill, topic, source, approach=reader.approach), reader)


def _fill(words: Words) -> Meaning:
    topic = _topic(words, by_prefix=True)
    return FillBlank(topic, words.rest("the fact"))


VERBS = (
    Verb("fact TOPIC true|false TEXT", "Prepare a fact.", _fact),
    Verb("investigate WHO SKILL TOPIC [from:SOURCE]", "Spend downtime on a topic, and deal facts.", _investigate),
    Verb("fill TOPIC TEXT", "Write a fact that was dealt blank.", _fill),
)
