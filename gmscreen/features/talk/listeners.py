"""The NPC who is talked to: whether it can hear, what sways it, and what it remembers."""

from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.engine.request import Context
from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.talk import AttitudeMoved
from gmscreen.model.character import Character, Exchange, Standing
from gmscreen.model.named import named
from gmscreen.rules.check import Modifier

HISTORY = 50  # the log keeps the rest


def remembering(standing: Standing, exchange: Exchange) -> Standing:
    """An NPC's standing after one more exchange.

    An attitude that changes with no check is no longer fear's doing, and no longer a secret roll's.
    """
    if exchange.outcome is None:
        standing = replace(standing, fear=None, known_attitude=None)
    return replace(standing, attitude=exchange.attitude, history=(*standing.history, exchange)[-HISTORY:])


def after_roll(campaign: Campaign, npc: Character, exchange: Exchange) -> Standing:
    """An NPC's standing after a roll. A secret one leaves the players believing what they did before it."""
    standing = npc.standing
    if standing.attitude is None:
        standing = replace(standing, only_rolled=True)
    if exchange.secret:
        known = standing.as_known()
        attitude = known.attitude or campaign.rules.talk.middle
        standing = replace(standing, known_attitude=attitude, known_progress=known.progress)
    return remembering(standing, exchange)


def attitude_moved(npc: Character, before: str, after: Standing) -> AttitudeMoved:
    """The change that tells of a roll's effect on the attitude. `npc` is as it was before the roll."""
    known = None
    if npc.standing.known_attitude and after.known_attitude:
        known = (npc.standing.known_attitude, after.known_attitude)
    return AttitudeMoved(named(npc), before, after.attitude or before, known)


def past_hearing(campaign: Campaign, npc: Character) -> str:
    """Why an NPC hears nothing that is said, if that is so."""
    if npc.health.life == "dead":
        return f"{npc.name} is dead."
    if npc.fallen or campaign.rules.conditions.get("unconscious") in campaign.conditions(npc):
        return f"{npc.name} is unconscious."
    return ""


def listener(campaign: Campaign, speaker: Character, npc: int, context: Context) -> Character:
    """The NPC who is talked to."""
    found = campaign.character(npc)
    if found.pc or found.id == speaker.id:
        raise Refusal(f"{found.name} has no attitude to change here. Talk to {'an' if found.pc else 'another'} NPC.")
    if reason := past_hearing(campaign, found):
        context.forbid(reason)
    return found


class SwayOnCheck(NamedTuple):
    modifiers: list[Modifier]
    advantage: int = 0


def sway_on_check(campaign: Campaign, npc: Character, *ways: str) -> SwayOnCheck:
    """What an NPC's own nature adds to a check that goes about it in these ways."""
    rules = campaign.rules
    sway = sum(npc.standing.sways.get(way, 0) for way in ways)
    if sway and "advantage" not in rules.options:
        return SwayOnCheck([Modifier(f"what sways {npc.name}", sway * rules.numbers.condition)])
    return SwayOnCheck([], sway)
