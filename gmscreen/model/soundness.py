"""What the types cannot say of a campaign. Whatever comes from a file is held to this before it is played."""

from collections.abc import Collection, Iterable

import msgspec

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.model import fog
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.kinds import Kind
from gmscreen.model.maps import GameMap
from gmscreen.model.scene import Scene
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sheet import Sheet


def check(campaign: Campaign) -> None:
    rules = campaign.rules
    road = campaign.road
    limits.at_most("characters in a campaign", len(campaign.cast), limits.CAST)
    limits.at_most("scenes", len(campaign.scenes), limits.SCENES)
    if campaign.live not in campaign.scenes:
        raise Refusal(f"The live scene, {campaign.live}, does not exist.")
    if campaign.clock < 0:
        raise Refusal("The clock cannot be below 0.")
    for who, scene in campaign.elsewhere.items():
        if who not in campaign.cast or not campaign.cast[who].pc:
            raise Refusal(f"Character {who} is said to be elsewhere, but is not a PC.")
        if scene not in campaign.scenes or scene == campaign.live:
            raise Refusal(f"{campaign.cast[who].name} is said to be elsewhere, but {scene} is no other scene.")
    _check_names(each.name for each in campaign.cast.values())
    _check_known("terrain", [road.terrain], rules.travel.terrains)
    _check_known("pace", [road.pace], rules.travel.paces or ("normal",))
    _check_known("weather", [road.weather, *(hour.weather for hour in road.ledger)], rules.travel.weathers)
    for kind in campaign.kinds.values():
        _check_held_kind(rules, kind)
    for key, game_map in campaign.maps.items():
        _check_map(campaign, key, game_map)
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
                _check_scene(campaign, rules, thing)
            else:
                _check_character(rules, thing)
                if thing.kind is not None and thing.kind not in campaign.kinds:
                    raise Refusal(f"Its kind, {thing.kind}, is not in the campaign.")
        except Refusal as refusal:
            raise Refusal(f"{thing.name[: limits.NAME]}: {refusal}") from None


def check_kind(rules: RuleSet, kind: Kind) -> None:
    """Check a kind that was read from text or made in a form. A figure out of range would save, and then not load."""
    _check_held_kind(rules, kind)
    try:
        msgspec.json.decode(msgspec.json.encode(kind), type=Kind)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refusal(f"{kind.name} cannot be kept: {error}.") from None


def _check_held_kind(rules: RuleSet, kind: Kind) -> None:
    names.tidy(kind.name, "A creature")
    try:
        limits.at_most("characters in a text", len(kind.text), limits.TEXT)
        _check_sheet(rules, kind.sheet)
    except Refusal as refusal:
        raise Refusal(f"{kind.name}: {refusal}") from None


def _check_map(campaign: Campaign, key: int, game_map: GameMap) -> None:
    name = names.tidy(game_map.name, "A map")
    if game_map.id != key:
        raise Refusal(f"{name}: The id {game_map.id} is not its own.")
    if not (game_map.picture.width and game_map.picture.height) or (game_map.one_inch and game_map.square < 1):
        raise Refusal(f"{name}: Its picture or its squares have no size.")
    for pin in game_map.pins:
        if pin.scene not in campaign.scenes:
            raise Refusal(f"{name}: Scene {pin.scene} has a pin, but is not in the campaign.")
    fog.uncovered_rows(game_map)


def _check_names(called: Iterable[str]) -> None:
    seen = set()
    for name in called:
        limits.at_most("characters in a name", len(name), limits.NAME)
        folded = names.fold(name)
        if not folded or folded in seen:
            raise Refusal(f"Each of the characters needs a name of its own, and “{name}” is not one.")
        seen.add(folded)


def _check_known(what: str, values: Iterable[str | None], known: Collection[str]) -> None:
    for value in values:
        if value is not None and value not in known:
            raise Refusal(f"These rules have no {what} called “{value}”.")


def _check_sheet(rules: RuleSet, sheet: Sheet) -> None:
    _check_known("rank", (training.rank for training in sheet.skills.values()), rules.ranks)
    _check_known("ability", sheet.abilities, rules.ability_names)


def _check_character(rules: RuleSet, who: Character) -> None:
    _check_sheet(rules, who.sheet)
    _check_known("attitude", [who.standing.attitude], rules.talk.ladder)
    _check_known("counter", who.health.counters, rules.fields)
    for counter, value in who.health.counters.items():
        field = rules.fields[counter]
        limits.within(field.label, value, field.low, field.high)
    for ailment in who.health.ailments:
        rules.thresholds(ailment.target)


def _check_scene(campaign: Campaign, rules: RuleSet, scene: Scene) -> None:
    for who in scene.cast:
        if who not in campaign.cast:
            raise Refusal(f"Character {who} is in the scene, but not in the campaign.")
    rules.thresholds(scene.target)
    for challenge in scene.challenges:
        rules.thresholds(challenge.target)
        limits.within("The successes needed", challenge.needs, 1, limits.SUCCESSES)
    for prepared in scene.prepared:
        for target in filter(None, (prepared.target, *prepared.targets.values())):
            rules.thresholds(target)
        if not prepared.skills:
            raise Refusal("A prepared check needs at least one skill.")
    if scene.route:
        _check_known("terrain", [scene.route.terrain], rules.travel.terrains)
        _check_known("weather", [scene.route.weather], rules.travel.weathers)
