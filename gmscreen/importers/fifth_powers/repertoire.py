"""All that a creature can do and withstand, from the named paragraphs and the lines of its block."""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from gmscreen.importers.fifth_powers.casting import SPELL_LIST, read_casting
from gmscreen.importers.fifth_powers.damage import read_extra_damage
from gmscreen.importers.fifth_powers.defences import read_condition_immunities, read_damage_traits
from gmscreen.importers.fifth_powers.multiattacks import made_of, read_multiattacks
from gmscreen.importers.fifth_powers.powers import is_partly_read, read_power
from gmscreen.importers.fifth_powers.wording import COUNT, DAMAGE_TYPE, count_of, plain, sentences
from gmscreen.importers.reading import quoted
from gmscreen.model.powers import Multiattack, Power, PowerSection, Repertoire

_LEGENDARY_USES = re.compile(
    rf"legendary action uses: (\d)|\b({COUNT}) legendary actions|legendary actions \((\d)", re.IGNORECASE
)
_USUAL_LEGENDARY_ACTIONS = 3
_OFFERS_OPTIONS = re.compile(r"uses one of the following", re.IGNORECASE)
_OPTION = re.compile(r"(?:(?<=[.:]) |\n)[-•\s]*((?:[A-Z][a-z]+ ){1,2}[A-Z][a-z]+)[.:]\s")
_REGAINS = re.compile(r"regains (\d{1,3}) hit points at the start of", re.IGNORECASE)
_CHARGE = re.compile(r"hits (?:it|a creature|the target) with (?:an?|its) ([\w ]{1,30}?)(?: attack| on the)", re.I)
_DIES_ONLY = re.compile(r"(?:dies|is destroyed) only if it starts its turn with 0", re.IGNORECASE)
_CAST_AT = re.compile(r"\(level ([1-9]) version\)")
_SPELL = r"[A-Z][a-z']{1,20}(?: (?:of |and )?[A-Z][a-z']{1,20}){0,3}"
_CHOICE_OF_SPELLS = re.compile(rf"\bcasts ((?:{_SPELL}, ){{0,8}}{_SPELL},? or {_SPELL})")
_MOST_POWERS = 200


def read_repertoire(
    sections: Sequence[tuple[PowerSection, str, str]], lines: Mapping[str, str]
) -> tuple[Repertoire, list[str]]:
    """The repertoire, and warnings that are to follow the creature's name.

    Each of `sections` is a paragraph's section, name and text. One with no name, such as the preamble of the legendary
    actions, is no power. `lines` has "resistances", "immunities", "vulnerabilities" and "condition immunities".
    """
    warnings = [f"only the first {_MOST_POWERS} powers are read."] if len(sections) > _MOST_POWERS else []
    named = [each for each in sections[:_MOST_POWERS] if each[1].strip(" .:*_") and not _is_preamble(each[1])]
    powers = _with_shared_uses([power for each in named for power in _with_options(*each)])
    powers, multiattacks = _with_multiattacks(_with_charges(powers), warnings)
    powers = _named_apart([_with_makes(power, powers) for power in powers])
    switches = {part.when for power in powers for part in power.damage}
    partly_read = [power for power in powers if is_partly_read(power) and power.name not in switches]
    warnings += [f"part of {quoted(power.name)} is left to you: see its text." for power in partly_read]
    resistance = _trait(powers, "legendary resistance")
    regeneration = _trait(powers, "regeneration")
    regains = _REGAINS.search(plain(regeneration.text)) if regeneration else None
    stopped_by = re.findall(rf"\b(?:{DAMAGE_TYPE})\b", regeneration.text.lower()) if regeneration and regains else []
    repertoire = Repertoire(
        powers=tuple(powers),
        multiattacks=tuple(multiattacks),
        damage_traits=read_damage_traits(lines, warnings),
        immune_to=read_condition_immunities(lines),
        evasion=_trait(powers, "evasion") is not None,
        magic_resistance=_trait(powers, "magic resistance") is not None,
        legendary_actions=_legendary_actions(sections),
        legendary_resistances=resistance.uses.count if resistance and resistance.uses else 0,
        regeneration=int(regains[1]) if regains else 0,
        regeneration_stopped_by=tuple(dict.fromkeys(stopped_by)),
        regenerates_when_down=bool(regeneration and regains and _DIES_ONLY.search(plain(regeneration.text))),
        casting=read_casting(powers),
    )
    return repertoire, warnings


def _is_preamble(name: str) -> bool:
    return name.lower().startswith("legendary action")


def _trait(powers: Sequence[Power], name: str) -> Power | None:
    return next((power for power in powers if power.name.lower().partition(" (")[0] == name), None)


def _legendary_actions(sections: Sequence[tuple[PowerSection, str, str]]) -> int:
    legendary = [plain(f"{name} {text}") for section, name, text in sections if section == "legendary"]
    if found := _LEGENDARY_USES.search(" ".join(legendary)):
        return count_of(next(filter(None, found.groups())))
    return _USUAL_LEGENDARY_ACTIONS if legendary else 0


def _with_options(section: PowerSection, name: str, text: str) -> Iterator[Power]:
    """The power, and after it each option that its text lists, such as a dragon's two breaths."""
    pieces = _OPTION.split(text.replace("*", "")) if _OFFERS_OPTIONS.search(text) else [text]
    yield read_power(section, name, pieces[0])
    for option, option_text in zip(pieces[1::2], pieces[2::2], strict=True):
        yield read_power(section, option, option_text)


def _with_shared_uses(powers: list[Power]) -> list[Power]:
    """“Breath Weapons (Recharge 5–6)” shares its uses with the breaths that follow it."""
    shared = list(powers)
    for place, power in enumerate(powers):
        if not power.uses or not _OFFERS_OPTIONS.search(power.text):
            continue
        uses = replace(power.uses, shared=power.name)
        shared[place] = replace(power, uses=uses)
        words = {word.removesuffix("s") for word in power.name.split()}
        for later, option in enumerate(powers[place + 1 :], place + 1):
            if option.uses or option.section != power.section or words.isdisjoint(option.name.split()):
                break
            shared[later] = replace(option, uses=uses)
    return shared


def _with_charges(powers: list[Power]) -> list[Power]:
    """The extra damage of a trait such as Charge becomes a switch on the attack that it names."""
    powers = list(powers)
    for place, trait in enumerate(powers):
        charge = _CHARGE.search(trait.text) if trait.section == "trait" else None
        extra = read_extra_damage(sentences(plain(trait.text))[0]) if charge else ()
        if not charge or not extra:
            continue
        for other, attack in enumerate(powers):
            if attack.attack is not None and attack.damage and attack.name.lower().startswith(charge[1].lower()):
                part = replace(extra[0], when=trait.name, type=extra[0].type or attack.damage[0].type)
                powers[other] = replace(attack, damage=(*attack.damage, part))
                powers[place] = replace(trait, is_unread=False)
    return powers


def _with_multiattacks(powers: list[Power], warnings: list[str]) -> tuple[list[Power], list[Multiattack]]:
    """A multiattack that cannot be counted stays among the powers, as text."""
    kept = []
    multiattacks: list[Multiattack] = []
    for power in powers:
        if not re.match(r"multi-?attack", power.name, re.IGNORECASE):
            kept.append(power)
        elif read := read_multiattacks(power, powers):
            multiattacks += read
        else:
            kept.append(Power(power.name, power.text, power.section))
            warnings.append(f"{quoted(power.name)} is left as text: it gives no plain number of attacks.")
    return kept, multiattacks


def _with_makes(power: Power, powers: Sequence[Power]) -> Power:
    is_text = power.attack is None and power.save is None and not power.heals and not SPELL_LIST.search(power.text)
    is_taken = power.section != "trait" or "spellcasting" in power.name.lower()
    if not is_text or not is_taken or power.name.lower().startswith("multi"):
        return power
    makes = made_of(power, powers)
    level = _CAST_AT.search(power.text) if makes else None
    choice = _CHOICE_OF_SPELLS.search(plain(power.text))
    spells = tuple(re.split(r",? or |, ", choice[1])) if choice else ()
    return replace(power, makes=makes, makes_at=int(level[1]) if level else 0, or_casts=spells)


def _named_apart(powers: list[Power]) -> list[Power]:
    """Powers are found by name, so a legendary Bite beside the action becomes “Bite (legendary)”."""
    by_name: dict[str, Power] = {}
    for power in powers:
        name = power.name
        if name.casefold() in by_name:
            name = f"{power.name} ({power.section})"
        if name.casefold() in by_name:
            name = f"{power.name} ({len(by_name) + 1})"
        by_name[name.casefold()] = replace(power, name=name)
    return list(by_name.values())
