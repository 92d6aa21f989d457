"""What only an NPC of Foundry's dnd5e has: its challenge and senses, and the features that are no weapon attack."""

import html
import re

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.importers.fifth_exports import dnd5e_attacks, dnd5e_traits, traits
from gmscreen.importers.fifth_exports.dnd5e_actor import Actor
from gmscreen.importers.fifth_exports.formulas import work_out
from gmscreen.importers.fifth_exports.totals import Totals
from gmscreen.importers.fifth_exports.weapons import Unsure
from gmscreen.importers.fifth_powers import read_repertoire
from gmscreen.importers.fifth_powers.multiattacks import read_multiattacks
from gmscreen.importers.json_values import Json, object_at, objects_at, system_of, text_at, value_at, whole_at
from gmscreen.importers.reading import quoted
from gmscreen.model.kinds import Particulars
from gmscreen.model.powers import Multiattack, Power, PowerSave, PowerSection, Refill, Repertoire, Uses
from gmscreen.rules.sheet import ABILITIES

_FRACTIONS = {0.125: "1/8", 0.25: "1/4", 0.5: "1/2"}
_SENSES = ("blindsight", "darkvision", "tremorsense", "truesight")
_SECTIONS: dict[str, PowerSection] = {
    "action": "action",
    "bonus": "bonus",
    "reaction": "reaction",
    "legendary": "legendary",
    "lair": "lair",
}
_REFILLS: dict[str, Refill] = {"day": "day", "lr": "day", "dawn": "day", "sr": "rest"}
_TAG = re.compile(r"<[^<>]{0,400}>")
_LABELLED_LINK = re.compile(r"(?:@\w{1,20}\[[^\[\]]{0,200}\]|\[\[[^\[\]]{0,200}\]\])\{([^{}]{0,200})\}")
_REFERENCE = re.compile(r"&Reference\[(?:\w+=)?(\w{1,40})[^\[\]]{0,100}\]|\[\[/item ([^\[\].]{1,100})\]\]")
_NAME_LOOKUP = re.compile(r"\[\[lookup @name[^\[\]]{0,40}\]\](?:\{[^{}]{0,40}\})?")
_ENRICHER = re.compile(r"\[\[[^\[\]]{0,200}\]\]")
_RECHARGE_DIE = 6


def particulars(actor: Actor) -> Particulars:
    details = object_at(actor.system, "details")
    rating = None if details.get("cr") is None else work_out(details["cr"], {})
    senses = object_at(actor.system, "attributes", "senses")
    ranges = {sense: whole_at(senses, "ranges", sense) or whole_at(senses, sense) for sense in _SENSES}
    units = text_at(senses, "units")[: limits.NAME] or "ft"
    return Particulars(
        type=(text_at(details, "type", "value") or text_at(details, "type"))[: limits.NAME].lower(),
        challenge="" if rating is None else _FRACTIONS.get(rating, f"{rating:g}"),
        senses=", ".join(f"{sense} {reach} {units}" for sense, reach in ranges.items() if reach),
    )


def with_powers(actor: Actor, totals: Totals, repertoire: Repertoire) -> Repertoire:
    """Adds each weapon and feature. The numbers come from the item's data, and the rest from its wording."""
    items = [item for item in actor.items if item.get("type") in ("weapon", "feat")]
    stored = [_power(actor, totals, item) for item in items if names.fold(text_at(item, "name"))]
    worded, _ = read_repertoire([(power.section, power.name, power.text) for power in stored], {})
    by_name = {power.name: power for power in worded.powers}
    merged = [_merged(power, by_name.get(power.name)) for power in stored]
    powers = []
    multiattacks: list[Multiattack] = []
    for power in merged:
        if power.name.lower().startswith("multiattack") and (read := read_multiattacks(power, merged)):
            multiattacks += read
        else:
            powers.append(power)
    return replace(
        repertoire,
        powers=tuple(powers),
        multiattacks=tuple(multiattacks),
        regeneration=worded.regeneration,
        regeneration_stopped_by=worded.regeneration_stopped_by,
        regenerates_when_down=worded.regenerates_when_down,
        casting=worded.casting if worded.casting and worded.casting.dc else repertoire.casting,
    )


def _merged(stored: Power, worded: Power | None) -> Power:
    if worded is None or stored.is_unread:
        return stored
    if stored.attack is None and stored.save is None:
        return replace(worded, uses=stored.uses or worded.uses, cost=max(stored.cost, worded.cost))
    # A condition that the wording ties to a save must not come with every hit.
    inflicts = worded.inflicts if (stored.save is None) == (worded.save is None) else ()
    is_unread = worded.save is not None and stored.save is None
    return replace(stored, inflicts=inflicts, uses=stored.uses or worded.uses, is_unread=is_unread)


def _power(actor: Actor, totals: Totals, item: Json) -> Power:
    details = system_of(item)
    activities = objects_at(details, "activities")
    first = activities[0] if activities else details
    power = Power(
        names.one_line(text_at(item, "name")[: limits.NAME]),
        _plain_text(text_at(details, "description", "value"), actor.draft.name),
        _SECTIONS.get(text_at(first, "activation", "type"), "trait"),
        uses=_uses(details) or _uses(first),
    )
    if power.section == "legendary":
        cost = whole_at(first, "activation", "value") or whole_at(first, "activation", "cost") or 1
        power = replace(power, cost=max(1, min(cost, limits.NUMBER)))
    try:
        return _with_save(actor, totals, details, _with_attack(actor, totals, item, power))
    except Unsure as reason:
        actor.draft.warn(f"{quoted(power.name)} is kept as text: {reason}.")
        return replace(power, is_unread=True)


def _with_attack(actor: Actor, totals: Totals, item: Json, power: Power) -> Power:
    details = system_of(item)
    kinds = (details.get("actionType"), *(each.get("type") for each in objects_at(details, "activities")))
    if not any(kind in ("attack", "mwak", "rwak", "msak", "rsak") for kind in kinds):
        return power
    weapon = dnd5e_attacks.attack(actor, totals, item).power
    section = "action" if power.section == "trait" else power.section
    return replace(power, section=section, attack=weapon.attack, ranged=weapon.ranged, damage=weapon.damage)


def _with_save(actor: Actor, totals: Totals, details: Json, power: Power) -> Power:
    saving = [each for each in objects_at(details, "activities") if each.get("type") == "save"]
    use = saving[0] if saving else details
    named = value_at(use, "save", "ability")
    ability = named[0] if isinstance(named, list) and named else named
    if ability not in ABILITIES:
        return power
    if len(saving) > 1:
        raise Unsure("it has several saves")
    is_hit_first = power.attack is not None
    says_half = "half" in power.text.lower()
    save = PowerSave(
        ability, _dc(actor, totals, use), text_at(use, "damage", "onSave") == "half" if saving else says_half
    )
    if is_hit_first and not saving:
        # An old version keeps the damage of a save after a hit in `formula`.
        formulas = [(text_at(details, "formula"), "")] if text_at(details, "formula") else []
    else:
        formulas = dnd5e_attacks.listed_damage(use)
    damage = dnd5e_attacks.damage_parts(formulas, actor.known)
    save = replace(save, half=save.half and bool(damage))
    if is_hit_first:
        return replace(power, save=save, save_damage=damage)
    is_area = bool(text_at(use, "target", "template", "type")) or text_at(use, "target", "type") not in ("", "creature")
    return replace(power, save=save, damage=damage, is_area=is_area or "each creature" in power.text.lower())


def _dc(actor: Actor, totals: Totals, use: Json) -> int:
    save = object_at(use, "save")
    is_new = isinstance(save.get("dc"), dict)
    basis = text_at(save, "dc", "calculation") if is_new else text_at(save, "scaling")
    if basis in ("spell", "spellcasting"):
        basis = dnd5e_traits.casting_ability(actor) or actor.word("attributes.spellcasting") or "spell"
    dc: float | None = None
    if basis in ABILITIES:
        dc = traits.BASE_DC + actor.known["prof"] + totals.modifier(basis)
    elif basis in ("", "flat"):
        dc = work_out(value_at(save, "dc", "formula") if is_new else save.get("dc"), actor.known)
    if not dc or not 0 < dc <= limits.NUMBER:
        raise Unsure("its DC could not be worked out")
    return int(dc)


def _uses(details: Json) -> Uses | None:
    recovery = next(iter(objects_at(details, "uses", "recovery")), {})
    period = text_at(recovery, "period") or text_at(details, "uses", "per")
    face = whole_at(recovery, "formula") if period == "recharge" else whole_at(details, "recharge", "value")
    if face and 1 <= face <= _RECHARGE_DIE:
        return Uses("recharge", recharge=face)
    most = whole_at(details, "uses", "max")
    if period in _REFILLS and most and 0 < most <= limits.NUMBER:
        return Uses(_REFILLS[period], most)
    return None


def _plain_text(markup: str, name: str) -> str:
    """A description without its HTML, and with Foundry's links as their words."""
    text = _NAME_LOOKUP.sub(lambda _: name, html.unescape(_TAG.sub(" ", markup[: limits.TEXT])))
    text = _REFERENCE.sub(lambda found: found[1] or found[2], _LABELLED_LINK.sub(r"\1", text))
    text = re.sub(r" ([.,])", r"\1", " ".join(_ENRICHER.sub("…", text).split()))
    return text[: limits.TEXT].lstrip("…. ")
