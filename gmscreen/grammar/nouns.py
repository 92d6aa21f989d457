"""Reading the things that many verbs take: who, which skill, what target, how long and how far."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gmscreen import names
from gmscreen.errors import Refusal
from gmscreen.grammar.words import Words, as_name
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.scene import Prepared
from gmscreen.rules.check import ExtraDice, Modifier, Target
from gmscreen.rules.ruleset import ABILITY_WORDS, RuleSet
from gmscreen.rules.sheet import family

Who = tuple[int, ...]  # the ids of one or more characters

_NUMBERED_NAME = re.compile(r"(?P<group>.+) \d+")  # Guard 2, of the group Guard
_LISTED_NAME = re.compile(r'(?:"[^"]*"|[^,"])+')  # each name in ash,bree,"Tom, the Elder"

TIMES = r"[x×](?P<times>\d{1,9})"  # x3
_EXTRA_DICE = re.compile(r"(?P<sign>[+-]?)(?P<count>[0-9]{0,9})d(?P<sides>[0-9]{1,9})")
_MILES = r"(?P<miles>\d{1,9}(?:\.\d{1,3})?)(?:mi|miles?)?"  # 60, 60mi or 2.5miles

_SECONDS_BY_INITIAL = {"r": 6, "m": 60, "h": 3600, "d": 86_400}
_SPAN_PART = (
    r"(?P<amount>\d{1,6}(?:\.\d{1,3})?)"  # 30 or 1.5
    r"(?P<unit>rounds?|r|minutes?|mins?|m|hours?|hrs?|h|days?|d)"
)
SPAN = f"(?:{_SPAN_PART})+"  # a length of time: 30min, 1.5h or 1h30m

_TARGET_WORDS = ("dc", "lv", "lvl", "level")
TARGET_START = re.compile(r"(dc|lv|lvl|level)(\s*\d|[+-])")
_TARGET = (
    r"(?:(?:lv|lvl|level)(?P<level>\d{1,9})"  # lv3,
    r"|dc(?P<dcs>\d{1,9}(?:/\d{1,9})*)?)"  # or dc15, dc10/15/22 or a bare dc,
    r"(?P<shifts>(?:[+-]\d{1,9}(?::[^+]*?)?)*)"  # and then any conditions: +2:wet-5
)
# One condition, such as +2:wet. Its label runs to the next signed number.
_SHIFT = re.compile(r"(?P<value>[+-]\d+)(?::(?P<label>.*?))?(?=[+-]\d|$)")


class TypedTarget(NamedTuple):
    """What a word like dc15+2 says. `target` is None for dc+2, which shifts whatever the target would have been."""

    target: Target | None
    shifts: tuple[Modifier, ...]


def numbered_groups(cast: Iterable[Character]) -> dict[str, list[int]]:
    """The ids of the numbered characters, by the name that they share: Guard for Guard 1 and Guard 2."""
    groups: dict[str, list[int]] = {}
    for character in cast:
        if numbered := _NUMBERED_NAME.fullmatch(character.name):
            groups.setdefault(numbered["group"], []).append(character.id)
    return groups


def _names_of(cast: Iterable[Character]) -> Iterator[tuple[str, Who]]:
    """Each name that these characters answer to: their own, then their groups'."""
    cast = list(cast)
    for character in cast:
        yield character.name, (character.id,)
    for name, members in numbered_groups(cast).items():
        yield name, tuple(members)


def _party(campaign: Campaign) -> Who:
    if not campaign.party:
        if campaign.party_with_fallen:
            raise Refusal("Nobody in the party can act.")
        raise Refusal("Every PC is away." if campaign.pcs else "There is nobody in the party yet.")
    return tuple(pc.id for pc in campaign.party)


def _find(word: str, cast: Iterable[Character], *, whole_name: bool) -> Who:
    """The character or group in `cast` that the word names, or nobody. A word that fits several is refused."""
    found = names.matches(word, _names_of(cast))
    if whole_name:
        found = {ids: name for ids, name in found.items() if names.fold(name) == names.fold(word)}
    # “gua” starts Guard, Guard 1 and Guard 2. It means the group, so the members are dropped.
    groups = [set(ids) for ids in found if len(ids) > 1]
    found = {ids: name for ids, name in found.items() if not any(set(ids) < group for group in groups)}
    if len(found) > 1:
        raise Refusal(f"“{word}” could be {names.either(found.values())}.")
    return next(iter(found), ())


def _one_name(campaign: Campaign, word: str) -> Who:
    wanted = names.fold(word)
    if wanted == "party":
        return _party(campaign)
    everyone = campaign.cast.values()
    here = [*campaign.pcs, *campaign.npcs_here]
    for character in everyone:
        if names.fold(character.name) == wanted:
            if character.fallen and character not in here:
                return _find(word, campaign.npcs_here, whole_name=True) or (character.id,)
            return (character.id,)
    # Those at the table come first, so that last month's guards do not answer to “guard”.
    for whole_name in (True, False):
        for cast in (here, everyone):
            if found := _find(word, cast, whole_name=whole_name):
                return found
    raise Refusal(f"There is nobody called “{word}”.")


def named(campaign: Campaign, word: str) -> Who:
    """The characters that a word names, each once: ash, guard, party, or a list such as ash,bree."""
    ids: list[int] = []
    for part in _LISTED_NAME.findall(word) or [word]:
        ids += _one_name(campaign, part.replace('"', ""))
    return tuple(dict.fromkeys(ids))


def could_name(campaign: Campaign, word: str) -> bool:
    """Whether a word starts the name of any character or group."""
    return bool(names.matches(word, _names_of(campaign.cast.values())))


def only(campaign: Campaign, who: Who) -> int:
    """The one character in `who`. Several are refused."""
    if len(who) > 1:
        raise Refusal(f"Name just one: {names.either(campaign.cast[each].name for each in who)}.")
    return who[0]


def offer_cast(words: Words) -> None:
    """Offers the names of those at the table as completions."""
    here = (*words.campaign.pcs, *words.campaign.npcs_here)
    words.offer(names.typed(name) for name, _ in _names_of(here))


def who(words: Words) -> Who:
    """Takes a word that names one or more characters."""
    offer_cast(words)
    words.offer(["party"])
    if words.counts_the_fallen and words.campaign.party_with_fallen and words.accept("party"):
        return tuple(pc.id for pc in words.campaign.party_with_fallen)
    return words.read("a character", lambda word: named(words.campaign, word))


def one(words: Words) -> int:
    """Takes a word that names just one character."""
    offer_cast(words)
    return words.read("a character", lambda word: only(words.campaign, named(words.campaign, word)))


def skill_names(words: Words, of: Iterable[int] = ()) -> list[tuple[str, str]]:
    """The skills of the rules and of these characters' sheets, as options for `Words.choose`."""
    sheets = [words.campaign.cast[each].sheet for each in of]
    skills = (*words.rules.skills_of(*sheets), *words.rules.other_skills)
    return [*((name, name) for name in skills), *words.rules.aliases.items()]


def new_specialty(rules: RuleSet, word: str, known: Iterable[tuple[str, str]]) -> str:
    """The specialty that a word coins: Craft (pottery) for craft-pottery. Empty if anything known starts so."""
    for skill in rules.skills.values():
        start = names.fold(skill.name) + " "
        if skill.specialties and names.fold(word).startswith(start) and not names.matches(word, known):
            specialty = as_name(word)[len(start) :].strip(" ()").lower()
            return names.tidy(f"{skill.name} ({specialty})", "A skill")
    return ""


def pick_skill(rules: RuleSet, word: str, options: list[tuple[str, str]], what: str = "skill") -> str:
    """The option that a word starts, or the likeliest if it starts several."""
    found = list(names.matches(word, options))
    # “for” is Forgery before it is the saving throw.
    likely = [name for name in found if name not in rules.other_skills] or found
    # “know” is Knowledge, and not every specialty of it.
    likely = [name for name in likely if name == family(name) or family(name) not in likely]
    if len(likely) > 1:
        raise Refusal(f"“{word}” could be {names.either(likely)}.")
    if likely:
        return likely[0]
    return names.pick(word, options, what)


def skill(words: Words, of: Iterable[int] = ()) -> str:
    """Takes a skill or an ability. `of` are the characters whose own skills count too."""
    rules = words.rules
    options = skill_names(words, of)
    words.offer(names.typed(name) for name, _ in options)
    words.offer(names.typed(name) for name in rules.abilities)
    options += [(word, rules.ability_names[ability]) for word, ability in ABILITY_WORDS.items()]
    word = _spelt_out(words, options) or words.take("a skill")
    with words.marking():
        return new_specialty(rules, word, options) or pick_skill(rules, word, options)


def _spelt_out(words: Words, options: Iterable[tuple[str, str]]) -> str:
    """Takes the longest name that the next words spell in full with spaces, as in “open lock”, if there is one."""
    typed = [names.fold(word) for word in (words.next, *words.after_next.split())]
    spelt = (names.fold(name).split() for name, _ in options) if len(typed) > 1 else ()
    longest = max((name for name in spelt if name == typed[: len(name)]), key=len, default=[])
    if len(longest) == 1:
        return ""
    return "-".join(words.take("a skill") for _ in longest)


def prepared_check(words: Words) -> Prepared:
    """Takes the name of one of the live scene's prepared checks."""
    checks = words.campaign.scene.prepared
    places = [(check.name, place) for place, check in enumerate(checks)]
    return checks[words.choose(places, "prepared check")]


def target(words: Words) -> TypedTarget | None:
    """Takes a level or DCs with any conditions on them, if that is next: lv3, dc10/15/22, dc15+2:wet or dc+2."""
    words.offer([words.rules.target_prefix])
    if not TARGET_START.match(f"{words.next} {words.after_next}"):
        return None
    prefix = words.take("a word") if words.next in _TARGET_WORDS else ""  # the dc of “dc 15”
    word = words.take("a DC or a level")
    found = re.fullmatch(_TARGET, names.plain_minus(prefix + word), re.IGNORECASE | re.ASCII)
    if not found:
        words.refuse(f"“{word}” is not a DC or a level.")
    shifts = tuple(_shift(each) for each in _SHIFT.finditer(found["shifts"]))
    if found["level"]:
        chosen = Target(int(found["level"]))
    elif found["dcs"] and found["dcs"].isdigit():
        chosen = words.rules.lone_target(int(found["dcs"]), words.campaign.scene.target)
    elif found["dcs"]:
        chosen = Target(dcs=tuple(int(dc) for dc in found["dcs"].split("/")))
    else:
        return TypedTarget(None, shifts)
    with words.marking():
        words.rules.thresholds(chosen)  # refuses a target that these rules do not have
    return TypedTarget(chosen, shifts)


def _shift(found: re.Match[str]) -> Modifier:
    label = as_name(found["label"] or "")
    return Modifier(label or "condition", int(found["value"]))


def fixed_target(words: Words) -> Target | None:
    """Takes a target to keep, if one is next. Conditions alone, as in dc+2, are laid on the scene's target."""
    typed = target(words)
    if typed is None:
        return None
    chosen = typed.target or words.campaign.scene.target
    return Target(chosen.level, chosen.dcs, chosen.shifts + typed.shifts)


def seconds(text: str) -> int:
    """The seconds in text that has the shape of SPAN: 5400 for 1h30m."""
    parts = re.finditer(_SPAN_PART, text.lower())
    return round(sum(float(part["amount"]) * _SECONDS_BY_INITIAL[part["unit"][0]] for part in parts))


def miles(words: Words) -> float:
    """Takes a distance on the road."""
    found = words.need(_MILES, "a distance, like 60mi")
    return float(found["miles"])


def extra_dice(text: str) -> ExtraDice | None:
    """The dice in a text such as “+1d6” or “−2d4”, or None if it is anything else."""
    found = _EXTRA_DICE.fullmatch(names.plain_minus(text).replace(" ", "").lower())
    if found is None:
        return None
    return ExtraDice(int(found["count"] or 1), int(found["sides"]), -1 if found["sign"] == "-" else 1)
