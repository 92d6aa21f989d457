"""What a D&D Beyond character withstands, what it always rolls with advantage or without, and its spell DC."""

from collections.abc import Iterator

from gmscreen.importers.fifth_exports import beyond_figures, traits
from gmscreen.importers.fifth_exports.beyond_modifiers import ABILITIES_BY_ID, Modifiers
from gmscreen.importers.fifth_exports.totals import ABILITY_NAMES, SKILLS, Totals
from gmscreen.importers.json_values import Json, objects_at, text_at, whole_at
from gmscreen.importers.reading import quoted
from gmscreen.model.powers import Casting, Repertoire
from gmscreen.rules.damage import Adjustment, DamageTrait

_ADJUSTMENTS: dict[str, Adjustment] = {"resistance": "resist", "vulnerability": "vulnerable", "immunity": "immune"}
_LEVELS = {"advantage": 1, "disadvantage": -1}
_NOISY = 2  # as an armor's `stealthCheck`


def repertoire(modifiers: Modifiers, totals: Totals) -> Repertoire:
    damage_traits = []
    immune_to = []
    for kind, adjustment in _ADJUSTMENTS.items():
        for subject in _subjects(modifiers, kind):
            if subject in traits.DAMAGE_TYPES:
                damage_traits.append(DamageTrait(adjustment, subject))
            elif adjustment == "immune" and subject in traits.CONDITIONS:
                immune_to.append(subject)
            else:
                modifiers.draft.warn(f"the {kind} to {quoted(subject.replace('-', ' '))} is left out.")
    if objects_at(modifiers.character, "customDefenseAdjustments"):
        modifiers.draft.warn("the resistances that the player added by hand are left out. Set them on the sheet.")
    classes = objects_at(modifiers.character, "classes")
    return Repertoire(
        damage_traits=tuple(damage_traits),
        immune_to=tuple(immune_to),
        evasion=modifiers.has_feature("Evasion"),
        advantages=traits.net_advantages(_advantages(modifiers)),
        casting=traits.with_spells(_casting(modifiers, totals), _spells(modifiers.character)),
        hit_die=traits.hit_die((whole_at(each, "level"), whole_at(each, "definition", "hitDice")) for each in classes),
    )


def _subjects(modifiers: Modifiers, kind: str) -> list[str]:
    """What the modifiers of this type name, if they always hold."""
    named = dict.fromkeys(text_at(each, "subType") for each in modifiers.active if each.get("type") == kind)
    return [subject for subject in named if modifiers.has(kind, subject)]


def _advantages(modifiers: Modifiers) -> Iterator[tuple[str, int]]:
    rolls = _rolls_by_subject()
    for kind, level in _LEVELS.items():
        for subject in _subjects(modifiers, kind):
            if subject not in rolls:
                modifiers.draft.warn(f"{kind} on {quoted(subject.replace('-', ' '))} is left out.")
            yield from ((roll, level) for roll in rolls.get(subject, ()))
    is_noisy = any(suit.get("stealthCheck") == _NOISY for suit in beyond_figures.suits_worn(modifiers))
    if is_noisy and not any(modifiers.find(kind, "stealth-disadvantage") for kind in ("remove", "ignore")):
        yield "Stealth", -1


def _rolls_by_subject() -> dict[str, list[str]]:
    rolls = {skill.name.lower().replace(" ", "-"): [skill.name] for skill in SKILLS}
    rolls["initiative"] = [traits.INITIATIVE]
    rolls["death-saving-throws"] = [traits.DEATH_SAVE]
    rolls["saving-throws"] = [traits.DEATH_SAVE, *map(traits.save_of, ABILITY_NAMES)]
    rolls["ability-checks"] = [roll for ability in ABILITY_NAMES for roll in traits.checks_of(ability)]
    for ability, name in ABILITY_NAMES.items():
        rolls[f"{name.lower()}-saving-throws"] = [traits.save_of(ability)]
        rolls[f"{name.lower()}-ability-checks"] = traits.checks_of(ability)
    return rolls


def _spells(character: Json) -> Iterator[tuple[str, int | None]]:
    """Those of its classes, prepared or not, and those that features give. An item's are the item's."""
    chosen = [spell for taken in objects_at(character, "classSpells") for spell in objects_at(taken, "spells")]
    given = [spell for key in ("class", "race", "feat", "background") for spell in objects_at(character, "spells", key)]
    for spell in chosen + given:
        yield text_at(spell, "definition", "name"), whole_at(spell, "definition", "level")


def _casting_ability(taken: Json) -> str | None:
    ids = (whole_at(taken, part, "spellCastingAbilityId") for part in ("definition", "subclassDefinition"))
    return next(filter(None, map(ABILITIES_BY_ID.get, ids)), None)


def _casting(modifiers: Modifiers, totals: Totals) -> Casting | None:
    """The spell DC and attack bonus of the highest class that casts."""
    casters = [taken for taken in objects_at(modifiers.character, "classes") if _casting_ability(taken)]
    if not casters:
        return None
    taken = max(casters, key=lambda each: whole_at(each, "level") or 0)
    ability = _casting_ability(taken) or ""
    name = text_at(taken, "definition", "name").lower()
    if len(set(map(_casting_ability, casters))) > 1:
        modifiers.draft.warn(f"several classes cast spells. The spell DC is that of the {name}.")
    base = totals.proficiency + totals.modifier(ability)
    dc = traits.BASE_DC + base + _lasting_bonus(modifiers, totals, "spell-save-dc", f"{name}-spell-save-dc")
    attack = base + modifiers.bonus(totals, "spell-attacks", f"{name}-spell-attacks")
    return traits.casting(dc, attack, ability, totals.level)


def _lasting_bonus(modifiers: Modifiers, totals: Totals, *subjects: str) -> int:
    """Innate Sorcery's +1 is listed without a restriction, though it lasts only a minute."""
    features = (
        (each, modifiers.features.get(whole_at(each, "componentId"))) for each in modifiers.find("bonus", *subjects)
    )
    passing = (each for each, feature in features if feature and feature.name == "Innate Sorcery")
    unrestricted = (each for each in passing if not text_at(each, "restriction").strip())
    return modifiers.bonus(totals, *subjects) - sum(whole_at(each, "value") or 0 for each in unrestricted)
