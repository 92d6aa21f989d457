"""The plain check, and the verbs for prepared checks, comparisons and free dice."""

from gmscreen.commands import nouns
from gmscreen.commands.approach import Reader
from gmscreen.commands.verb import Meaning, Repeated, Verb, rolled
from gmscreen.commands.words import Words
from gmscreen.model.changes.common import GroupRule
from gmscreen.model.status import best_skill
from gmscreen.operations.checks import Compare, RollCheck, RollDice
from gmscreen.rules.dice import expression

# Words of the roll that could be taken for the start of a skill, as “dis” for Disguise.
_NEVER_A_SKILL = ("adv", "dis", "aid", "open")
_GROUP_RULES: tuple[GroupRule, ...] = ("any", "half", "all")


def check(words: Words) -> Meaning:
    """Reads a line that has no verb: WHO SKILL [WORD...]."""
    who = nouns.who(words)
    skill = nouns.skill(words, who)
    reader = Reader(words, who, skill, own=_GROUP_RULES if len(who) > 1 else ())
    return rolled(RollCheck(who, skill, judged=_judged(words, reader), approach=reader.approach), reader)


def _judged(words: Words, reader: Reader) -> GroupRule | None:
    rules = [rule for rule in _GROUP_RULES if rule in reader.chosen]
    if len(rules) > 1:
        words.refuse("A group is judged in one way: any, half or all.")
    return rules[0] if rules else None


def _roll(words: Words) -> Meaning:
    _, verb_end = words.span
    parts: list[str] = []
    secret = False
    times = None
    # With no dice yet, go on even at the end of the line, so that `take` refuses it.
    while words.peek() or not parts:
        if words.accept("secret"):
            secret = True
        elif found := words.match(nouns.TIMES):
            times = int(found["times"])
        else:
            parts.append(words.take("a dice expression"))
    # The expression may be several words, so a refusal points at all of them.
    _, last_word_end = words.span
    words.span = (verb_end + 1, last_word_end)
    with words.marking():
        request = RollDice(expression(" ".join(parts)).text, secret)
    return request if times is None else Repeated(request, times)


def _try(words: Words) -> Meaning:
    campaign = words.campaign
    who = nouns.who(words)
    prepared = nouns.prepared_check(words)
    best = best_skill(campaign, [campaign.cast[roller] for roller in who], prepared)
    skill = words.try_one_of(prepared.skills, "skill", unless=_NEVER_A_SKILL) or best
    reader = Reader(words, who, skill, own=_GROUP_RULES if len(who) > 1 else ())
    request = RollCheck(who, skill, prepared.name, judged=_judged(words, reader), approach=reader.approach)
    return rolled(request, reader)


def _compare(words: Words) -> Meaning:
    who = nouns.who(words)
    return Compare(who, nouns.skill(words))


VERBS = (
    Verb("roll 4d6kh3+2", "Roll free dice.", _roll),
    Verb("try WHO CHECK [SKILL]", "Roll a prepared check of this scene.", _try),
    Verb("compare WHO ABILITY", "A contest without luck.", _compare),
)
