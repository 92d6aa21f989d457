"""A list of skills as a paper sheet has it: “Sleight of Hand trained, Open Lock 10, climb +5”."""

import re
from collections.abc import Iterable, Iterator, Sequence

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.features.cast.field_words import one_training
from gmscreen.features.cast.fields import Train
from gmscreen.formatting import amount, signed
from gmscreen.model.campaign import Campaign
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sheet import Sheet, Training

_SEPARATORS = re.compile(r'[,;:"]')
_NUMBER = re.compile(r"[+-]?[\d.]*[\d½]")
_CLEARING = ("none", "-", "--")
_FILLERS = ("rank", "ranks")
_TRAINED = "trained"


def read_skill_list(text: str, campaign: Campaign) -> Iterator[Train]:
    """Reads each skill, by its whole name or its first letters, and then its rank, its ranks or a signed total."""
    limits.at_most("characters in a line", len(text), limits.LINE)
    words = [word for word in _SEPARATORS.sub(" ", names.plain_minus(text)).split() if word.lower() not in _FILLERS]
    while words:
        length = _name_length(campaign.rules, words)
        name = " ".join(words[:length])
        if length == len(words):
            raise Refusal(f"After “{name}”, give {_wanted(campaign.rules)} or a total such as +5.")
        value = words[length]
        if value.lower() == _TRAINED and campaign.rules.rank_names:
            value = trained_rank(campaign.rules)
        yield one_training(name, value, campaign)
        words = words[length + 1 :]


def write_skill_list(skills: Iterable[Train]) -> str:
    """The text that `read_skill_list` reads as these. One that is cleared is left out."""
    return ", ".join(f"{each.skill} {_value(each)}" for each in skills if each.value is not None)


def trained_rank(rules: RuleSet) -> str:
    """The rank called Trained or, where there is none, the lowest that counts as trained."""
    skill = rules.passives[0]
    by_name = [rank for rank in rules.rank_names if rank.lower() == _TRAINED]
    counted = [rank for rank in rules.rank_names if rules.trained(Sheet(skills={skill: Training(rank=rank)}), skill)]
    return (by_name or counted)[0]


def _value(training: Train) -> str:
    if isinstance(training.value, str):
        return training.value.lower()
    number = training.value or 0
    return signed(int(number)) if training.part == "printed" else amount(number)


def _wanted(rules: RuleSet) -> str:
    return f"a rank ({names.either(rules.rank_names)})" if rules.rank_names else "its ranks"


def _name_length(rules: RuleSet, words: Sequence[str]) -> int:
    """How many of the first words are a skill's name.

    A rank may be typed as one letter, so the “h” of “animal h” is part of the name only if a value follows it.
    """
    skills = [(name, name) for name in (*rules.skills, *rules.other_skills, *rules.aliases)]
    values = [place for place, word in enumerate(words[1:8], 1) if _is_value(rules, word)]
    fitting = [place for place in values if names.matches(" ".join(words[:place]), skills)]
    if fitting:
        return fitting[-1]
    return values[0] if values else len(words)


def _is_value(rules: RuleSet, word: str) -> bool:
    if _NUMBER.fullmatch(word) or word.lower() in (*_CLEARING, _TRAINED):
        return True
    return bool(names.matches(word, ((rank, rank) for rank in rules.rank_names)))
