"""A creature's powers and traits in a few words each."""

from collections.abc import Iterator
from itertools import groupby

from gmscreen.features.fight.blows import save_skill
from gmscreen.formatting import signed
from gmscreen.model.kinds import Particulars
from gmscreen.model.powers import Inflicted, Multiattack, Power, Repertoire, Spell, Uses
from gmscreen.rules.damage import ALL_DAMAGE, WEAPON_DAMAGE, DamagePart, DamageTrait
from gmscreen.rules.ruleset import ABILITY_WORDS, RuleSet

_ADJUSTMENTS = {"immune": "Immune to", "resist": "Resists", "vulnerable": "Vulnerable to"}
_TYPES = {ALL_DAMAGE: "all damage", WEAPON_DAMAGE: "weapons"}
_REFILLS = {"day": "a day", "rest": "between rests", "encounter": "an encounter"}


def of_kind(rules: RuleSet, size: str, particulars: Particulars) -> str:
    """Such as “Large dragon · challenge 6 · 2,300 XP”."""
    what = f"{size} {particulars.type}".strip()
    rating = "level" if rules.target_word.lower() == "level" else "challenge"
    parts = (
        what[:1].upper() + what[1:] if particulars.type else "",
        particulars.challenge and f"{rating} {particulars.challenge}",
        f"{particulars.xp:,} XP" if particulars.xp else "",
    )
    return " · ".join(filter(None, parts))


def of_power(rules: RuleSet, power: Power) -> str:
    """Such as “+7 · 2d10+4 piercing, 1d6 fire”. It is empty for one that is only text."""
    return " · ".join(filter(None, (of_d20s(rules, power), of_results(power))))


def of_d20s(rules: RuleSet, power: Power) -> str:
    rolls = []
    if power.attack is not None:
        bonuses = "/".join(map(signed, (power.attack, *power.iteratives)))
        defence = power.defence_among(rules.defences)
        rolls.append(bonuses if defence == "AC" else f"{bonuses} vs. {defence}")
    if power.save:
        rolls.append(power.save.kind.capitalize() + ("" if power.save.dc is None else f" DC {power.save.dc}"))
    return ", ".join(rolls)


def of_results(power: Power) -> str:
    results = [_damage(part) for part in (*power.damage, *power.save_damage) if not part.when]
    results += [f"{_damage(part)} (not applied)" for part in power.ability_damage]
    results += [f"heals {power.heals}"] if power.heals else []
    results += filter(None, map(_inflicted, power.inflicts))
    return ", ".join(results)


def of_level(spell: Spell) -> str:
    level = f"level {spell.level}" if spell.level else "cantrip"
    return f"{level}, concentration" if spell.concentration else level


def save_of(rules: RuleSet, spell: Spell) -> str | None:
    """The save that a spell prints, as these rules name it."""
    word = spell.save.lower().partition(" ")[0].strip(",;")
    return save_skill(rules, word) if word in (*ABILITY_WORDS, "fortitude", "reflex", "will") else None


def of_multiattack(multiattack: Multiattack) -> str:
    """Such as “Bite, Claw ×2”."""
    counted = ((name, len(list(blows))) for name, blows in groupby(multiattack.powers))
    return ", ".join(name if many == 1 else f"{name} ×{many}" for name, many in counted)


def of_uses(uses: Uses) -> str:
    if uses.wait:
        return f"Comes back after {uses.wait} rounds"
    if uses.per == "recharge":
        return "Recharges on " + ("a 6" if uses.recharge >= 6 else f"{uses.recharge} to 6")
    return f"{uses.count} {_REFILLS[uses.per]}"


def of_traits(rules: RuleSet, repertoire: Repertoire) -> Iterator[str]:
    """What it withstands, such as “Immune to fire, poison”."""
    for adjustment, words in _ADJUSTMENTS.items():
        by_exception: dict[str, list[str]] = {}
        for trait in repertoire.damage_traits:
            if trait.adjustment == adjustment:
                by_exception.setdefault(trait.exception, []).append(_trait(rules, trait))
        for exception, types in by_exception.items():
            yield f"{words} {', '.join(types)}" + (f", unless {exception}" if exception else "")
    if repertoire.immune_to:
        yield f"Never {', '.join(repertoire.immune_to)}"
    if repertoire.evasion:
        yield "Evasion"
    if repertoire.magic_resistance:
        yield "Magic resistance"
    if repertoire.regeneration:
        yield f"Regenerates {repertoire.regeneration}"


def _trait(rules: RuleSet, trait: DamageTrait) -> str:
    amount = rules.amount_of(trait)
    return _TYPES.get(trait.type, trait.type) + (f" {amount}" if amount else "")


def _damage(part: DamagePart) -> str:
    return f"{part.dice} {part.type}".strip()


def _inflicted(inflicted: Inflicted) -> str:
    if inflicted.ongoing:
        return f"ongoing {_damage(inflicted.ongoing)}"
    return inflicted.condition or (inflicted.bonus and f"{inflicted.bonus} {', '.join(inflicted.covers)}")
