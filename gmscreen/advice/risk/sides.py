"""Who would fight in a scene, and with what. Every measure of a fight's risk starts from this."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from gmscreen import limits
from gmscreen.advice.risk.enemies import enemies_in as enemies_in
from gmscreen.advice.risk.enemies import has_fight as has_fight
from gmscreen.advice.risk.enemies import is_standing, others_in
from gmscreen.advice.risk.left_out import left_out_of
from gmscreen.advice.risk.options import Limit as Limit
from gmscreen.advice.risk.options import Option as Option
from gmscreen.advice.risk.options import Options, needed_of_victim, options_of
from gmscreen.advice.risk.typical import Dealing, by_level, dealing, level_of
from gmscreen.errors import NumbersMissing, Refusal
from gmscreen.features.fight import uses
from gmscreen.model.campaign import Campaign, placed
from gmscreen.model.character import Character, Effect
from gmscreen.model.library import Library
from gmscreen.model.powers import Power
from gmscreen.model.regeneration import converts_damage, survives_until_its_turn
from gmscreen.model.timers import is_brief, without
from gmscreen.model.turns import caught_unawares
from gmscreen.names import fold, listed
from gmscreen.rules.health import DAMAGE_TAKEN, TEMPORARY


class Combatant(NamedTuple):
    """One fighter. Those with the same `likeness` deal and take the same damage with the same blow."""

    who: Character
    hit_points: int  # the damage that brings it to 0, temporary hit points included
    actions: tuple[Option, ...]  # It takes one a turn. There are none for one who cannot act.
    legendary: tuple[Option, ...]
    legendary_actions: int  # a round
    legendary_left: int
    is_surprised: bool
    likeness: bytes


class Sides(NamedTuple):
    """`campaign` has the scene live and the party in it, with nobody hidden and no brief effects."""

    campaign: Campaign
    party: tuple[Combatant, ...]  # the PCs, and then their allies
    enemies: tuple[Combatant, ...]
    assumptions: tuple[str, ...]  # sentences
    left_out: tuple[str, ...]  # such as “Troll: Charge”
    at_present: Campaign  # the same, with its brief effects
    library: Library | None

    @property
    def fighters(self) -> tuple[Combatant, ...]:
        return self.party + self.enemies

    @property
    def pcs(self) -> list[Combatant]:
        return [each for each in self.party if each.who.pc]


def party_for(campaign: Campaign, scene: int) -> list[Character]:
    """The PCs who would fight in a scene, and then their allies. If no PC is there yet, all of them come."""
    place = campaign.scene_or_live(scene)
    pcs = campaign.pcs_in(scene) or campaign.pcs
    allies = [who for who in map(campaign.cast.get, place.cast) if who and who.ally and not who.pc]
    standing = (who for who in (*pcs, *allies) if is_standing(campaign, who))
    return [who for who in standing if place.fight is None or place.fight.fighter(who.id)]


def sides_of(campaign: Campaign, scene: int, library: Library | None = None) -> Sides:
    """Both sides as they are now. It refuses, by name, those who lack numbers. Spells count only with a `library`."""
    party = party_for(campaign, scene)
    enemies = enemies_in(campaign, scene)
    if not any(who.pc for who in party):
        raise Refusal("No PC is standing to fight here.")
    if not enemies:
        raise Refusal("There is no enemy here to fight.")
    limits.at_most("fighters in a forecast", len(party) + len(enemies), limits.FIGHTERS)
    assumptions = list(_bystanders(campaign, scene, enemies))
    campaign = campaign.off_the_road().with_places({who.id: scene for who in party if who.pc}, scene)
    surprised = set() if campaign.scene.fight else {who.id for who in caught_unawares(campaign)}
    campaign = _in_the_open(campaign)
    options = {who.id: options_of(campaign, who, library) for who in (*party, *enemies)}
    dealt = {who.id: dealing(campaign.rules, who, options[who.id]) for who in party if who.pc}
    left_out = _left_out(campaign, (*party, *enemies), options)
    options |= {who: each.options for who, each in dealt.items()}
    assumptions += _what_they_deal(campaign, dealt)
    _refuse_without_numbers(campaign, party, enemies, options)
    at_present, guessed = _with_plain_defences(campaign, party, enemies, options)
    campaign = without(at_present, is_brief)
    ours = tuple(_combatant(campaign, who.id, options[who.id], who.id in surprised) for who in party)
    theirs = tuple(_combatant(campaign, who.id, options[who.id], who.id in surprised) for who in enemies)
    assumptions += [*guessed, *_conditions(campaign, (*party, *enemies))]
    assumptions += _what_is_simplified(at_present, ours, theirs)
    return Sides(campaign, ours, theirs, tuple(assumptions), left_out, at_present, library)


def with_only_these_over(sides: Sides, over: Collection[Effect]) -> Sides:
    """The sides with all their present effects, brief or not, but for these."""
    campaign = without(sides.at_present, over.__contains__)
    if campaign is sides.campaign:
        return sides
    party = tuple(_combatant(campaign, each.who.id, Options(each.actions, each.legendary)) for each in sides.party)
    enemies = tuple(
        _combatant(campaign, each.who.id, options_of(campaign, each.who, sides.library)) for each in sides.enemies
    )
    return sides._replace(campaign=campaign, party=party, enemies=enemies)


def _in_the_open(campaign: Campaign) -> Campaign:
    """Hiding ends with the first blow, so it must not count on every one."""
    seen = {who: replace(position, hiding=None) for who, position in campaign.scene.positions.items()}
    return campaign.with_scene(placed(campaign.scene, seen))


def _bystanders(campaign: Campaign, scene: int, enemies: Sequence[Character]) -> Iterator[str]:
    fighting = {who.id for who in enemies}
    if others := [who.name for who in others_in(campaign, scene) if who.id not in fighting]:
        yield f"Not hostile, and so not counted: {listed(others)}."


def _what_they_deal(campaign: Campaign, dealt: dict[int, Dealing]) -> Iterator[str]:
    for assumption in dict.fromkeys(each.assumption for each in dealt.values()):
        names = [campaign.cast[who].name for who, each in dealt.items() if each.assumption == assumption]
        yield f"{listed(names)} {'deals' if len(names) == 1 else 'each deal'} {assumption}."


def _conditions(campaign: Campaign, fighters: Sequence[Character]) -> Iterator[str]:
    for who in fighters:
        if held := [condition.name.lower() for condition in campaign.conditions(campaign.cast[who.id])]:
            yield f"{who.name} stays {listed(held)} throughout the sampled fights."
        if brief := dict.fromkeys(each.name.lower() for each in who.effects if each.save and not each.ongoing):
            yield f"In the sampled fights, {who.name}’s first save ends this: {listed(brief)}."


def _what_is_simplified(campaign: Campaign, party: Sequence[Combatant], enemies: Sequence[Combatant]) -> Iterator[str]:
    """Where the exact figures or the forecast part from play, in this fight."""
    pcs = [each for each in party if each.who.pc]
    options = (option for each in enemies for option in (*each.actions, *each.legendary))
    inflicted = (each for option in options for blow in option.blows for each in blow.power.inflicts)
    borne = (effect for each in pcs for effect in campaign.cast[each.who.id].effects)
    fight = campaign.scene.fight
    if fight and any(each.who.id == fight.turn for each in (*party, *enemies)) and fight.used_by(fight.turn):
        yield f"{campaign.cast[fight.turn].name} has acted in this turn, and has at most the rest of a multiattack."
    if any(each.legendary for each in enemies):
        yield "Legendary actions are no part of a turn, so only the sampled forecast has them."
    if any(each.ongoing for each in inflicted) or any(effect.ongoing for effect in borne):
        yield "Ongoing damage is taken on its victim’s turn, so only the sampled forecast has it."
    if any(campaign.rules.life.massive_damage_save(each.who.body, each.hit_points - 1) for each in pcs):
        yield "Only the sampled forecast has death from massive damage."
    if any(campaign.repertoire(each.who).regeneration for each in pcs):
        yield "Only the sampled forecast has a PC’s regeneration."
    everyone = (each.who for each in (*party, *enemies))
    if rising := [
        who.name for who in everyone if survives_until_its_turn(campaign, who) or converts_damage(campaign, who)
    ]:
        yield f"Once down, {listed(rising)} {'does' if len(rising) == 1 else 'do'} not regenerate and rise."


def _defences_met(campaign: Campaign, attackers: Sequence[Character], options: dict[int, Options]) -> set[str]:
    """The defences that some attack of these fighters must meet. A touch attack may have its own."""
    known = {fold(name): name for name in campaign.rules.defences} | {"touch": "touch"}
    every = (each for who in attackers for each in (*options[who.id].actions, *options[who.id].legendary))
    attacks = (blow.power for each in every for blow in each.blows if blow.rolls_attack)
    return {known.get(fold(power.defence), "AC") for power in attacks}


def _lacking(campaign: Campaign, who: Character, defences: set[str]) -> list[str]:
    rules = campaign.rules
    if "touch" in defences and campaign.repertoire(who).touch_ac is None and rules.touch_armor(who.sheet) is None:
        defences = defences | {"AC"}
    return [name for name, field in rules.defences.items() if name in defences and who.sheet.number(field) is None]


def _is_conditional(power: Power) -> bool:
    return any(part.when or needed_of_victim(power) for part in (*power.damage, *power.save_damage))


def _lacking_attack(powers: Sequence[Power]) -> str:
    """What an unarmed fighter lacks, with the reason that any attacks of its own do not count."""
    if conditional := [each.name for each in powers if _is_conditional(each)]:
        return f"attack that always deals damage (that of {listed(conditional)} depends on something)"
    return "attack that deals damage on a hit" if any(each.attack is not None for each in powers) else "attack"


def _refuse_without_numbers(
    campaign: Campaign, party: Sequence[Character], enemies: Sequence[Character], options: dict[int, Options]
) -> None:
    met = _defences_met(campaign, enemies, options)
    names_by_lack: dict[str, list[str]] = {}
    fighters = []
    unarmed = []
    for who in (*party, *enemies):
        lacks = ["hit points"] if who.body.hit_points is None else []
        if who.with_party:
            lacks += _lacking(campaign, who, met)
        if not options[who.id].actions and (not who.with_party or who.deals == "weapons"):
            lacks.append(_lacking_attack(campaign.repertoire(who).powers))
            unarmed.append(who.id)
        if lacks:
            fighters.append(who.id)
            names_by_lack.setdefault(listed(f"no {lack}" for lack in lacks), []).append(who.name)
    if names_by_lack:
        told = (f"{listed(who)} {'has' if len(who) == 1 else 'have'} {lack}" for lack, who in names_by_lack.items())
        raise NumbersMissing(f"The risk needs more numbers: {'; '.join(told)}.", fighters, unarmed)


def _with_plain_defences(
    campaign: Campaign, party: Sequence[Character], enemies: Sequence[Character], options: dict[int, Options]
) -> tuple[Campaign, list[str]]:
    """Gives an enemy that lacks a defence the one of a plain foe of the party's level, and says so."""
    met = _defences_met(campaign, party, options)
    level = max(level_of(who) for who in party if who.pc)
    told = []
    for who in enemies:
        for name in _lacking(campaign, who, met):
            field = campaign.rules.defences[name]
            value = by_level(campaign.rules, "plain-foe", field, level)
            now = campaign.cast[who.id]
            campaign = campaign.with_characters(replace(now, sheet=now.sheet.with_trait(field, value)))
            told.append(f"{who.name} has no {name}, so it is taken as {value}.")
    return campaign, told


def _combatant(campaign: Campaign, fighter: int, options: Options, is_surprised: bool = False) -> Combatant:
    who = campaign.cast[fighter]
    if campaign.hindrance(who):
        options = Options()
    legendary = uses.legendary_tally(campaign, who)
    return Combatant(
        who,
        (who.body.hit_points or 0) + who.health.count(TEMPORARY),
        options.actions,
        options.legendary,
        legendary.most,
        legendary.left,
        is_surprised,
        _likeness(campaign, who),
    )


def _likeness(campaign: Campaign, who: Character) -> bytes:
    """All that can change a blow which a character deals or takes. The source of an effect is like no other."""
    health = who.health.with_count(DAMAGE_TAKEN, 0).with_count(TEMPORARY, 0)
    traits = replace(campaign.repertoire(who), powers=(), multiattacks=(), casting=None)
    sources = (effect.source for each in campaign.present for effect in each.effects)
    own = (who.sheet, health, who.effects, traits, who.pc, who.ally, who.blind, who.deaf, campaign.position(who))
    around = (campaign.rule_set, campaign.house, campaign.scene.effects, who.id if who.id in sources else None)
    return msgspec.msgpack.encode((own, around))


def _left_out(campaign: Campaign, fighters: Sequence[Character], options: dict[int, Options]) -> tuple[str, ...]:
    lines = []
    for who in fighters:
        kind = campaign.kind_of(who)
        if names := left_out_of(campaign.repertoire(who), options[who.id]):
            lines.append(f"{kind.name if kind and not who.pc else who.name}: {', '.join(names)}")
    return tuple(dict.fromkeys(lines))
