"""What a Foundry dnd5e actor withstands, what it always rolls with advantage or without, and its spell DC."""

from collections.abc import Iterator

from gmscreen import limits
from gmscreen.importers.fifth_exports import dnd5e_figures, traits
from gmscreen.importers.fifth_exports.dnd5e_actor import Actor, has_property
from gmscreen.importers.fifth_exports.totals import SKILLS, Totals
from gmscreen.importers.json_values import system_of, text_at, whole_at
from gmscreen.importers.reading import quoted
from gmscreen.model.powers import Casting, Repertoire
from gmscreen.rules.damage import Adjustment, DamageTrait
from gmscreen.rules.sheet import ABILITIES

_ADJUSTMENTS: dict[str, Adjustment] = {"dr": "resist", "dv": "vulnerable", "di": "immune"}
_BYPASSES = {"mgc": "magical", "sil": "silver", "ada": "adamantine"}


def repertoire(actor: Actor, totals: Totals) -> Repertoire:
    for key in (*_ADJUSTMENTS, "ci"):
        if custom := text_at(actor.system, "traits", key, "custom").strip():
            actor.draft.warn(f"{quoted(custom)}, among the resistances and immunities, is left out.")
    classes = actor.items_of("class")
    return Repertoire(
        damage_traits=tuple(dict.fromkeys(_damage_traits(actor))),
        immune_to=tuple(name for name in actor.words("traits.ci.value") if name in traits.CONDITIONS),
        evasion=actor.has_item("Evasion"),
        magic_resistance=actor.has_item("Magic Resistance"),
        advantages=traits.net_advantages(_advantages(actor)),
        legendary_actions=_most(actor, "legact"),
        legendary_resistances=_most(actor, "legres"),
        casting=traits.with_spells(_casting(actor, totals), _spells(actor)),
        hit_die=traits.hit_die((whole_at(each, "levels"), dnd5e_figures.hit_die(each)) for each in classes),
    )


def _most(actor: Actor, resource: str) -> int:
    return max(0, min(whole_at(actor.system, "resources", resource, "max") or 0, limits.NUMBER))


def _damage_traits(actor: Actor) -> Iterator[DamageTrait]:
    for key, adjustment in _ADJUSTMENTS.items():
        bypasses = actor.words(f"traits.{key}.bypasses")
        exception = " or ".join(word for code, word in _BYPASSES.items() if code in bypasses)
        for name in actor.words(f"traits.{key}.value"):
            if name == "physical":  # how old versions say “from nonmagical attacks”
                yield from (DamageTrait(adjustment, each, exception="magical") for each in traits.PHYSICAL)
            elif name in traits.DAMAGE_TYPES:
                yield DamageTrait(adjustment, name, exception=exception if name in traits.PHYSICAL else "")
            else:
                actor.draft.warn(f"{quoted(name)} is no type of damage, so it is left out.")


def _advantages(actor: Actor) -> Iterator[tuple[str, int]]:
    rolls = {f"skills.{skill.foundry_code}": [skill.name] for skill in SKILLS}
    rolls["attributes.init"] = [traits.INITIATIVE]
    rolls["attributes.death"] = [traits.DEATH_SAVE]
    for ability in ABILITIES:
        rolls[f"abilities.{ability}.check"] = traits.checks_of(ability)
        rolls[f"abilities.{ability}.save"] = [traits.save_of(ability)]
    for path, names in rolls.items():
        yield from ((name, level) for level in actor.roll_modes(f"{path}.roll.mode") for name in names)
    if actor.flag("initiativeAdv"):
        yield traits.INITIATIVE, 1
    for suit in dnd5e_figures.suits_worn(actor):
        if suit.get("stealth") is True or has_property(suit, "stealthDisadvantage"):
            yield "Stealth", -1


def casting_ability(actor: Actor) -> str:
    """Empty for one who casts nothing. Every sheet names an ability, so it takes a spell or a casting class too."""
    classes = [*actor.items_of("class"), *actor.items_of("subclass")]
    casters = [each for each in classes if text_at(each, "spellcasting", "progression") not in ("", "none")]
    if not casters and not actor.items_of("spell"):
        return ""
    casters.sort(key=lambda each: -(whole_at(each, "levels") or 0))
    named = (*(text_at(each, "spellcasting", "ability") for each in casters), actor.word("attributes.spellcasting"))
    return next((ability for ability in named if ability in ABILITIES), "")


def _spells(actor: Actor) -> list[tuple[str, int | None]]:
    """A PC's spells, prepared or not. An NPC's are read from its trait, which has their uses."""
    spells = [item for item in actor.items if item.get("type") == "spell"] if actor.items_of("class") else []
    return [(text_at(spell, "name"), whole_at(system_of(spell), "level")) for spell in spells]


def _casting(actor: Actor, totals: Totals) -> Casting | None:
    ability = casting_ability(actor)
    if not ability:
        return None
    base = actor.known["prof"] + totals.modifier(ability)
    dc = traits.BASE_DC + base + actor.whole("bonuses.spell.dc")
    level = whole_at(actor.system, "attributes", "spell", "level") or whole_at(actor.system, "details", "spellLevel")
    return traits.casting(dc, base + actor.whole("bonuses.rsak.attack"), ability, level or totals.level)
