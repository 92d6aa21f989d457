"""The things in a scene that the report has a row for, and how the DC or level of each is changed."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from gmscreen.advice.room import target_of
from gmscreen.advice.ways_past import has_sneak, listeners, watchers
from gmscreen.engine.request import Request
from gmscreen.errors import Refusal
from gmscreen.features.checks.prepared import Prepare
from gmscreen.features.scenes.editing import EditScene
from gmscreen.features.tasks.challenges import SetChallenge
from gmscreen.features.traps.things import Conceal
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.scene import Challenge, Concealed, Prepared, Route, Topic
from gmscreen.names import listed
from gmscreen.prose.room_checks import NO_DC, RoomCheck, find_rolled_checks
from gmscreen.rules.check import Target

_WRITABLE_DCS = range(1, 100)  # A check in a text has one or two digits.


class Written(NamedTuple):
    """A check in the scene's text. With no `target` of its own it has the scene's."""

    field: Literal["notes", "read_aloud"]
    check: RoomCheck
    target: Target | None

    @property
    def has_dc(self) -> bool:
        return self.check.written.dc != NO_DC


class Disarming(NamedTuple):
    thing: Concealed
    dc: int


class Talking(NamedTuple):
    """One NPC, or numbered copies who are alike."""

    name: str
    npcs: list[Character]


class Sneaking(NamedTuple):
    watchers: list[Character]

    @property
    def text(self) -> str:
        alike: dict[str, list[Character]] = {}
        for npc in self.watchers:
            alike.setdefault(_stem(npc), []).append(npc)
        return listed(map(called, alike.values()))


Source = Prepared | Written | Challenge | Concealed | Disarming | Topic | Route | Talking | Sneaking


def sources(campaign: Campaign) -> Iterator[Source]:
    """The live scene's obstacles. Changing a DC or level never changes their order."""
    scene = campaign.scene
    yield from scene.prepared
    for check in find_rolled_checks(scene.read_aloud):
        yield Written("read_aloud", check, target_of(campaign, check))
    for check in find_rolled_checks(scene.notes):
        yield Written("notes", check, target_of(campaign, check))
    yield from scene.challenges
    for thing in scene.concealed:
        yield thing
        if thing.trap and thing.trap.disarm is not None and thing.trap.state == "armed":
            yield Disarming(thing, thing.trap.disarm)
    yield from scene.topics
    if scene.route:
        yield scene.route
    yield from _talks(campaign, listeners(campaign))
    if has_sneak(scene):
        yield Sneaking(watchers(campaign))


def _talks(campaign: Campaign, npcs: list[Character]) -> Iterator[Talking]:
    alike: dict[object, list[Character]] = {}
    for npc in npcs:
        insight = campaign.passive(npc, campaign.rules.roles.insight)
        sways = frozenset(npc.standing.sways.items())
        alike.setdefault((_stem(npc), campaign.attitude(npc), insight, sways, npc.standing.tried), []).append(npc)
    for copies in alike.values():
        yield Talking(called(copies), copies)


def called(copies: Sequence[Character]) -> str:
    """One name for numbered copies, such as “Guard ×4”."""
    return copies[0].name if len(copies) == 1 else f"{_stem(copies[0])} ×{len(copies)}"


def _stem(npc: Character) -> str:
    return re.sub(r" \d+$", "", npc.name)


def places(campaign: Campaign, source: Source) -> Sequence[int]:
    """The DCs or levels that it could be given, easiest first. One that has no target has none."""
    match source:
        case Written(has_dc=True) | Concealed() | Disarming():
            return _WRITABLE_DCS
        case Route() | Sneaking():
            return ()
        case Talking() if not campaign.rules.talk.has_target:
            return ()
    return campaign.rules.reach(_WRITABLE_DCS[0], _WRITABLE_DCS[-1])


def describe_place(campaign: Campaign, source: Source, place: int) -> str:
    match source:
        case Written(has_dc=True) | Concealed() | Disarming():
            return f"DC {place}"
        case Written(target=None) | Topic() | Talking():
            return f"The whole scene at {campaign.rules.describe(campaign.rules.target_at(place))}"
    return campaign.rules.describe(campaign.rules.target_at(place))


def retargeted(campaign: Campaign, source: Source, place: int) -> Request:
    """The request that gives it this DC or level. A topic, a talk and a bare check in the text have the scene's."""
    scene = campaign.scene
    match source:
        case Written("notes", check, Target()):
            return EditScene(scene.id, notes=_rewritten(scene.notes, check, place))
        case Written(_, check, Target()):
            return EditScene(scene.id, read_aloud=_rewritten(scene.read_aloud, check, place))
        case Concealed():
            return Conceal(source.name, place, source.name, scene.id, source.skills, source.trap)
        case Disarming(thing, _):
            trap = thing.trap and replace(thing.trap, disarm=place)
            return Conceal(thing.name, thing.dc, thing.name, scene.id, thing.skills, trap)
    target = campaign.rules.target_at(place)
    match source:
        case Prepared():
            shifts = source.target.shifts if source.target else ()
            return Prepare(replace(source, target=replace(target, shifts=shifts), targets={}), source.name, scene.id)
        case Challenge():
            target = replace(target, shifts=source.target.shifts)
            return SetChallenge(source.name, source.needs, source.shared, target, source.skills, source.name, scene.id)
    return EditScene(scene.id, target=target)


def _number(check: RoomCheck) -> int:
    return check.written.dc if check.level is None else check.level


def _rewritten(text: str, check: RoomCheck, place: int) -> str:
    """The text with that one DC or level changed."""
    written = check.written
    for number in re.compile(rf"(?<![0-9]){_number(check)}(?![0-9])").finditer(text, written.start, written.end):
        changed = f"{text[: number.start()]}{place}{text[number.end() :]}"
        if any(each.written.start == written.start and _number(each) == place for each in find_rolled_checks(changed)):
            return changed
    raise Refusal("This number cannot be rewritten for you. Change it in the text.")
