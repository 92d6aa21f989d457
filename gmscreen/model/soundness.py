"""What the types cannot say of a campaign. Whatever comes from a file is held to this before it is played."""

from collections.abc import Iterable

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.scene import Scene
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.travel import FATIGUE


def check(campaign: Campaign) -> None:
    rules, road = campaign.rules, campaign.road
    limits.at_most("characters in a campaign", len(campaign.cast), limits.CAST)
    limits.at_most("scenes", len(campaign.scenes), limits.SCENES)
    if campaign.live not in campaign.scenes:
        raise Refusal(f"The live scene, {campaign.live}, does not exist.")
    _unique("characters", (who.name for who in campaign.cast.values()))
    _known("terrain", [road.terrain], rules.travel.terrains)
    _known("weather", [road.weather, *(hour.weather for hour in road.ledger)], rules.travel.weathers)
    if min(campaign.clock, road.supplies, road.miles, road.goal, road.hours) < 0:
        raise Refusal("The clock, the supplies, the miles and the hours cannot be below 0.")
    things: list[tuple[int, Character | Scene]] = [
        *campaign.cast.items(),
        *campaign.removed.items(),
        *campaign.scenes.items(),
    ]
    for key, thing in things:
        try:
            if thing.id != key or key >= campaign.next_id:
                raise Refusal(f"The id {thing.id} is not its own.")
            if isinstance(thing, Scene):
                _scene(campaign, rules, thing)
            else:
                _character(rules, thing)
        except Refusal as refusal:
            raise Refusal(f"{thing.name[: limits.NAME]}: {refusal}") from None


def _unique(what: str, called: Iterable[str]) -> None:
    seen = set()
    for name in called:
        limits.at_most("characters in a name", len(name), limits.NAME)
        if not names.fold(name) or names.fold(name) in seen:
            raise Refusal(f"Each of the {what} needs a name of its own, and “{name}” is not one.")
        seen.add(names.fold(name))


def _known(what: str, values: Iterable[str | None], known: Iterable[str]) -> None:
    for value in values:
        if value is not None and value not in known:
            raise Refusal(f"These rules have no {what} called “{value}”.")


def _character(rules: RuleSet, who: Character) -> None:
    _known("rank", (training.rank for training in who.sheet.skills.values()), rules.rank_names)
    _known("ability", who.sheet.abilities, rules.ability_names)
    _known("attitude", [who.standing.attitude], rules.attitude.ladder)
    limits.within("Fatigue", who.health.fatigue, 0, len(FATIGUE) - 1)
    limits.within("Pending advantage", who.health.next_endurance, -limits.NUMBER, limits.NUMBER)
    limits.within("Speed", who.sheet.speed, 0, limits.AMOUNT)
    for ailment in who.health.ailments:
        rules.thresholds(ailment.target)


def _scene(campaign: Campaign, rules: RuleSet, scene: Scene) -> None:
    if missing := [who for who in scene.cast if who not in campaign.cast]:
        raise Refusal(f"Character {missing[0]} is in the scene, but not in the campaign.")
    for target in (scene.target, *(c.target for c in scene.challenges), *(p.target for p in scene.prepared)):
        if target:
            rules.thresholds(target)
    for challenge in scene.challenges:
        limits.within("The successes needed", challenge.needs, 1, limits.SUCCESSES)
    if not all(check.skills for check in scene.prepared):
        raise Refusal("A prepared check needs at least one skill.")
    if scene.route:
        _known("terrain", [scene.route.terrain], rules.travel.terrains)
        _known("weather", [scene.route.weather], rules.travel.weathers)
