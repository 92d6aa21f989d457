"""Reading who, which skill, what target and how long."""

import re
from collections.abc import Iterable, Iterator

from gmscreen import names
from gmscreen.commands.words import Words, as_name
from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.rules.check import Modifier, Target
from gmscreen.rules.ruleset import ABILITY_WORDS, RuleSet
from gmscreen.rules.sheet import family

Who = tuple[int, ...]

_NUMBERED = re.compile(r"(.+) \d+")
_SECONDS = {"r": 6, "m": 60, "h": 3600, "d": 86_400}
_SPAN = r"(\d{1,6}(?:\.\d{1,3})?)(rounds?|r|minutes?|mins?|m|hours?|hrs?|h|days?|d)"
SPAN = f"(?:{_SPAN})+"


def _callable(cast: Iterable[Character]) -> Iterator[tuple[str, Who]]:
    groups: dict[str, Who] = {}
    for who in cast:
        yield who.name, (who.id,)
        if numbered := _NUMBERED.fullmatch(who.name):
            groups[numbered[1]] = (*groups.get(numbered[1], ()), who.id)
    yield from groups.items()


def _one_name(campaign: Campaign, word: str) -> Who:
    if names.fold(word) == "party":
        if not campaign.party:
            raise Refusal("There is nobody in the party yet." if not campaign.pcs else "Every PC is away.")
        return tuple(pc.id for pc in campaign.party)
    wanted = names.fold(word)
    for who in campaign.cast.values():
        if names.fold(who.name) == wanted:
            return (who.id,)
    # Those at the table come first, so that last month's guards do not answer to “guard”.
    here, everyone = [*campaign.pcs, *campaign.npcs_here], campaign.cast.values()
    for cast, exactly in ((here, True), (everyone, True), (here, False), (everyone, False)):
        found = names.matches(word, _callable(cast))
        found = {who: name for who, name in found.items() if not exactly or names.fold(name) == wanted}
        # A prefix of a group's name is the group, and not each of its members.
        found = {
            who: name for who, name in found.items() if not any({*who} < {*other} for other in found if len(other) > 1)
        }
        if len(found) > 1:
            raise Refusal(f"“{word}” could be {names.either(found.values())}.")
        if found:
            return next(iter(found))
    raise Refusal(f"There is nobody called “{word}”.")


def named(campaign: Campaign, word: str) -> Who:
    parts = re.findall(r'(?:"[^"]*"|[^,"])+', word) or [word]
    return tuple(dict.fromkeys(who for part in parts for who in _one_name(campaign, part.replace('"', ""))))


def only(campaign: Campaign, who: Who) -> int:
    if len(who) > 1:
        raise Refusal(f"Name just one: {names.either(campaign.cast[one].name for one in who)}.")
    return who[0]


def offer_cast(words: Words) -> None:
    campaign = words.campaign
    words.offer(names.typed(name) for name, _ in _callable((*campaign.pcs, *campaign.npcs_here)))


def who(words: Words) -> Who:
    offer_cast(words)
    words.offer(["party"])
    return words.read("a character", lambda word: named(words.campaign, word))


def one(words: Words) -> int:
    offer_cast(words)
    return words.read("a character", lambda word: only(words.campaign, named(words.campaign, word)))


def skill_names(words: Words, of: Iterable[int] = ()) -> list[tuple[str, str]]:
    rules = words.rules
    own = rules.skills_of(*(words.campaign.cast[who].sheet for who in of))
    return [(skill, skill) for skill in (*own, *rules.other_skills)]


def new_specialty(rules: RuleSet, word: str, known: Iterable[tuple[str, str]]) -> str:
    """Craft (pottery) for craft-pottery, if nothing known starts so."""
    for skill in rules.skills.values():
        start = names.fold(skill.name) + " "
        if skill.specialties and names.fold(word).startswith(start) and not names.matches(word, known):
            specialty = as_name(word)[len(start) :].strip(" ()").lower()
            return names.tidy(f"{skill.name} ({specialty})", "A skill")
    return ""


def pick_skill(rules: RuleSet, word: str, options: list[tuple[str, str]], what: str = "skill") -> str:
    """“know” is Knowledge and not every specialty of it, and “for” is Forgery before the saving throw."""
    found = names.matches(word, options)
    usual = [name for name in found if name not in rules.other_skills] or list(found)
    usual = [name for name in usual if name == family(name) or family(name) not in usual]
    if len(usual) > 1:
        raise Refusal(f"“{word}” could be {names.either(usual)}.")
    return usual[0] if usual else names.pick(word, options, what)


def skill(words: Words, of: Iterable[int] = ()) -> str:
    rules, options = words.rules, skill_names(words, of)
    words.offer(names.typed(name) for name in (*(name for name, _ in options), *rules.abilities))
    options += [(word, rules.ability_names[ability]) for word, ability in ABILITY_WORDS.items()]

    def read(word: str) -> str:
        return new_specialty(rules, word, options) or pick_skill(rules, word, options)

    return words.read("a skill", read)


def target(words: Words) -> tuple[Target | None, tuple[Modifier, ...]] | None:
    """A level or DCs, and any conditions on them: lv3, dc10/15/22, dc15+2:wet, or dc+2 on the usual one."""
    words.offer([words.rules.target_word.replace("Level", "lv").lower()])
    if not re.match(r"(dc|lv|lvl|level)[\d+-]", words.next):
        return None
    number = r"\d{1,9}"
    found = words.need(
        rf"(?:(?:lv|lvl|level)({number})|dc({number}(?:/{number})*)?)((?:[+-]{number}(?::[^+]*?)?)*)",
        "a DC or a level",
    )
    shifts = tuple(
        Modifier(as_name(label) or "condition", int(value))
        for value, label in re.findall(r"([+-]\d+)(?::(.*?))?(?=[+-]\d|$)", found[3])
    )
    if not (found[1] or found[2]):
        return None, shifts
    chosen = Target(int(found[1])) if found[1] else Target(dcs=tuple(map(int, found[2].split("/"))))
    with words.marking():
        words.rules.thresholds(chosen)
    return chosen, shifts


def fixed_target(words: Words) -> Target | None:
    found = target(words)
    if found is None:
        return None
    chosen = found[0] or words.campaign.scene.target
    return Target(chosen.level, chosen.dcs, chosen.shifts + found[1])


def seconds(text: str) -> int:
    """For text that has the shape of SPAN."""
    return round(sum(float(many) * _SECONDS[unit[0]] for many, unit in re.findall(_SPAN, text.lower())))
