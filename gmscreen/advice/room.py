"""What a room's checks come to in this campaign: the roll that each asks for, or who meets it with no roll."""

from msgspec.structs import replace

from gmscreen.engine.approach import Approach
from gmscreen.features.checks.check import RollCheck, Way
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.scene import Scene
from gmscreen.prose.room_checks import NO_DC, RoomCheck
from gmscreen.rules.check import Target
from gmscreen.rules.health import DAMAGE_TAKEN


def roll_for(campaign: Campaign, check: RoomCheck) -> RollCheck | None:
    """The check's roll, with nobody yet to roll it. None if these rules have no skill for it."""
    skills = _skills(campaign, check)
    if not skills:
        return None
    target = target_of(campaign, check)
    others = tuple(Way(skill, target) for skill in skills[1:])
    return RollCheck((), skills[0], others=others, approach=Approach(target=target))


def passively_met_by(campaign: Campaign, check: RoomCheck) -> list[Character]:
    """The PCs whose passive score meets the check's DC."""
    skills = _skills(campaign, check)

    def meets(pc: Character, skill: str) -> bool:
        is_enough = campaign.rules.notices(campaign.passive(pc, skill), check.written.dc)
        return is_enough and not campaign.fails_because(pc, skill)

    return [pc for pc in campaign.party if any(meets(pc, skill) for skill in skills)]


def _skills(campaign: Campaign, check: RoomCheck) -> list[str]:
    written = check.written
    return list(dict.fromkeys(filter(None, (campaign.skill_for(skill, written.words) for skill in written.skills))))


def target_of(campaign: Campaign, check: RoomCheck) -> Target | None:
    """None leaves it to the scene. So does a level, under rules that have no such level."""
    rules = campaign.rules
    if check.written.dc != NO_DC:
        return rules.lone_target(check.written.dc, campaign.scene.target)
    if check.level is not None and check.level in rules.scale and rules.target_at(check.level).level is not None:
        return rules.target_at(check.level)
    return None


def for_plain_checks(campaign: Campaign) -> Campaign:
    """The campaign without what cannot bear on a PC's unopposed check, so that its odds outlast most rolls."""
    scene = campaign.scene
    bare = Scene(scene.id, "", scene.target, campaign.threatening, effects=scene.effects)
    party = {pc.id: _without_mere_damage(campaign, pc) for pc in campaign.pcs_here}
    return replace(campaign, scenes={scene.id: bare}, cast=party, elsewhere={}, clock=0)


def _without_mere_damage(campaign: Campaign, pc: Character) -> Character:
    """The PC at full hit points, unless the damage brings a condition."""
    if not pc.health.count(DAMAGE_TAKEN):
        return pc
    whole = replace(pc, health=pc.health.with_count(DAMAGE_TAKEN, 0))
    return whole if campaign.all_conditions(whole) == campaign.all_conditions(pc) else pc


def for_things(campaign: Campaign) -> Campaign:
    """The same for the rolls at the live scene's hidden things, challenges and prepared checks."""
    scene = campaign.scene
    plain = for_plain_checks(campaign)
    return plain.with_scene(
        replace(plain.scene, concealed=scene.concealed, challenges=scene.challenges, prepared=scene.prepared)
    )
