"""Who knows of a hidden thing, and how a trap stands."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from gmscreen.formatting import signed
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.scene import Concealed, Trap

TrapState = Literal["hidden", "found", "disarmed", "sprung"]


def finding_skills(campaign: Campaign, thing: Concealed) -> tuple[str, ...]:
    """The skills that find a hidden thing: those that it names, or else the rule set's usual ones."""
    roles = campaign.rules.roles
    named = dict.fromkeys(filter(None, map(campaign.skill_for, thing.skills)))
    if named:
        return tuple(named)
    return roles.find_traps if thing.trap else roles.passives[:1]


def notices(campaign: Campaign, who: Character, thing: Concealed) -> bool:
    """Whether a character has found a hidden thing, by a roll or a passive score."""
    if who.id in thing.found_by or who.id in thing.noticed_by:
        return True
    rules = campaign.rules
    senses = (skill for skill in finding_skills(campaign, thing) if skill in rules.passives)
    senses = (skill for skill in senses if not campaign.fails_because(who, skill))
    return any(rules.notices(campaign.passive(who, sense), thing.dc) for sense in senses)


def noticers(campaign: Campaign, thing: Concealed) -> list[Character]:
    return [pc for pc in campaign.party if notices(campaign, pc, thing)]


def with_noticed_kept(campaign: Campaign, leaving: Iterable[Character]) -> Campaign:
    """Marks what these PCs notice passively as found, so that it stays found once they have left."""
    for pc in leaving:
        scene = campaign.scene_of(pc)
        if not scene.concealed or not pc.pc or pc.away or pc.fallen:
            continue
        there = replace(campaign, live=scene.id)
        things = []
        for thing in scene.concealed:
            is_new = pc.id not in (*thing.found_by, *thing.noticed_by) and notices(there, pc, thing)
            things.append(replace(thing, noticed_by=(*thing.noticed_by, pc.id)) if is_new else thing)
        if tuple(things) != scene.concealed:
            campaign = campaign.with_scene(replace(scene, concealed=tuple(things)))
    return campaign


def trap_state(campaign: Campaign, thing: Concealed) -> TrapState:
    if thing.trap and thing.trap.state != "armed":
        return thing.trap.state
    return "found" if thing.found_by or thing.noticed_by or noticers(campaign, thing) else "hidden"


def successes_needed(campaign: Campaign, trap: Trap) -> int:
    return trap.needs or campaign.rules.numbers.trap_successes


def describe_harm(trap: Trap) -> str:
    """Such as “Fortitude DC 14, 1d4”."""
    parts = []
    if trap.attack is not None:
        parts.append(f"{'ranged ' if trap.ranged else ''}attack {signed(trap.attack)}")
    if trap.save:
        parts.append(f"{trap.save.kind} DC {trap.save.dc}{' for half' if trap.half else ''}")
    if trap.damage:
        parts.append(trap.damage)
    return ", ".join(parts)
