"""Changing an obstacle: one DC or level easier or harder, or out of its scene."""

from msgspec.structs import replace

from gmscreen.advice.sources import Disarming, Sneaking, Source, Talking, Written, places, retargeted
from gmscreen.advice.ways_past import listeners
from gmscreen.engine.request import Request
from gmscreen.features.checks.prepared import Prepare
from gmscreen.features.scenes.editing import EditScene
from gmscreen.features.scenes.prep import Discard, PlanRoute, PlanWayPast
from gmscreen.features.tasks.challenges import SetChallenge
from gmscreen.model.campaign import Campaign
from gmscreen.model.scene import Challenge, Concealed, Prepared, Route, Topic
from gmscreen.rules.check import Target


def describe_target(campaign: Campaign, source: Source) -> str:
    """The DC or level that a step changes, for an obstacle of the live scene."""
    if (dc := _lone_dc(source)) is not None:
        return f"DC {dc}"
    return campaign.rules.describe(_target(campaign, source))


def follows_scene(source: Source) -> bool:
    """Whether it can have no target of its own, so that a step changes the whole scene's."""
    if isinstance(source, Written):
        return source.target is None
    return not isinstance(source, Prepared | Challenge | Concealed | Disarming)


def stepped(campaign: Campaign, source: Source, step: int) -> Request | None:
    """The request that raises its DC or level by `step`, or None past the end of the scale."""
    scale = places(campaign, source)
    if not scale:
        return None
    if (dc := _lone_dc(source)) is not None:
        return retargeted(campaign, source, dc + step) if dc + step in scale else None
    target = _moved(_target(campaign, source), step)
    if target.level is not None and target.level not in scale:
        return None
    scene = campaign.scene.id
    match source:
        case Prepared():
            own = {skill: _moved(each, step) for skill, each in source.targets.items()}
            return Prepare(replace(source, target=target, targets=own), source.name, scene)
        case Challenge():
            return SetChallenge(source.name, source.needs, source.shared, target, source.skills, source.name, scene)
        case Written(target=Target()) if target.level is not None:
            return retargeted(campaign, source, target.level)
    return EditScene(scene, target=target)


def _lone_dc(source: Source) -> int | None:
    match source:
        case Written(has_dc=True):
            return source.check.written.dc
        case Concealed() | Disarming():
            return source.dc
    return None


def _target(campaign: Campaign, source: Source) -> Target:
    own = source.target if isinstance(source, Prepared | Challenge | Written) else None
    return own or campaign.scene.target


def _moved(target: Target, step: int) -> Target:
    """Thresholds of the GM's own keep their gaps."""
    if target.level is not None:
        return replace(target, level=target.level + step)
    return replace(target, dcs=tuple(dc + step for dc in target.dcs))


def removal_of(there: Campaign, source: Source) -> Request | None:
    """The request that takes an obstacle out of the live scene. A check in the text is taken out of the text."""
    scene = there.live
    match source:
        case Prepared():
            return Discard("prepared", source.name, scene)
        case Challenge():
            return Discard("challenges", source.name, scene)
        case Concealed():
            return Discard("concealed", source.name, scene)
        case Topic():
            return Discard("topics", source.name, scene)
        case Route():
            return PlanRoute(None, scene)
        case Sneaking():
            return PlanWayPast("sneak", is_offered=False, scene=scene)
        case Talking():
            others = tuple(npc.id for npc in listeners(there) if npc not in source.npcs)
            return PlanWayPast("talk", bool(others), others, scene)
    return None
