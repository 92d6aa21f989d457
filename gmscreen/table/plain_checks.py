"""The plain checks that the roller offers: every skill, the likely ones, and the prepared and recent checks."""

from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from gmscreen.engine.approach import Approach
from gmscreen.features.checks.check import RollCheck
from gmscreen.formatting import signed
from gmscreen.game import Game
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character

_STEPS_SEARCHED = 20
_MAX_RECENT = 3
_MAX_LIKELY = 6


def rollable_skills(campaign: Campaign, rollers: Sequence[Character]) -> list[str]:
    """Every skill that these characters could be asked to roll, then every save, and then every ability."""
    rules = campaign.rules
    skills = [skill for skill in rules.skills_of(*(who.sheet for who in rollers)) if skill not in rules.saves]
    return list(dict.fromkeys((*skills, *rules.saves, *rules.abilities)))


def likely_skills(campaign: Campaign, rollers: Sequence[Character]) -> list[str]:
    """The skill for noticing things, and then those that these characters are best at."""
    own = {skill for who in rollers for skill in who.sheet.skills}.difference(campaign.rules.saves)
    best = sorted(own, key=lambda skill: (-sum(campaign.modifier(who, skill) for who in rollers), skill))
    return list(dict.fromkeys((campaign.rules.passives[0], *best, *campaign.rules.passives)))[:_MAX_LIKELY]


def with_modifiers(skill: str, modifiers: Sequence[int]) -> str:
    """Such as “Climb +4” or, for a group, “Climb +0 to +4”."""
    if min(modifiers) == max(modifiers):
        return f"{skill} {signed(modifiers[0])}"
    return f"{skill} {signed(min(modifiers))} to {signed(max(modifiers))}"


def with_skill(campaign: Campaign, check: RollCheck, skill: str) -> RollCheck:
    """The check with another skill. It keeps the target and the roller's luck, and drops what described the task."""
    prepared = check.preparation(campaign)
    old = check.approach
    approach = Approach(
        old.target,
        circumstances=old.circumstances,
        extras=old.extras,
        advantage=old.advantage,
        edge=old.edge,
        helpers=old.helpers,
        secret=old.secret,
    )
    name = prepared.name if prepared and skill in prepared.skills else ""
    return replace(check, skill=skill, prepared=name, best=False, others=(), approach=approach)


def recent_checks(game: Game, selected: tuple[int, ...]) -> dict[str, RollCheck]:
    """The last few different checks, by name. The party's stays the party's, and any other goes to the selection."""
    found: dict[str, RollCheck] = {}
    party = tuple(pc.id for pc in game.campaign.party)
    for entry in islice(game.standing_steps(), _STEPS_SEARCHED):
        if entry.event.action is not Action.CHECK or not entry.step or not entry.step.request:
            continue
        from gmscreen import catalogue  # It imports every feature.

        old = catalogue.read(entry.step.request)
        who = party if entry.event.party else selected
        if not isinstance(old, RollCheck) or old.approach.opponents or not who:
            continue
        target = old.approach.target
        words = (
            "party" if entry.event.party else "",
            old.skill,
            game.campaign.rules.describe(target) if target else "",
        )
        found.setdefault(" ".join(filter(None, words)), replace(old, who=who, approach=Approach(target)))
        if len(found) == _MAX_RECENT:
            break
    return found
