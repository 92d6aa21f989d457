"""A spell's text as a power: its attack or save, its damage or healing, and how they grow."""

import re

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.importers.fifth_powers.damage import TERM, read_damage
from gmscreen.importers.fifth_powers.effects import read_effects
from gmscreen.importers.fifth_powers.powers import AREA, has_other_damage
from gmscreen.importers.fifth_powers.saves import read_outcome
from gmscreen.importers.fifth_powers.wording import ABILITY, COUNT, DICE, compact, count_of, plain, rounds_in, sentences
from gmscreen.model.powers import Inflicted, Power, Spell

_GROWTH = re.compile(
    r"at higher levels|using a higher-level spell slot|cantrip upgrade|when you cast this spell using a"
    r"|th(?:e|is) spell(?:'s damage increases| creates more than one beam)",
    re.IGNORECASE,
)
_SAVE = re.compile(
    r"\b(?:(?:makes?|succeeds? on|attempt|fails?) (?:an?|another) (?:successful |DC \d+ )?|must make )"
    rf"({ABILITY}) saving throws?",
    re.IGNORECASE,
)
_OWN_SAVE = re.compile(r"(?<!from )(?<!of )\byou (?:must |can )?$", re.IGNORECASE)
_TRIGGER = re.compile(
    r"\b(?:when(?! you cast| the \w+ appears)|whenever|tries to|who targets|otherwise|attacker)\b", re.I
)
_ATTACK = re.compile(r"\bmakes? (?:an?|one) (melee|ranged) spell attack", re.IGNORECASE)
_RAYS = re.compile(rf"\b({COUNT}) (?:\w+ )?(?:rays|darts|beams)\b", re.IGNORECASE)
_DART = re.compile(r"\b(?:a|each) dart deals ", re.IGNORECASE)
_MODIFIER = re.compile(r" ?(?:\+|plus) your spellcasting ability modifier", re.IGNORECASE)
_WITH_MODIFIER = re.compile(rf"({DICE})(?: \w+ damage)?{_MODIFIER.pattern}", re.IGNORECASE)
_DICE_OF_DAMAGE = re.compile(r"damage[^.]{0,200}\dd\d|\dd\d[^.]{0,200}damage")
_EQUAL_TO = re.compile(rf"\b(\w+ damage) equal to ({DICE})", re.IGNORECASE)
_HEALS = re.compile(
    rf"\bregains? (?:a number of )?hit points equal to ({DICE})|\b(?:regains?|restoring) ({DICE}|[1-9]\d) hit points",
    re.IGNORECASE,
)
_DIE_ON_ROLLS = re.compile(
    r"\b(?P<verb>add|subtract)s? (?P<dice>\dd\d+|the number rolled) (?:to|from) the attack roll or sav", re.IGNORECASE
)
_ARMOR_BONUS = re.compile(r"(?:granting it|you have) a (\+\d) bonus to AC", re.IGNORECASE)
_PER_SLOT = re.compile(
    rf"(?:damage|healing)[^.]{{0,50}}? increases? by ({DICE}|\d+) for (?:each|every) (?:spell )?slot level",
    re.IGNORECASE,
)
_MORE_RAYS = re.compile(r"one (?:more|additional) (?:ray|dart|beam) for each", re.IGNORECASE)
_CANTRIP_GROWTH = re.compile(r"damage increases by \d?d\d+ when you reach", re.IGNORECASE)
_REPEATS = re.compile(
    r"\b(?:(?:later|subsequent) turns?|each of (?:your|its|the target's) turns|(?:starts|ends) its turn|enters?"
    r"|attack again|as an? (?:magic |bonus )?action|(?:take|use) (?:an?|your) (?:magic |bonus )?action)\b",
    re.IGNORECASE,
)
# What goes on whoever escapes it: an area or a wall, or something that the caster can turn on another victim.
_OUTLASTS_VICTIMS = re.compile(
    r"\b(?:wall(?! or)|difficult terrain|enters?|(?:starts|ends) its turn (?:in(?! a space where)|there|within)"
    r"|gravity|cloud|you gain"
    r"|for the duration, (?:your|celestials)|you activate"
    r"|(?:target|affect) (?:a|an|one)?(?:other| different| new) (?:creature|target))\b",
    re.IGNORECASE,
)
_SAVE_ENDS_IT = re.compile(r"on a success[^.]{0,60}\bspell ends", re.IGNORECASE)
_CANTRIP_LEVELS = (5, 11, 17)


def read_spell(name: str, level: int, text: str, *, school: str = "", duration: str = "", source: str = "") -> Spell:
    """`text` includes what higher slots add. A spell that cannot be worked out has no power."""
    text = text.strip()[: limits.TEXT]
    words = plain(text)
    growth_start = found.start() if (found := _GROWTH.search(words)) else len(words)
    body = _EQUAL_TO.sub(r"\2 \1", words[:growth_start])
    growth = words[growth_start:]
    saves = dict.fromkeys(save[1].title() for save in _SAVE.finditer(body))
    concentration = "concentration" in duration.lower()
    spell = Spell(name, level, text, school, concentration=concentration, save=", ".join(saves), source=source)
    spell = replace(spell, rounds=rounds_in(duration))
    power = _power(name, _MODIFIER.sub("", body), rounds_in(duration)) if len(saves) < 2 else None
    if power is None:
        return spell
    has_dice = bool(power.damage or power.heals)
    is_unread = has_other_damage(power, body)
    if not has_dice and not power.inflicts and (is_unread or _DICE_OF_DAMAGE.search(body)):
        return spell
    first_dice = power.damage[0].dice if power.damage else power.heals
    rays = _RAYS.search(body) if power.damage and power.save is None else None
    is_area = power.is_area or bool(re.search(r"additional (?:creature|humanoid|beast|target)", growth, re.IGNORECASE))
    repeats = concentration and has_dice and bool(_REPEATS.search(body))
    goes_on = bool(_OUTLASTS_VICTIMS.search(body)) or (repeats and not _SAVE_ENDS_IT.search(body))
    return replace(
        spell,
        power=replace(power, is_area=is_area or bool(rays), is_unread=is_unread),
        one_victim=is_area and not power.is_area and power.save is not None,
        repeats=repeats,
        ends_with_victims=concentration and not goes_on,
        rays=count_of(rays[1]) if rays else 1,
        adds_ability=has_dice and any(compact(each[1]) == first_dice for each in _WITH_MODIFIER.finditer(body)),
        per_slot=_per_slot(growth) if has_dice else "",
        rays_per_slot=1 if rays and _MORE_RAYS.search(growth) else 0,
        more_rays_at=_CANTRIP_LEVELS if has_dice and not level and "two beams" in growth else (),
        grows_at=_CANTRIP_LEVELS if has_dice and _CANTRIP_GROWTH.search(growth) else (),
    )


def _per_slot(growth: str) -> str:
    found = _PER_SLOT.search(growth)
    if not found:
        return ""
    dice = compact(found[1])
    return f"{dice}+{dice}" if re.search(r"damage and the \w+ damage increase ", growth) else dice


def _power(name: str, body: str, rounds: int) -> Power | None:
    attack = _ATTACK.search(body)
    save = _SAVE.search(body)
    if attack and not (save and save.start() < attack.start()):
        return _attack(name, body, attack, rounds)
    power = Power(name, is_area=bool(AREA.search(body[: save.end()] if save else body)))
    bonuses = _bonuses(body, rounds)
    if save:
        is_own = " DC " in save[0] or _OWN_SAVE.search(body[: save.start()])
        if attack or is_own or body.startswith(" at the end of each", save.end()):
            return None
        read = read_outcome(body[save.end() :], save[1], rounds=rounds)
        if not read.damage and _TRIGGER.search("".join(sentences(body[: save.end()])[-1:])):
            return None  # The save comes later, if at all, and is not what the casting does.
        return replace(power, save=read.save, damage=read.damage, inflicts=read.inflicts + bonuses)
    if dart := _DART.search(body):
        return replace(power, damage=read_damage(sentences(body[dart.start() :])[0]))
    if (heals := _HEALS.search(body)) and not TERM.search(body):
        return replace(power, heals=compact(heals[1] or heals[2]))
    return replace(power, inflicts=bonuses) if bonuses else None


def _attack(name: str, body: str, attack: re.Match[str], rounds: int) -> Power | None:
    after = body[attack.end() :]
    hit = re.search(r"on a hit|if (?:the attack|it|you) hits?,", after, re.IGNORECASE)
    if not hit or "hit or miss" in after.lower():
        return None
    save = _SAVE.search(after, hit.end())
    clauses = sentences(after[hit.end() : save.start() if save else None])
    power = Power(
        name,
        attack=0,
        ranged=attack[1].lower() == "ranged",
        damage=read_damage(clauses[0]) if clauses else (),
        half_on_miss=bool(re.search(r"on a miss[^.]*half", after, re.IGNORECASE)),
        inflicts=read_effects(clauses[:1], rounds=rounds),
    )
    if not save:
        return power
    read = read_outcome(after[save.end() :], save[1], rounds=rounds)
    if not read.damage and not read.inflicts:
        return power
    return replace(power, save=read.save, save_damage=read.damage, inflicts=read.inflicts)


def _bonuses(body: str, rounds: int) -> tuple[Inflicted, ...]:
    """The die that Bless adds and Bane takes off, or a plain bonus to AC."""
    if found := _DIE_ON_ROLLS.search(body):
        die = re.search(r"\b\d?(d\d+)\b", body)
        sign = "+" if found["verb"].lower() == "add" else "-"
        return (Inflicted(bonus=f"{sign}1{die[1]}", covers=("attacks", "saves"), rounds=rounds),) if die else ()
    if armor := _ARMOR_BONUS.search(body):
        if "until the start of your next turn" in body.lower():
            return (Inflicted(bonus=armor[1], covers=("AC",), until="user-start"),)
        return (Inflicted(bonus=armor[1], covers=("AC",), rounds=rounds),)
    return ()
