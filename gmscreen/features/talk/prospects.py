"""What a speaker can try on an NPC, what each try is up against, and where it may leave the NPC's attitude."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from gmscreen.engine.request import planning
from gmscreen.features.talk.attitude import Talk
from gmscreen.features.talk.contests import TalkContest, level
from gmscreen.formatting import day_and_time, signed
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.odds.question import Odds, ask

SocialRoll = Talk | TalkContest


class Prospect(NamedTuple):
    """The odds of one roll, and what it is up against."""

    odds: Odds
    against: str  # such as “DC 15”
    landings: dict[str, Fraction]  # the chance of each attitude afterwards; empty if no roll moves it


def prospect(campaign: Campaign, roll: SocialRoll) -> Prospect:
    odds = ask(campaign, roll, force=True)
    return Prospect(odds, _against(campaign, roll), _landings(campaign, roll, odds))


def _against(campaign: Campaign, roll: SocialRoll) -> str:
    plan = roll.plan(campaign, planning(force=True))
    if isinstance(roll, Talk):
        lowest = min(band.lowest for band in plan.rollers[0].check.bands if band.outcome.success)
        return f"DC {lowest}"
    side = next(side for side in plan.opponents if side.who.id == roll.npc)
    if roll.contest(campaign).adds_level:
        return f"vs {signed(side.check.modifier)}, at level {level(side.who)}"
    return f"vs {side.front} {signed(side.check.modifier)}"


def _landings(campaign: Campaign, roll: SocialRoll, odds: Odds) -> dict[str, Fraction]:
    rules = campaign.rules.talk
    if not rules.moves_attitude:
        return {}
    if isinstance(roll, Talk):
        return dict(zip(rules.ladder, odds.shares.values(), strict=True))
    now = campaign.attitude(campaign.character(roll.npc))
    cows = roll.contest(campaign).cows
    landings = dict.fromkeys(rules.ladder, Fraction(0))
    landings[now] = 1 - odds.headline
    landings[cows[now].meanwhile if cows else now] += odds.headline
    return landings


def single_approaches(campaign: Campaign, speaker: int, npc: int) -> Iterator[tuple[str, int, SocialRoll]]:
    """Each way to talk under rules that have no objectives: its name, the speaker's modifier, and the roll."""
    rules = campaign.rules.talk
    who = campaign.character(speaker)
    for skill in rules.skills:
        yield skill, campaign.modifier(who, skill), Talk(speaker, npc, skill)
        if rules.rushed is not None:
            yield "Rushed", campaign.modifier(who, skill) + rules.rushed, Talk(speaker, npc, skill, rushed=True)
    for skill in rules.contests:
        yield skill, campaign.modifier(who, skill), TalkContest(speaker, npc, skill)


def hindrance(campaign: Campaign, roll: SocialRoll) -> str:
    """What stands against trying this again, in a few words, or an empty string."""
    standing = campaign.character(roll.npc).standing
    for rebuff in standing.rebuffs:
        if (rebuff.who, rebuff.skill) == (roll.who, roll.skill) and rebuff.until > campaign.clock:
            return f"not until {day_and_time(rebuff.until)}"
    if standing.tried and isinstance(roll, Talk):
        return "no second try" if campaign.rules.talk.second_try == "forbidden" else "a second try"
    return ""


def basis(campaign: Campaign, speaker: Character, npc: Character) -> object:
    """All that the prospects of an unaided speaker depend on. It is cheap to compare, and most rolls leave it alone."""
    scene = campaign.scene
    pace = campaign.kept_pace if campaign.road.under_way else ""
    rebuffs = [rebuff for rebuff in npc.standing.rebuffs if rebuff.until > campaign.clock]
    hiding = campaign.position(speaker).hiding
    return campaign.rules, speaker, npc, scene.target, scene.effects, campaign.threatening, pace, rebuffs, hiding
