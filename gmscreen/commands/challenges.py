"""Verbs for locks, traps and other tasks that take several successes."""

from gmscreen.commands import nouns
from gmscreen.commands.approach import Reader
from gmscreen.commands.verb import Meaning, Verb, rolled
from gmscreen.commands.words import Words
from gmscreen.operations.challenges import SetChallenge, TryChallenge


def _challenge(words: Words) -> Meaning:
    name = words.name("a challenge")
    needs = words.whole("the successes needed")
    # “shared” may stand before the target or after it.
    shared = bool(words.accept("shared"))
    target = nouns.fixed_target(words)
    if not shared:
        shared = bool(words.accept("shared"))
    return SetChallenge(name, needs, shared, target)


def _attempt(words: Words) -> Meaning:
    who = nouns.who(words)
    known = [challenge.name for challenge in words.campaign.scene.challenges]
    challenge = words.one_of(known, "challenge in this scene")
    skill = nouns.skill(words, who)
    reader = Reader(words, who, skill)
    return rolled(TryChallenge(who, challenge, skill, approach=reader.approach), reader)


VERBS = (
    Verb("challenge NAME N [shared] [TARGET]", "Set up a lock, trap or contraption.", _challenge),
    Verb("attempt WHO NAME SKILL", "Roll towards a challenge.", _attempt),
)
