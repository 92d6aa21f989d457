"""All that the text of one older block says beyond the figures of a sheet."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.importers.older_powers.fourth_powers import read_fourth_powers
from gmscreen.importers.older_powers.fourth_traits import read_fourth_traits
from gmscreen.importers.older_powers.listed_attacks import read_listed_attacks
from gmscreen.importers.older_powers.qualities import read_qualities
from gmscreen.importers.older_powers.special_abilities import describes, read_special_abilities, with_rider
from gmscreen.importers.older_powers.spell_lists import read_casting
from gmscreen.importers.older_powers.words import DICE, unused_name
from gmscreen.importers.reading import quoted
from gmscreen.model.kinds import Particulars
from gmscreen.model.powers import Multiattack, Power, Repertoire

_OF_FOURTH_EDITION = re.compile(
    r"[-+]\d{1,2} vs\.? (?:AC|Fort(?:itude)?|Ref(?:lex)?|Will)\b(?! (?:sav|half|negates))|\bBloodied:? \d"
)
_CHALLENGE = re.compile(r"\b(?:Challenge Rating|CR):?\s{0,2}(\d{1,2}(?:/\d{1,2})?|[½⅓¼⅙⅛])")
_FRACTIONS = {"½": "1/2", "⅓": "1/3", "¼": "1/4", "⅙": "1/6", "⅛": "1/8"}
_LEVEL = re.compile(r"\bLevel (\d{1,2})\b")
_NUMBER = r"\d{1,3}(?:,\d{3}){1,2}|\d{1,7}"
_XP = re.compile(rf"\(({_NUMBER}) XP\)|\bXP:? ({_NUMBER})\b")
_TYPE = re.compile(
    r"\b(?:fine|diminutive|tiny|small|medium|large|huge|gargantuan|colossal)(?:-size)? "
    r"(?:(?:aberrant|cosmic|elemental|fey|immortal|natural|outsider|shadow) )?"
    r"(aberration|animal|animate|automaton|beast|construct|dragon|elemental|fey|giant|humanoid|magical beast"
    r"|monstrosity|monstrous humanoid|ooze|outsider|plant|undead|vermin)\b",
    re.IGNORECASE,
)
_SENSE = re.compile(
    r"\b(?:darkvision|low-light vision|blindsight|blindsense|tremorsense|truesight|scent)\b(?: \d{1,4}(?: ?ft\.?)?)?",
    re.IGNORECASE,
)
_WRAPPED_LINE = re.compile(r"\n(?=[a-z(])(?!hp\b|at will|constant)")
_HEAD = 2_000  # characters


class OlderPowers(NamedTuple):
    repertoire: Repertoire
    particulars: Particulars
    warnings: list[str]  # each to follow the creature's name


def read_older_powers(text: str, is_fourth_edition: bool = False) -> OlderPowers:
    """Reads a block that has been `cleaned`. One that attacks a defence or can be bloodied is always 4e's."""
    text = text[: limits.TEXT].replace("\t", " ")
    warnings: list[str] = []
    is_fourth_edition = is_fourth_edition or bool(_OF_FOURTH_EDITION.search(text))
    repertoire = _fourth(text, warnings) if is_fourth_edition else _third(text, warnings)
    if unread := [quoted(power.name) for power in repertoire.powers if power.is_unread]:
        warnings.append(f"not every roll of {names.listed(unread)} could be read with certainty. See the block's text.")
    return OlderPowers(repertoire, _particulars(text, is_fourth_edition), warnings)


def _third(text: str, warnings: list[str]) -> Repertoire:
    text = _WRAPPED_LINE.sub(" ", text)
    attacks, multiattacks = read_listed_attacks(text)
    warnings += _left_to_the_gm(attacks, multiattacks)
    abilities = read_special_abilities(text)
    taken = {attack.name.lower() for attack in attacks}
    powers = (
        *(with_rider(attack, abilities) for attack in attacks),
        *(
            replace(ability, name=unused_name(ability.name, taken))
            for ability in abilities
            if not any(describes(ability, attack) for attack in attacks)
        ),
    )
    return replace(read_qualities(text), powers=powers, multiattacks=tuple(multiattacks), casting=read_casting(text))


def _left_to_the_gm(attacks: list[Power], multiattacks: list[Multiattack]) -> Iterator[str]:
    for attack in attacks:
        if attack.ability_damage and not attack.damage:
            loss = attack.ability_damage[0]
            yield f"a hit with {quoted(attack.name)} tells of {loss.dice} {loss.type}, and leaves it to you to apply."
        elif not attack.damage and re.search(rf"\({DICE}", attack.text):
            yield f"the dice of {quoted(attack.text)} are not hit points, so a hit applies nothing."
    for multiattack in multiattacks:
        if counted := re.search(r"(?:^|and |, )(\dd\d{1,2} [a-z]+) [+-]", multiattack.text):
            yield f"{quoted(counted[1])} counts as one blow of the full attack. Make the others singly."


def _fourth(text: str, warnings: list[str]) -> Repertoire:
    powers, multiattacks = read_fourth_powers(re.sub(r"(?<!\w)[*_]+(?=\w)|(?<=[\w:.])[*_]+(?!\w)", "", text))
    if all(power.attack is None for power in powers):  # a block of the GM's own, with no titles
        attacks, _ = read_listed_attacks(text)
        named = {attack.name.lower() for attack in attacks}
        powers = [*attacks, *(power for power in powers if power.name.lower() not in named)]
    traits = read_fourth_traits(text, warnings)
    return replace(traits, powers=(*powers, *traits.powers), multiattacks=tuple(multiattacks))


def _particulars(text: str, is_fourth_edition: bool) -> Particulars:
    head = text[:_HEAD]
    challenge = _LEVEL.search(head) if is_fourth_edition else _CHALLENGE.search(text)
    xp = _XP.search(head)
    kind = _TYPE.search(head)
    senses = {sense.lower().split()[0]: sense.lower() for sense in reversed(_SENSE.findall(head))}
    return Particulars(
        type=kind[1].lower() if kind else "",
        challenge=_FRACTIONS.get(challenge[1], challenge[1]) if challenge else "",
        xp=min(limits.SUM, int((xp[1] or xp[2]).replace(",", ""))) if xp else None,
        senses=", ".join(sorted(senses.values())),
    )
