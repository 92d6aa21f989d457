"""A scene or a set of house rules as one file, to carry to another campaign."""

from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

import msgspec

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.features.campaign.house_rules import SetRules
from gmscreen.features.scenes.editing import unplayed
from gmscreen.features.scenes.loading import LoadScene
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.kinds import Kind
from gmscreen.model.scene import Scene
from gmscreen.rules.book import HouseRule
from gmscreen.rules.record import Clock
from gmscreen.storage import atomic, migrations
from gmscreen.storage.document import BYTE_ORDER_MARK
from gmscreen.storage.migrations import FORMAT


class _Versioned(msgspec.Struct):
    format: int


class _Heading(msgspec.Struct):
    holds: str
    format: int
    rule_set: str


class _SceneFile(_Heading):
    clock: Clock
    scene: Scene
    npcs: tuple[Character, ...]
    kinds: Mapping[int, Kind] = {}


class _RulesFile(_Heading):
    rules: tuple[HouseRule, ...]


F = TypeVar("F", bound=_Heading)
_SCENE = "a scene"
_RULES = "house rules"


def export_scene(campaign: Campaign, scene: int, path: Path) -> None:
    """Write a scene, its NPCs and their kinds to a file, with the scene's progress reset."""
    chosen = unplayed(campaign.scene_or_live(scene))
    npcs = tuple(campaign.cast[who] for who in chosen.cast)
    kinds = {who.kind: campaign.kinds[who.kind] for who in npcs if who.kind is not None}
    _write(path, _SceneFile(_SCENE, FORMAT, campaign.rule_set, campaign.clock, chosen, npcs, kinds))


def read_scene(campaign: Campaign, path: Path) -> LoadScene:
    """Read an exported scene, and return the request that adds it to the campaign."""
    found = _read(campaign, path, _SCENE, _SceneFile)
    return LoadScene(found.scene, found.npcs, found.clock, found.kinds)


def export_rules(campaign: Campaign, path: Path) -> None:
    _write(path, _RulesFile(_RULES, FORMAT, campaign.rule_set, campaign.house))


def read_rules(campaign: Campaign, path: Path) -> SetRules:
    """Read exported house rules, and return the request that applies them on top of the campaign's own."""
    rules = _read(campaign, path, _RULES, _RulesFile).rules
    if not rules:
        raise Refusal(f"{path.name} changes no rule.")
    return SetRules(rules)


def _write(path: Path, file: _Heading) -> None:
    data = msgspec.json.format(msgspec.json.encode(file))
    if len(data) > limits.IMPORT_MEGABYTES * 10**6:
        raise Refusal(
            f"{path.name} was not written: it would be over the limit of {limits.IMPORT_MEGABYTES} MB, and not load. "
            "Export the whole campaign instead."
        )
    atomic.export(path, data)


def _read(campaign: Campaign, path: Path, holds: str, kind: type[F]) -> F:
    """Decode an exported file, refusing one of the wrong kind, rule set or format."""
    try:
        found = msgspec.json.decode(atomic.read(path, limits.IMPORT_MEGABYTES).removeprefix(BYTE_ORDER_MARK))
        # The format comes first, since a newer file may name a rule set that this release does not know.
        version = msgspec.convert(found, _Versioned).format
        if version > FORMAT:
            raise Refusal(f"{path.name} was made by a newer GM Screen. Update GM Screen to load it.")
        heading = msgspec.convert(found, _Heading)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise Refusal(f"{path.name} is not {holds} exported from GM Screen, or it is damaged.") from None
    if heading.holds != holds:
        raise Refusal(f"{path.name} holds {heading.holds[: limits.NAME]}, not {holds}.")
    if heading.rule_set != campaign.rule_set:
        raise Refusal(f"{path.name} is for {heading.rule_set.title()}, and this campaign is {campaign.rules.title}.")
    try:
        migrations.check_readable(version)
        if holds == _SCENE:  # House rules are written alike in every format so far.
            found = migrations.scene_file(found, version)
        return msgspec.convert(found, kind, str_keys=True)
    except Refusal as refusal:
        raise Refusal(f"{path.name} {refusal}") from None
    except msgspec.ValidationError as error:
        raise Refusal(f"{path.name} has a mistake in it: {error}.") from None
