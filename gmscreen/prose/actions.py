"""What a creature can do on its turn, picked out of its stat block: each attack or power, with its damage and saves."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from gmscreen.prose.attacks import BlockDice, WrittenAttack, find_attacks, find_block_dice
from gmscreen.prose.checks import WrittenCheck, find_checks
from gmscreen.prose.skill_words import is_save

_TITLE = r"[A-Z][a-zA-Z'’-]{1,20}(?: (?:[A-Z][a-zA-Z'’-]{0,20}|of|the|and|or|from)){0,4}"
# “Stench.”, “Poison (Ex):” or “Fire Breath (standard; recharge 5)”, at the start of a line.
_ENTRY = re.compile(
    rf"^[^a-zA-Z0-9\n(]{{0,8}}(?!(?:Hit|Miss|Failure|Success|Attack|Effect|Trigger|Melee|Ranged|First|Second|DC)\b)"
    rf"(?P<title>{_TITLE})(?<!Throw)"
    r"(?:(?P<limit> \([^()\n]{1,40}\))?[*_]{0,3}[.:]|[*_]{0,3} \((?:Ex|Su|Sp|[Ss]tandard|minor|swift|move|free)\b)",
    re.MULTILINE,
)
_PARAGRAPH_END = re.compile(r"\n\s{0,4}\n(?![\s*_]{0,6}(?:Hit|Miss|Failure|Success|Effect)\b)")
_BRACKET = re.compile(r"[^()\n]{0,40}\((?:[^()]|\([^()]{0,60}\)){0,200}")
_ONLY_BONUSES_BETWEEN = re.compile(r"\s?/\s?")
_COUNT = re.compile(r"(?<![\w+/-])([0-9]{1,2})\s$")
_MULTIATTACK = re.compile(r"\bMultiattack[*_.:]{1,5}\s{1,3}([^.]{1,200}\.)")
_KIND = re.compile(r"\)?\s{1,3}(?:points\sof\s)?([a-zA-Z]{3,12})\sdamage\b")
_CONDITION = re.compile(r",?\s{1,3}((?:if|when|while|unless|against)\s[^.,;]{1,100})")
_REST_OF_BRACKET = re.compile(r"(?:[^(),;]{0,50}?)(?=[),;]|\s(?:plus|and|or)\s[0-9]|$)")
_JOINER = re.compile(r"\b(or|plus|and|extra)\s(?:[0-9]{1,3}\s?\()?$")
_NO_SAVE = re.compile(r"\b(?:escape|spell\ssave)\s$", re.IGNORECASE)
_GIVING = r"(?<!already\s)\b(?:is|are|be|becomes?|falls?|knocked|has\sthe|have\sthe)\s(?:also\s|magically\s)?"
_MULTIPLIER = re.compile(r"[/,]\s?[x×]\s?([2-6])\b")
_LONGEST_ENTRY = 900  # characters


class Harm(NamedTuple):
    """Some dice of an action, and the few words around them that matter: “plus” 2d8 “necrotic”."""

    joiner: str
    dice: BlockDice
    kind: str
    condition: str = ""  # such as “if the attack roll had Advantage”


class WrittenAction(NamedTuple):
    title: str  # of a power; of an attack, how many are made, if the block says
    attacks: tuple[WrittenAttack, ...]  # several for “+9/+4”
    effects: tuple[Harm | WrittenCheck, ...]  # its dice and its saves, in the order of the text
    text: str


def find_multiattack(text: str) -> str:
    """The sentence that says how many attacks the creature makes."""
    found = _MULTIATTACK.search(text)
    return " ".join(found[1].split()) if found else ""


def find_block_checks(text: str) -> list[WrittenCheck]:
    """The DCs, without those that only seem to belong to a save that was named before them."""
    return [check for check in find_checks(text) if not _NO_SAVE.search(text, max(0, check.start - 12), check.start)]


@lru_cache(maxsize=32)
def find_actions(text: str) -> tuple[WrittenAction, ...]:
    """The attacks, and then the powers that ask for a save. One that is printed twice is given once."""
    dice = list(find_block_dice(text))
    saves = [check for check in find_block_checks(text) if any(map(is_save, check.skills))]
    entries = list(_ENTRY.finditer(text))
    groups = _grouped(text, find_attacks(text))
    actions: dict[object, WrittenAction] = {}
    told: set[WrittenCheck] = set()
    for place, group in enumerate(groups):
        start = group[-1].end
        limit = groups[place + 1][0].start if place + 1 < len(groups) else len(text)
        end = min(limit, _attack_end(text, group, entries))
        count = _COUNT.search(text, max(0, group[0].start - 4), group[0].start) if group[0].listed else None
        action = _action(text, count[1] if count else "", group, range(start, end), dice, saves)
        told.update(save for save in saves if start <= save.start < end)
        same = tuple((each.name.casefold().removesuffix("s"), each.bonus, each.damage) for each in group)
        # The full attack says how many, so it takes the single attack's place.
        if same not in actions or action.title:
            actions[same] = action
    untold = [save for save in saves if save not in told]
    for entry in entries:
        span = range(entry.end(), _entry_end(text, entry.end(), entries))
        if any(save.start in span for save in untold):
            title = entry["title"] + (entry["limit"] or "").replace(" (Ex)", "").replace(" (Su)", "")
            actions.setdefault(title, _action(text, title, (), span, dice, untold))
    # A bonus to hit with spells, or an attack that only holds, is seldom the one that is wanted first.
    return tuple(sorted(actions.values(), key=lambda action: not (action.attacks and action.attacks[0].damage)))


def first_attack(text: str) -> WrittenAttack | None:
    return next((action.attacks[0] for action in find_actions(text) if action.attacks), None)


def printed_multiplier(text: str, name: str) -> int | None:
    """The critical multiplier of the named attack, as in “greataxe +4 (1d12+4/×3)”."""
    for action in find_actions(text):
        is_named = any(
            attack.name.casefold().removesuffix("s") == name.casefold().removesuffix("s") for attack in action.attacks
        )
        if is_named and (printed := _MULTIPLIER.search(action.text)):
            return int(printed[1])
    return None


def conditions_given(text: str, known: Iterable[str]) -> list[str]:
    """The conditions that an action gives its target, as in “is knocked prone” or “has the Prone condition”."""
    return [name for name in known if re.search(rf"{_GIVING}{re.escape(name)}\b", text, re.IGNORECASE)]


def _grouped(text: str, attacks: Sequence[WrittenAttack]) -> list[tuple[WrittenAttack, ...]]:
    """The attacks in groups, so that those of “+9/+4” are together."""
    groups: list[tuple[WrittenAttack, ...]] = []
    for attack in attacks:
        if groups and _ONLY_BONUSES_BETWEEN.fullmatch(text, groups[-1][-1].end, attack.start):
            groups[-1] += (attack,)
        else:
            groups.append((attack,))
    return groups


def _attack_end(text: str, group: Sequence[WrittenAttack], entries: Sequence[re.Match[str]]) -> int:
    start = group[-1].end
    if not group[0].listed:
        return _entry_end(text, start, entries)
    bracket = _BRACKET.match(text, start)
    return bracket.end() if bracket else start


def _entry_end(text: str, start: int, entries: Sequence[re.Match[str]]) -> int:
    end = next((entry.start() for entry in entries if entry.start() > start), len(text))
    end = min(end, start + _LONGEST_ENTRY)
    gap = _PARAGRAPH_END.search(text, start, end)
    return gap.start() if gap else end


def _action(
    text: str,
    title: str,
    attacks: tuple[WrittenAttack, ...],
    span: range,
    dice: Sequence[BlockDice],
    saves: Sequence[WrittenCheck],
) -> WrittenAction:
    is_listed = bool(attacks) and attacks[0].listed
    harms = _harms(text, [each for each in dice if each.dice.start in span], is_listed)
    own_saves = {(save.skills, save.dc): save for save in reversed(saves) if save.start in span}
    effects: dict[int, Harm | WrittenCheck] = {harm.dice.dice.start: harm for harm in harms}
    effects.update((save.start, save) for save in own_saves.values())
    in_order = tuple(effects[start] for start in sorted(effects))
    return WrittenAction(title, attacks, in_order, text[span.start : span.stop])


def _harms(text: str, dice: Sequence[BlockDice], is_listed: bool) -> Iterator[Harm]:
    """An action's damage: all of a listed attack's bracket, or only the damage in a paragraph."""
    for each in dice:
        joiner = _JOINER.search(text, max(0, each.dice.start - 24), each.dice.start)
        after = text[each.dice.end : each.dice.end + 60]
        condition = None
        if is_listed:
            rest = _REST_OF_BRACKET.match(after)
            kind = rest[0] if rest else ""
        elif each.is_damage:
            named = _KIND.match(after)
            kind = named[1].lower() if named and named[1] != "of" else ""
            condition = _CONDITION.match(text, each.dice.end + named.end()) if named else None
        else:
            continue
        limit = " ".join(condition[1].split()) if condition else ""
        yield Harm(joiner[1] if joiner else "", each, " ".join(kind.split()), limit)
