"""Turning what a power inflicts into a condition, ongoing damage or a lasting bonus, with its timer."""

from collections.abc import Iterator

from msgspec.structs import replace

from gmscreen.engine.clock import Changed, is_a_hold
from gmscreen.engine.request import Context
from gmscreen.features.care.effects import timed, with_effect
from gmscreen.features.fight.blows import save_skill
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import Said
from gmscreen.model.changes.fight import EffectBegan
from gmscreen.model.character import Character, Countdown, Effect, EndingSave
from gmscreen.model.fight import ROUND_SECONDS
from gmscreen.model.named import named
from gmscreen.model.powers import Inflicted, Power
from gmscreen.model.status import describe_effect
from gmscreen.rules.check import ExtraDice
from gmscreen.rules.conditions import PRONE, Trait, has_trait
from gmscreen.rules.dice import expression

# What stands for a condition that a rule set lacks, the nearest first.
_NEAREST_CONDITIONS = {
    "cowering": ("frightened",),
    "entangled": ("restrained",),
    "grabbed": ("grappled", "grappling"),
    "grappled": ("grappling", "grabbed"),
    "grappling": ("grappled", "grabbed"),
    "immobilized": ("grappled", "entangled"),
    "incapacitated": ("dazed",),
    "panicked": ("frightened",),
    "paralysed": ("paralyzed", "helpless"),
    "paralyzed": ("helpless",),
    "pinned": ("restrained",),
    "poisoned": ("sickened",),
    "restrained": ("entangled",),
    "shaken": ("frightened",),
    "sickened": ("poisoned",),
}


def inflict(
    campaign: Campaign, user: Character, victim: Character, inflicted: Inflicted, power: Power, context: Context
) -> Changed:
    """Leaves an effect on a victim. One of a spell that its user is concentrating on ends with the concentration."""
    user = campaign.character(user.id)
    changes: list[Change] = []
    if campaign.character(victim.id).health.life == "dead":
        return Changed(campaign, changes)
    for effect in _effects(campaign, user, inflicted, power):
        victim = campaign.character(victim.id)
        if effect.condition and _is_immune(campaign, victim, inflicted.condition, effect.name.lower()):
            changes.append(Said(f"{victim.name} cannot be {effect.name.lower()}", (named(victim),)))
            continue
        effect = _with_timer(campaign, effect, user, victim, inflicted)
        is_held = user.concentration is not None and user.concentration.spell == power.name
        if inflicted.save_ends:
            effect = replace(effect, save=replace(_ending_save(campaign, power), cause=power.name, is_magical=is_held))
        if is_held and inflicted.condition != PRONE:  # That lasts until the victim stands up.
            effect = replace(effect, held_by=user.id)
        campaign = campaign.with_characters(with_effect(victim, effect))
        changes.append(EffectBegan(named(victim), effect.name, describe_effect(effect)))
    return Changed(campaign, changes)


def _effects(campaign: Campaign, user: Character, inflicted: Inflicted, power: Power) -> Iterator[Effect]:
    holder = None
    if inflicted.condition:
        condition = Effect(_condition_name(campaign, inflicted.condition), 0, condition=True, source=user.id)
        holder = user.id if is_a_hold(campaign, condition) else None
        yield condition
    if part := inflicted.ongoing:
        yield Effect(f"Ongoing {part.dice} {part.type or 'damage'}", 0, ongoing=part, source=holder)
    if inflicted.bonus:
        bonus = expression(inflicted.bonus)
        covered = tuple(_covered(campaign, name) for name in inflicted.covers)
        dice = next((ExtraDice(term.count, term.sides, term.sign, power.name) for term in bonus.terms), None)
        yield Effect(power.name, 0 if dice else bonus.constant, covered, dice=dice)


def _covered(campaign: Campaign, name: str) -> str:
    if name in ("checks", "saves", "attacks", *campaign.rules.defences):
        return name
    return campaign.skill_for(name) or name


def _condition_name(campaign: Campaign, condition: str) -> str:
    """The rule set's own or nearest condition. One that has neither keeps its name, as a reminder with its timer."""
    known = campaign.rules.conditions
    candidates = (condition, *_NEAREST_CONDITIONS.get(condition, ()))
    return next((known[each].name for each in candidates if each in known), condition.capitalize())


def _is_immune(campaign: Campaign, victim: Character, *spellings: str) -> bool:
    if "poisoned" in spellings and has_trait(campaign.all_conditions(victim), Trait.POISON_PROOF):
        return True
    return any(condition in spellings for condition in campaign.repertoire(victim).immune_to)


def _with_timer(campaign: Campaign, effect: Effect, user: Character, victim: Character, inflicted: Inflicted) -> Effect:
    if not inflicted.until:
        return timed(campaign, effect, inflicted.rounds * ROUND_SECONDS or None)
    whose, _, moment = inflicted.until.partition("-")
    timer = user if whose == "user" else victim
    effect = timed(campaign, effect, ROUND_SECONDS)
    fight = campaign.scene.fight
    if fight is None or fight.fighter(timer.id) is None:
        return effect
    return replace(effect, countdown=Countdown(timer.id, 1, at_its_end=moment == "end"))


def _ending_save(campaign: Campaign, power: Power) -> EndingSave:
    """The power's own save again, or a plain d20 if it asked for none."""
    if power.save is None or power.save.dc is None:
        return EndingSave()
    return EndingSave(save_skill(campaign.rules, power.save.kind), power.save.dc)
