"""A scene or a set of house rules as one file, to carry to another campaign."""

import base64
import io
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import IO, TypeVar

import msgspec
from msgspec.structs import replace

from gmscreen import limits
from gmscreen.engine.request import planning
from gmscreen.errors import Refusal
from gmscreen.features.campaign.house_rules import SetRules
from gmscreen.features.scenes.editing import unplayed
from gmscreen.features.scenes.loading import LoadScene
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.kinds import Kind
from gmscreen.model.maps import GameMap
from gmscreen.model.scene import Scene
from gmscreen.rules.book import HouseRule
from gmscreen.rules.record import Clock
from gmscreen.storage import atomic, migrations
from gmscreen.storage.attachments import Attachments, named_in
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
    maps: tuple[GameMap, ...] = ()
    party: Mapping[int, str] = {}  # the PCs' names by id, for the steps of its choices


class _Attached(msgspec.Struct):
    """The pictures and the PDF of a scene's file, in base64. They may be large, so each is decoded only when wanted."""

    files: Mapping[str, msgspec.Raw] = {}


class _RulesFile(_Heading):
    rules: tuple[HouseRule, ...]


F = TypeVar("F", bound=_Heading)
_SCENE = "a scene"
_RULES = "house rules"
_CHUNK = 3 * 2**18  # bytes; a multiple of three, so that the pieces join up in base64


def export_scene(campaign: Campaign, scene: int, path: Path, attachments: Attachments | None = None) -> None:
    """Write a scene, its NPCs, their kinds and its maps to a file, with the scene's progress reset.

    The files of its pictures and its PDF are taken from `attachments`. One that is missing or damaged is left out.
    """
    chosen = unplayed(campaign.scene_or_live(scene))
    npcs = tuple(campaign.cast[who] for who in chosen.cast)
    kinds = {who.kind: campaign.kinds[who.kind] for who in npcs if who.kind is not None}
    maps = tuple(_maps_of(campaign, chosen, npcs))
    file = _SceneFile(_SCENE, FORMAT, campaign.rule_set, campaign.clock, chosen, npcs, kinds, maps)
    if chosen.choices:
        file.party = {pc.id: pc.name for pc in campaign.pcs if not pc.away}
    records = _encoded(path, file, limits.IMPORT_MEGABYTES)
    whole = []
    if attachments:
        whole = [attachments.folder / name for name in named_in(records) if attachments.is_whole(name)]
    with atomic.exporting(path) as target:
        for piece in _with_files(records, whole):
            target.write(piece)
            _check_size(path, target.tell(), limits.SCENE_FILE_MEGABYTES)


def _with_files(records: bytes, files: Sequence[Path]) -> Iterator[bytes]:
    """The JSON object `records` with "files" added, in pieces, so that a whole book is never in memory."""
    yield records.removesuffix(b"\n}") + b',\n  "files": {'
    for place, path in enumerate(files):
        yield f'{"," if place else ""}\n    "{path.name}": "'.encode()
        with path.open("rb") as file:
            while chunk := file.read(_CHUNK):
                yield base64.b64encode(chunk)
        yield b'"'
    yield b"\n  }\n}"


def _maps_of(campaign: Campaign, scene: Scene, npcs: tuple[Character, ...]) -> Iterator[GameMap]:
    """The maps that have the scene's pin or are among its pictures, all under fog and with no other scene's pin."""
    files = {picture.file for picture in (*scene.pictures, *(who.portrait for who in npcs)) if picture}
    for each in campaign.maps.values():
        pin = each.pin_of(scene.id)
        if pin or each.picture.file in files:
            yield replace(each, pins=(pin,) if pin else (), uncovered={})


def read_scene(campaign: Campaign, path: Path, attachments: Attachments | None = None) -> LoadScene:
    """Read an exported scene, keep its files in `attachments`, and return the request that adds it to the campaign."""
    found, files = _read(campaign, path, _SCENE, _SceneFile, limits.SCENE_FILE_MEGABYTES)
    request = LoadScene(found.scene, found.npcs, found.clock, found.kinds, found.maps, found.party)
    records = msgspec.json.encode(request)
    limits.at_most("MB in a scene, apart from its pictures", len(records) // 10**6, limits.IMPORT_MEGABYTES)
    if attachments and files:
        request.play(campaign, planning())  # A scene that is refused leaves no files behind.
        attachments.take_in({name: partial(_opened, files[name]) for name in named_in(records) if name in files})
    return request


def _opened(encoded: msgspec.Raw) -> IO[bytes]:
    """An attached file. One that is not base64 comes out empty, and so counts as damaged."""
    try:
        return io.BytesIO(msgspec.json.decode(encoded, type=bytes))
    except msgspec.DecodeError:
        return io.BytesIO()


def export_rules(campaign: Campaign, path: Path) -> None:
    file = _RulesFile(_RULES, FORMAT, campaign.rule_set, campaign.house)
    atomic.export(path, _encoded(path, file, limits.IMPORT_MEGABYTES))


def read_rules(campaign: Campaign, path: Path) -> SetRules:
    """Read exported house rules, and return the request that applies them on top of the campaign's own."""
    found, _ = _read(campaign, path, _RULES, _RulesFile, limits.IMPORT_MEGABYTES)
    if not found.rules:
        raise Refusal(f"{path.name} changes no rule.")
    return SetRules(found.rules)


def _encoded(path: Path, file: _Heading, megabytes: int) -> bytes:
    data = msgspec.json.format(msgspec.json.encode(file))
    _check_size(path, len(data), megabytes)
    return data


def _check_size(path: Path, size: int, megabytes: int) -> None:
    if size > megabytes * 10**6:
        raise Refusal(
            f"{path.name} was not written: it would be over the limit of {megabytes} MB, and not load. "
            "Export the whole campaign instead."
        )


def _read(
    campaign: Campaign, path: Path, holds: str, kind: type[F], megabytes: int
) -> tuple[F, Mapping[str, msgspec.Raw]]:
    """Decode an exported file, and find its attached files. One of the wrong kind, rule set or format is refused."""
    data = atomic.read(path, megabytes).removeprefix(BYTE_ORDER_MARK)
    try:
        files = msgspec.json.decode(data, type=_Attached).files
        parts = msgspec.json.decode(data, type=dict[str, msgspec.Raw])
        found = {key: msgspec.json.decode(part) for key, part in parts.items() if key != "files"}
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
        return msgspec.convert(found, kind, str_keys=True), files
    except Refusal as refusal:
        raise Refusal(f"{path.name} {refusal}") from None
    except msgspec.ValidationError as error:
        raise Refusal(f"{path.name} has a mistake in it: {error}.") from None
