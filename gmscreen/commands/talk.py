"""Verbs for changing an NPC's attitude."""

from gmscreen.commands import nouns
from gmscreen.commands.approach import Reader
from gmscreen.commands.verb import Meaning, Verb, rolled
from gmscreen.commands.words import Words
from gmscreen.operations.talk import StepBack, Sway, Talk

_ADVANTAGE_LEVELS = (("advantage", 1), ("disadvantage", -1), ("none", 0))


def _talk(words: Words) -> Meaning:
    attitude = words.rules.talk
    who = nouns.one(words)
    npc = nouns.one(words)
    # The social skills are tried first, so that “app” is Appeal here, whatever else starts so.
    skill = words.try_one_of(attitude.skills, "social skill") or nouns.skill(words, [who])
    own_words = list(attitude.objectives)
    if attitude.rushed is not None:
        own_words.append("rushed")
    reader = Reader(words, [who], skill, own_words)
    rushed = "rushed" in reader.chosen
    objectives = set(reader.chosen) - {"rushed"}
    if len(objectives) > 1:
        words.refuse("A check has one objective.")
    objective = objectives.pop() if objectives else ""
    return rolled(Talk(who, npc, skill, objective, rushed, approach=reader.approach), reader)


def _sway(words: Words) -> Meaning:
    attitude = words.rules.talk
    npcs = nouns.who(words)
    skill_or_objective = words.one_of((*attitude.skills, *attitude.objectives), "skill or objective")
    level = words.choose(_ADVANTAGE_LEVELS, "setting")
    return Sway(npcs, skill_or_objective, level)


def _setback(words: Words) -> Meaning:
    return StepBack(nouns.one(words))


VERBS = (
    Verb("talk WHO NPC SKILL [OBJECTIVE|rushed]", "Roll to change an NPC's attitude.", _talk),
    Verb("sway NPC SKILL|OBJECTIVE adv|dis|none", "Say what works on an NPC.", _sway),
    Verb("setback NPC", "Take a step of progress back.", _setback),
)
