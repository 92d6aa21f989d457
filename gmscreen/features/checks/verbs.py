"""The plain check, and the verbs for prepared checks, comparisons and free dice."""

from gmscreen.features.checks.check import Compare, RollCheck
from gmscreen.features.checks.free_dice import RollDice
from gmscreen.features.checks.prepared import Prepare, WordOutcome
from gmscreen.grammar import nouns
from gmscreen.grammar.roll_words import Reader
from gmscreen.grammar.verb import Parsed, Repeated, Verb, rolled
from gmscreen.grammar.words import Words
from gmscreen.model.changes.common import GroupRule
from gmscreen.model.scene import Prepared
from gmscreen.model.status import best_skill
from gmscreen.rules.check import Target
from gmscreen.rules.dice import expression

# Words of the roll that could be taken for the start of a skill, as “dis” for Disguise.
_NEVER_A_SKILL = ("adv", "dis", "aid", "open")
_GROUP_RULES: tuple[GroupRule, ...] = ("any", "half", "all")


def check(words: Words) -> Parsed:
    """Reads a line that has no verb: WHO SKILL [WORD...]."""
    who = nouns.who(words)
    skill = nouns.skill(words, who)
    reader = Reader(words, who, skill, own=_GROUP_RULES)
    return rolled(RollCheck(who, skill, judged=_judged(words, reader), approach=reader.approach), reader)


def _judged(words: Words, reader: Reader) -> GroupRule | None:
    rules = [rule for rule in _GROUP_RULES if rule in reader.chosen]
    if len(rules) > 1:
        words.refuse("A group is judged in one way: any, half or all.")
    return rules[0] if rules else None


def _roll(words: Words) -> Parsed:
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


def _try(words: Words) -> Parsed:
    campaign = words.campaign
    who = nouns.who(words)
    prepared = nouns.prepared_check(words)
    best = best_skill(campaign, [campaign.cast[roller] for roller in who], prepared)
    skill = words.try_one_of(prepared.skills, "skill", unless=_NEVER_A_SKILL) or best
    reader = Reader(words, who, skill, own=_GROUP_RULES)
    request = RollCheck(who, skill, prepared.name, judged=_judged(words, reader), approach=reader.approach)
    return rolled(request, reader)


def _compare(words: Words) -> Parsed:
    who = nouns.who(words)
    return Compare(who, nouns.skill(words))


def _prepare(words: Words) -> Parsed:
    name = words.name("a check")
    skills = [nouns.skill(words)]
    targets: dict[str, Target] = {}
    while words.peek() and words.next not in ("secret", "force"):
        waiting = [skill for skill in skills if skill not in targets]
        if waiting and (target := nouns.fixed_target(words)):
            targets |= dict.fromkeys(waiting, target)
        else:
            skills.append(nouns.skill(words))
    secret = bool(words.accept("secret"))
    if len({targets.get(skill) for skill in skills}) == 1:
        return Prepare(Prepared(name, tuple(skills), targets.get(skills[0]), secret=secret))
    return Prepare(Prepared(name, tuple(skills), secret=secret, targets=targets))


def _outcome(words: Words) -> Parsed:
    check = nouns.prepared_check(words)
    outcome = words.one_of((each.key for each in words.rules.outcomes), "outcome")
    return WordOutcome(check.name, outcome, words.rest("the text"))


VERBS = (
    Verb("roll 4d6kh3+2", "Roll free dice.", _roll),
    Verb("try WHO CHECK [SKILL]", "Roll a prepared check of this scene.", _try),
    Verb("compare WHO ABILITY", "A contest without luck.", _compare),
    Verb("prepare NAME SKILL... [TARGET] [SKILL... TARGET] [secret]", "Add a prepared check to this scene.", _prepare),
    Verb("outcome CHECK OUTCOME TEXT", "Say what an outcome of a prepared check means.", _outcome),
)
