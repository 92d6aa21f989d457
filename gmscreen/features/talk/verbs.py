"""Verbs for changing an NPC's attitude."""

from msgspec.structs import replace

from gmscreen.engine.approach import Opponent
from gmscreen.features.talk.attitude import StepBack, Sway, Talk
from gmscreen.features.talk.contests import TalkContest
from gmscreen.features.talk.conversations import NewConversation
from gmscreen.grammar import nouns
from gmscreen.grammar.roll_words import Reader
from gmscreen.grammar.verb import Parsed, Verb, rolled
from gmscreen.grammar.words import Words

_ADVANTAGE_LEVELS = (("advantage", 1), ("disadvantage", -1), ("none", 0))


def _talk(words: Words) -> Parsed:
    attitude = words.rules.talk
    who = nouns.one(words)
    npc = nouns.one(words)
    # The social skills are tried first, so that “app” is Appeal here, whatever else starts so.
    skill = words.try_one_of((*attitude.skills, *attitude.contests), "social skill") or nouns.skill(words, [who])
    if skill in attitude.contests:
        return _contest(words, who, npc, skill)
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


def _contest(words: Words, who: int, npc: int, skill: str) -> Parsed:
    """The NPC's die may be given by name, as in `talk ash odo bluff 14 odo:9`."""
    reader = Reader(words, [who], skill)
    approach = reader.approach
    if npc in approach.named:
        side = Opponent((npc,), words.rules.talk.contests[skill].resisted_by, approach.named[npc])
        others = {roller: given for roller, given in approach.named.items() if roller != npc}
        approach = replace(approach, named=others, opponents=(*approach.opponents, side))
    return rolled(TalkContest(who, npc, skill, approach=approach), reader)


def _sway(words: Words) -> Parsed:
    attitude = words.rules.talk
    npcs = nouns.who(words)
    skill_or_objective = words.one_of(attitude.ways, "skill or objective")
    level = words.choose(_ADVANTAGE_LEVELS, "setting")
    return Sway(npcs, skill_or_objective, level)


def _setback(words: Words) -> Parsed:
    return StepBack(nouns.one(words))


def _conversation(words: Words) -> Parsed:
    return NewConversation()


VERBS = (
    Verb("talk WHO NPC SKILL [OBJECTIVE|rushed]", "Roll to change an NPC's attitude.", _talk),
    Verb("sway NPC SKILL|OBJECTIVE adv|dis|none", "Say what works on an NPC.", _sway),
    Verb("setback NPC", "Take a step of progress back.", _setback),
    Verb("conversation", "Begin a new conversation, with fresh Insight questions.", _conversation),
)
