"""What a 3.5 spell does, as far as its text is plain: its damage or healing, its touch attack and its save."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from gmscreen.importers.older_powers.words import (
    ABILITY,
    CONDITIONS,
    DICE,
    ability_damage,
    count_of,
    damage_type,
    save_named,
    tight,
)
from gmscreen.model.powers import Inflicted, Power, PowerSave, Spell
from gmscreen.rules.damage import DamagePart

_DAMAGE = re.compile(
    rf"(?<![\w+])(?P<dice>{DICE}) points? of (?P<kind>(?:(?!{ABILITY})[a-z]{{3,12}} )?)damage"
    r"(?P<scaling> (?:per|for every) (?P<two>two )?(?:caster )?levels?"
    r"|,? (?:\+ ?|plus )1 (?:additional )?(?:point )?(?:of damage )?per (?P<half>two )?(?:caster )?levels?)?"
    r"(?:[^.(]{0,30}\((?:up to |to )?(?:a )?max(?:imum)?\.?(?: of)? \+?(?P<most>\d{1,2}))?"
)
_ANY_DAMAGE = re.compile(rf"{DICE} (?:\w+ ){{0,4}}damage")
_MISHAP = re.compile(r"\bfall(?:s|ing)?\b|\bshunted\b|\bper \d+ feet\b|\beach day\b|\bmishap\b", re.IGNORECASE)
_MAXIMUM = re.compile(r"\bmaximum\b")
_CURES = re.compile(r"\b(?:cures?|heals?) $")
_REVERSED_ON_UNDEAD = re.compile(r"\bundead\b[^.]{0,150}\b(?:instead of|rather than) (?:curing|harming|damaging)")
_ORDINAL = r"(\d{1,2})(?:st|nd|rd|th)\b"
_EVERY_FEW_LEVELS = re.compile(rf"\bevery (two|three|four|five) (?:caster )?levels beyond {_ORDINAL}")
_SAVE = re.compile(r"(Fortitude|Reflex|Will) (half|negates|partial)")
_TOUCH = re.compile(r"\b(ranged|melee) touch attack")
_BECOMES = re.compile(rf"\b(?:subject|target|creature)s? (?:becomes?|is|are) ({CONDITIONS})\b")
_NO_LIMIT = 40  # caster levels


def with_effect(spell: Spell, body: str, lines: Mapping[str, str]) -> Spell:
    """The spell with its power. One whose dice depend on more than a hit or a save is marked unread."""
    saves = set(_SAVE.findall(spell.save))
    kind, result = next(iter(saves)) if len(saves) == 1 else ("", "")
    is_area = _has_several_targets(lines)
    # A fireball speaks of a touch attack only for aiming it through a gap.
    touch = None if is_area and kind else _TOUCH.search(body)
    power = Power(
        spell.name,
        attack=0 if touch else None,
        defence="touch" if touch else "AC",
        ranged=bool(touch and touch[1] == "ranged"),
        save=PowerSave(save_named(kind), half=result == "half") if kind else None,
        is_area=is_area,
    )
    amounts = [found for found in _DAMAGE.finditer(body) if not _MISHAP.search(_sentence(body, found))]
    if not amounts:
        return _without_damage(spell, power, body)
    first = amounts[0]
    spell = replace(_scaled(spell, first), more_rays_at=_more_rays_at(body))
    if _CURES.search(body, 0, first.start()):
        return replace(spell, power=Power(spell.name, heals=tight(first["dice"]), is_area=power.is_area))
    if power.attack is None and lines.get("Range") == "Touch" and "creature" in lines.get("Target", "").lower():
        power = replace(power, attack=0, defence="touch")
    is_save_known = bool(kind) or spell.save.lower() in ("", "none", "no")
    is_dealt = (
        (is_save_known or touch is not None)
        and result != "partial"
        and "harmless" not in spell.save
        and lines.get("Range") != "Personal"
    )
    if not is_dealt:
        return replace(spell, power=replace(power, is_unread=True), other_damage=_other_damage(body))
    together = amounts[:2] if len(amounts) > 1 and body[first.end() : amounts[1].start()] == " and " else [first]
    damage = tuple(map(_damage_part, together))
    is_plain = (
        {tight(each["dice"]) for each in amounts} == {part.dice for part in damage}
        and is_save_known
        and (first["most"] or not _MAXIMUM.search(body, first.end(), first.end() + 40))
    )
    if power.attack is not None and power.save:
        return replace(spell, power=replace(power, save_damage=damage, is_unread=not is_plain))
    return replace(spell, power=replace(power, damage=damage, is_unread=not is_plain))


def with_effect_on_undead(spell: Spell, body: str) -> Spell:
    """A spell whose text says so harms undead with the dice that it heals, or heals them with those that it deals."""
    power = spell.power
    if power is None or not _REVERSED_ON_UNDEAD.search(body):
        return spell
    if power.heals:
        damage = (DamagePart(power.heals),)
        save = PowerSave("will", half=True) if "Will half" in spell.save else None
        harm = Power(spell.name, save=save, damage=damage, is_area=power.is_area)
        return replace(spell, on_undead=harm, other_damage=damage)
    if dealt := power.damage or power.save_damage:
        return replace(spell, on_undead=Power(spell.name, heals=dealt[0].dice, is_area=power.is_area))
    return spell


def _damage_part(found: re.Match[str]) -> DamagePart:
    return DamagePart(tight(found["dice"]), damage_type(found["kind"]))


def _has_several_targets(lines: Mapping[str, str]) -> bool:
    if any("Area" in label or "Targets" in label for label in lines):
        return True
    shape = f"{lines.get('Effect', '')} {lines.get('Target', '')}"
    return bool(re.search(r"\b(?:radius|spreads?|wall|cloud|creatures)\b|/level, no two", shape, re.IGNORECASE))


def _sentence(body: str, found: re.Match[str]) -> str:
    return body[max(0, body.rfind(". ", 0, found.start())) : found.end()] + body[found.end() :].partition(".")[0]


def _without_damage(spell: Spell, power: Power, body: str) -> Spell:
    if _ANY_DAMAGE.search(body):
        return replace(spell, power=Power(spell.name, is_unread=True), other_damage=_other_damage(body))
    if "harmless" in spell.save or (power.save is None and power.attack is None):
        return spell
    conditions = set(_BECOMES.findall(body))
    if len(conditions) == 1 and "negates" in spell.save:
        power = replace(power, inflicts=(Inflicted(conditions.pop()),))
    return replace(spell, power=power)


def _other_damage(body: str) -> tuple[DamagePart, ...]:
    """The dice that the casting does not deal: those of a fall, of a save that is made, or of an ability's loss."""
    found = map(_damage_part, _DAMAGE.finditer(body))
    return tuple(dict.fromkeys((*found, *(loss for loss in ability_damage(body) if "d" in loss.dice))))


def _more_rays_at(body: str) -> tuple[int, ...]:
    """The caster levels that each add a missile or a ray, as “for every two levels beyond 1st … at 9th level”."""
    for sentence in body.split(". "):
        step = _EVERY_FEW_LEVELS.search(sentence)
        if step and re.search(r"\badditional (?:missile|ray)\b", sentence):
            levels = count_of(step[1])
            last = max(map(int, re.findall(rf"\b{_ORDINAL}", sentence)))
            return tuple(range(int(step[2]) + levels, last + 1, levels))
    return ()


def _scaled(spell: Spell, found: re.Match[str]) -> Spell:
    if not found["scaling"]:
        return spell
    most = int(found["most"] or _NO_LIMIT)
    if re.search(r"\+|plus", found["scaling"]):
        return replace(spell, plus_per_levels=2 if found["half"] else 1, most_plus=most)
    dice_each_time = int(found["dice"].partition("d")[0]) or 1
    return replace(spell, per_caster_levels=2 if found["two"] else 1, most_times=most // dice_each_time)
