"""Verbs for challenges, investigations, set questions and magic."""

from gmscreen import names
from gmscreen.features.tasks.challenges import SetChallenge, TryChallenge
from gmscreen.features.tasks.investigation import AddFact, FillBlank, Investigate
from gmscreen.features.tasks.senses import Ask, CastRitual, Detect
from gmscreen.grammar import nouns
from gmscreen.grammar.roll_words import Reader
from gmscreen.grammar.verb import Parsed, Verb, rolled
from gmscreen.grammar.words import Words


def _challenge(words: Words) -> Parsed:
    name = words.name("a challenge")
    needs = words.whole("the successes needed")
    # “shared” may stand before the target or after it.
    shared = bool(words.accept("shared"))
    target = nouns.fixed_target(words)
    if not shared:
        shared = bool(words.accept("shared"))
    return SetChallenge(name, needs, shared, target)


def _attempt(words: Words) -> Parsed:
    who = nouns.who(words)
    known = [challenge.name for challenge in words.campaign.scene.challenges]
    challenge = words.one_of(known, "challenge in this scene")
    skill = nouns.skill(words, who)
    reader = Reader(words, who, skill)
    return rolled(TryChallenge(who, challenge, skill, approach=reader.approach), reader)


def _topic(words: Words, *, by_prefix: bool) -> str:
    """Takes the name of a topic, which may be new. With `by_prefix`, the start of a known one stands for it."""
    known = [topic.name for scene in words.campaign.scenes.values() for topic in scene.topics]
    words.offer(names.typed(name) for name in known)
    if by_prefix and (topic := words.try_one_of(known, "topic")):
        return topic
    return words.name("a topic")


def _fact(words: Words) -> Parsed:
    topic = _topic(words, by_prefix=False)
    true = words.one_of(("true", "false"), "truth") == "true"
    return AddFact(topic, true, words.rest("the fact"))


def _investigate(words: Words) -> Parsed:
    who = nouns.one(words)
    skill = nouns.skill(words, [who])
    topic = _topic(words, by_prefix=True)
    reader = Reader(words, [who], skill)
    source = reader.source
    reader.source = ""  # `rolled` refuses a source that the verb has not used
    return rolled(Investigate(who, skill, topic, source, approach=reader.approach), reader)


def _fill(words: Words) -> Parsed:
    topic = _topic(words, by_prefix=True)
    return FillBlank(topic, words.rest("the fact"))


def _ask(words: Words) -> Parsed:
    who = nouns.one(words)
    skill = words.try_one_of(words.rules.questions, "skill") or nouns.skill(words)
    if questions := words.rules.questions.get(skill):
        words.offer(f"q{number}" for number in range(1, len(questions.texts) + 1))
    found = words.need(r"q(?P<number>\d{1,9})", "a question, like q2")
    reader = Reader(words, [who], skill)
    return rolled(Ask(who, skill, int(found["number"]), approach=reader.approach), reader)


def _detect(words: Words) -> Parsed:
    who = nouns.one(words)
    reader = Reader(words, [who], words.rules.roles.magic)
    return rolled(Detect(who, approach=reader.approach), reader)


def _ritual(words: Words) -> Parsed:
    who = nouns.one(words)
    reader = Reader(words, [who], words.rules.roles.magic)
    return rolled(CastRitual(who, approach=reader.approach), reader)


VERBS = (
    Verb("challenge NAME N [shared] [TARGET]", "Set up a lock, trap or contraption.", _challenge),
    Verb("attempt WHO NAME SKILL", "Roll towards a challenge.", _attempt),
    Verb("fact TOPIC true|false TEXT", "Prepare a fact.", _fact),
    Verb("investigate WHO SKILL TOPIC [from:SOURCE]", "Spend downtime on a topic, and deal facts.", _investigate),
    Verb("fill TOPIC TEXT", "Write a fact that was dealt blank.", _fill),
    Verb("ask WHO insight|perception q2", "Roll for a set question.", _ask),
    Verb("detect WHO", "Roll Arcana to detect magic.", _detect),
    Verb("ritual WHO", "Roll Arcana for a ritual, which needs training.", _ritual),
)
