"""What `help` says of the verbs, the skills and the words of a roll."""

import re
from collections.abc import Iterator, Mapping, Sequence

from gmscreen import names
from gmscreen.commands.meaning import Meaning, answering
from gmscreen.grammar.verb import Verb
from gmscreen.grammar.words import Words
from gmscreen.rules.ruleset import RuleSet

Areas = Mapping[str, Sequence[Verb[Meaning]]]  # the verbs, under the headings that help lists them by

_KEYWORD = re.compile(r"\b[a-z]+\d*")  # the words of a usage that are typed as they stand: t10 and vs, but not WHO

# The words that work in every roll: how each is written, and what it means.
ROLL_WORDS = (
    ("14, 14 6", "The faces of real d20s, in the order of the rollers. With none, the app rolls."),
    ("=19", "A total that the player called out."),
    ("ash:14, bree=19", "Faces or a total by name. The app rolls for the rest."),
    ("+2, -2:darkness", "A circumstance on the check."),
    ("+1d4, -1d4:bane", "Extra dice on the check. For a real die, give its face as a circumstance."),
    ("dc15, dc15+2", "A Classic DC, and a condition on it."),
    ("lv3, dc10/15/22", "A Graded level, or its three thresholds."),
    ("adv, dis, edge, edge3", "A level of advantage or disadvantage; Edge, or Edge with a real die."),
    ("t10, t20, impossible", "Take 10, take 20, or try the practically impossible."),
    ("task:gem", "Names the task, for the retry rule."),
    ("when:ropes", "Switches on a conditional bonus."),
    ("time:2h", "How long it takes, if not the usual time."),
    ("aid WHO [FACE]", "A helper."),
    ("vs WHO SKILL [FACE...|passive]", "An opponent."),
    ("secret, open", "Keep the roll from the players, or let them see it."),
    ("force", "Overrule a rule's refusal."),
    ("? LINE [x3]", "The exact odds of a line that rolls, or of three in a row."),
)


def read_help(words: Words, areas: Areas) -> Meaning:
    """Reads what follows `help`."""
    words.offer(verb.name for verbs in areas.values() for verb in verbs)
    if not words.peek():
        return answering({"text": _overview(areas)})
    word = words.take("a word")
    explanations = names.matches(word, _explanations(words.rules, areas))
    if not explanations:
        words.refuse(f"There is no help on “{word}”.")
    return answering({"text": "\n".join(explanations)})


def _overview(areas: Areas) -> str:
    lines = ["A check: WHO SKILL [WORD...]. Put ? first for its odds."]
    for area, verbs in areas.items():
        lines.append(f"{area}: {', '.join(verb.name for verb in verbs)}")
    lines.append("help WORD tells more.")
    return "\n".join(lines)


def _explanations(rules: RuleSet, areas: Areas) -> Iterator[tuple[str, str]]:
    """Each word that has help, with its help."""
    for verbs in areas.values():
        for verb in verbs:
            yield verb.name, f"{verb.usage}: {verb.help}"
    for usage, meaning in ROLL_WORDS:
        for keyword in _KEYWORD.findall(usage):
            yield keyword, f"{usage}: {meaning}"
    for skill in rules.skills.values():
        yield skill.name, _about_skill(rules, skill.name)
    yield "check", "\n".join(f"{usage}: {meaning}" for usage, meaning in ROLL_WORDS)


def _about_skill(rules: RuleSet, name: str) -> str:
    ability = rules.ability_names[rules.skill(name).ability or "int"]
    return f"WHO {names.typed(name)} [WORD...]: Roll {name}, with {ability}."
