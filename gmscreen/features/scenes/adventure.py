"""Bringing an adventure's rooms into the campaign, or bringing them up to date."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import ceil
from typing import Literal

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.engine.request import Context, Done, Request, done, planning
from gmscreen.errors import Refusal
from gmscreen.features.maps.editing import AddMap
from gmscreen.features.scenes.editing import StartScene
from gmscreen.features.scenes.occupants import NpcMaker, creature_fingerprint, occupant_counts
from gmscreen.features.scenes.recognising import Recognised, recognise, room_fingerprints, word_sample
from gmscreen.features.scenes.revising import claim_room_name, has_edits, named_apart, revised
from gmscreen.features.scenes.words import has_key
from gmscreen.formatting import count
from gmscreen.model import soundness
from gmscreen.model.actions import Action
from gmscreen.model.adventure import Adventure, Room
from gmscreen.model.campaign import Campaign, new_campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import Said
from gmscreen.model.events import Event
from gmscreen.model.kinds import Kind
from gmscreen.model.origins import fingerprint
from gmscreen.model.pictures import Picture
from gmscreen.model.scene import RoomOrigin, Scene
from gmscreen.rules.sheet import Sheet

RoomFate = Literal["new", "updated", "edited", "removed"]
_ABOUT_THE_WHOLE = re.compile(r"\b(?:introduction|background|overview|synopsis|summary|features|hooks?|map)$", re.I)
_CONTENTS_PER_SCENE = 100


class ImportAdventure(Request, frozen=True):
    """Add an adventure's rooms as scenes, or update those that an earlier import of it made.

    Whatever the GM has edited, renamed, moved or removed since stays so. Rooms are given by their index.
    """

    adventure: Adventure
    hostile: bool = False
    start: bool = False  # go to the first room, unless the party is in this adventure already
    renamed: Mapping[int, str] = {}  # the names that the GM gave in the preview
    overwritten: tuple[int, ...] = ()  # the rooms whose texts and traps replace the GM's, or which are brought back
    as_read: tuple[Room, ...] = ()  # the file's own version of each room that was changed in the preview
    # By folded name, the kinds of creatures that do not take a block of the adventure's. None leaves them blank.
    kinds: Mapping[str, Kind | None] = {}
    maps: tuple[Picture, ...] = ()  # those of the rooms' pictures that also become maps
    finds_opponents: bool = False  # the new NPCs whom a room sets against the party start hostile

    def files(self) -> set[str]:
        """The pictures and PDFs that must be kept before this is played."""
        rooms = self.adventure.rooms
        pages = {room.page.file for room in rooms if room.page}
        return pages | {picture.file for room in rooms for picture in room.pictures}

    def check(self, campaign: Campaign) -> None:
        """Raise whatever playing this would, so that no file is kept for an import that is then refused."""
        self.play(campaign, planning())

    def fates(self, campaign: Campaign) -> list[RoomFate]:
        """What the import does with each room, before `overwritten` has its say."""
        return self._fates(recognise(campaign, self.adventure))

    def play(self, campaign: Campaign, context: Context) -> Done:
        rooms = self.adventure.rooms
        if not rooms:
            raise Refusal("No room is chosen to import.")
        limits.at_most("scenes", len(rooms), limits.SCENES)
        for kind in filter(None, self.kinds.values()):
            soundness.check_kind(campaign.rules, kind)
        known = recognise(campaign, self.adventure)
        scenes, next_id = self._scenes(campaign, known)
        maker = NpcMaker(
            replace(campaign, next_id=next_id), self.adventure, known, self.hostile, self.kinds, self.finds_opponents
        )
        contents = self._contents(known)
        hands = min(len(scenes), ceil(len(contents) / _CONTENTS_PER_SCENE))
        for turn, (index, scene) in enumerate(scenes.items()):
            scene = revised(scene, rooms[index], overwrite=index not in known.scenes or index in self.overwritten)
            scene = replace(scene, cast=maker.cast_of(rooms[index], known.scenes.get(index)))
            scenes[index] = self._with_origin(scene, rooms[index], known, contents[turn % hands :: hands])
        after = replace(maker.finished(), scenes=_in_order(campaign, list(scenes.values())))
        soundness.check(after)
        changes = self._summary(known, len(after.cast) - len(campaign.cast))
        newcomers = (who for who in after.cast.values() if who.id not in campaign.cast)
        if blank := dict.fromkeys(names.unnumbered(who.name) for who in newcomers if who.sheet == Sheet()):
            changes.append(Said(f"No numbers for {names.listed(blank)}"))
        after = self._with_maps(after, list(scenes.values()), context)
        if new_maps := len(after.maps) - len(campaign.maps):
            changes.append(Said(count(new_maps, "new map")))
        filed = [replace(rooms[index], is_note=scene.is_note) for index, scene in scenes.items()]
        has_a_room = not all(room.is_note for room in filed)
        if self.start and has_a_room and all(scene.id != campaign.live for scene in known.scenes.values()):
            first = list(scenes.values())[first_room(filed)]
            after, started = StartScene(first.id).play(after, context)
            changes += [Said(f"Now in {first.name}"), *started.changes]
        return done(after, Action.IMPORT, subject=f"an adventure of {rooms_and_notes(rooms)}", changes=changes)

    def _with_maps(self, campaign: Campaign, scenes: Sequence[Scene], context: Context) -> Campaign:
        """Add the maps that are new. Where there are several, each is pinned to its room, which then opens on it."""
        for picture in self.maps:
            home = next((scene for scene in scenes if picture.file in (each.file for each in scene.pictures)), None)
            if home is None or any(each.picture.file == picture.file for each in campaign.maps.values()):
                continue
            is_one_of_many = len(self.maps) > 1 or bool(campaign.maps)
            name = home.name if len(self.maps) > 1 else self.adventure.title[: limits.NAME] or home.chapter or "Map"
            pinned = home.id if is_one_of_many and not home.is_note else None
            name = names.unused(name, (each.name for each in campaign.maps.values()))
            campaign, _ = AddMap(picture, name, pinned).play(campaign, context)
        return campaign

    def _fates(self, known: Recognised) -> list[RoomFate]:
        fates: list[RoomFate] = []
        for index, room in enumerate(self.adventure.rooms):
            if scene := known.scenes.get(index):
                fates.append("edited" if has_edits(scene, room) else "updated")
            else:
                fates.append("removed" if index in known.removed else "new")
        return fates

    def _summary(self, known: Recognised, new_npcs: int) -> list[Change]:
        kept = Counter(fate for index, fate in enumerate(self._fates(known)) if index not in self.overwritten)
        absent = {*known.scenes, *known.removed.difference(self.overwritten)}
        added = Counter(room.is_note for index, room in enumerate(self.adventure.rooms) if index not in absent)
        lines = (
            (added[False], count(added[False], "new room")),
            (added[True], count(added[True], "new note")),
            (len(known.scenes), f"{count(len(known.scenes), 'room')} updated"),
            (kept["edited"], f"Your edits are kept in {count(kept['edited'], 'room')}"),
            (kept["removed"], f"Left out {count(kept['removed'], 'room')} that you removed"),
            (new_npcs, count(new_npcs, "new NPC")),
        )
        return [Said(text) for number, text in lines if number]

    def _scenes(self, campaign: Campaign, known: Recognised) -> tuple[dict[int, Scene], int]:
        """A named scene, old or empty, for each room that is to be imported; and the next free id."""
        spare = _untouched_opening(campaign)
        next_id = campaign.next_id
        scenes = {}
        first = first_room(self.adventure.rooms)
        for index, room in enumerate(self.adventure.rooms):
            if scene := known.scenes.get(index):
                follows_source = scene.name == scene.imported_as and scene.name != names.tidy(room.name, "A room")
                scenes[index] = replace(scene, name="") if follows_source or index in self.renamed else scene
            elif index in known.removed and index not in self.overwritten:
                continue
            elif spare and index == first and not room.is_note:
                scenes[index] = Scene(spare.id, "", campaign.scene.target)
            else:
                scenes[index] = Scene(next_id, "", campaign.scene.target)
                next_id += 1
        every_scene = {**campaign.scenes, **{scene.id: scene for scene in scenes.values()}}
        taken = {names.fold(scene.name) for scene in every_scene.values()}
        for index, scene in scenes.items():
            if not scene.name:
                name = names.tidy(self.renamed.get(index, self.adventure.rooms[index].name), "A room")
                scenes[index] = replace(scene, name=claim_room_name(name, self.adventure.rooms[index].chapter, taken))
        return scenes, next_id

    def _contents(self, known: Recognised) -> tuple[int, ...]:
        """The fingerprints of the adventure's rooms and stat blocks, past and present, for `RoomOrigin.contents`."""
        entries = {
            *known.contents,
            *room_fingerprints([room.name for room in self.adventure.rooms]),
            *room_fingerprints([room.name for room in self.as_read]),
            *(creature_fingerprint(creature.name) for creature in self.adventure.creatures),
        }
        return tuple(sorted(entries))

    def _with_origin(self, scene: Scene, room: Room, known: Recognised, contents: tuple[int, ...]) -> Scene:
        """Record the room as the file has it, so that changes made in the preview count as the GM's edits."""
        room = next((read for read in self.as_read if (read.name, read.chapter) == (room.name, room.chapter)), room)
        occupants = occupant_counts(room) | Counter(scene.origin.occupants if scene.origin else {})
        origin = RoomOrigin(
            known.adventure,
            self.adventure.title,
            self.adventure.file,
            word_sample(room.read_aloud, room.notes),
            named_apart(room.traps),
            dict(occupants),
            contents,
            room.chapter,
            room.is_note,
            room.pictures,
        )
        texts = (fingerprint("notes", names.prose(room.notes)), fingerprint("read_aloud", names.prose(room.read_aloud)))
        return replace(scene, imported_as=names.tidy(room.name, "A room"), imported_texts=texts, origin=origin)

    def as_preparation(self, campaign: Campaign, event: Event) -> Request | None:
        return replace(self, start=False)


def rooms_and_notes(rooms: Sequence[Room]) -> str:
    """How many there are of each, as in “12 rooms and 3 notes”."""
    notes = sum(room.is_note for room in rooms)
    numbers = {"room": len(rooms) - notes, "note": notes}
    return " and ".join(count(number, noun) for noun, number in numbers.items() if number)


def first_room(rooms: Sequence[Room]) -> int:
    """The index of the room where play begins, which is past any note or introduction."""
    real = [place for place, room in enumerate(rooms) if not room.is_note]
    places = [place for place in real if not _ABOUT_THE_WHOLE.search(rooms[place].name)]
    if real and len(real) < len(rooms):  # The background has been set apart, so an unnumbered room is a room too.
        return (places or real)[0]
    keyed = [place for place in places if has_key(rooms[place].name)]
    # The text under the adventure's title has no telling name, but nothing to read aloud either.
    described = [place for place in places[:2] if rooms[place].read_aloud]
    return (keyed or described or places or [0])[0]


def _untouched_opening(campaign: Campaign) -> Scene | None:
    """The scene that every campaign starts with, if it is still empty."""
    blank = new_campaign(campaign.name, campaign.rule_set).scene
    opening = campaign.scenes.get(blank.id)
    if opening and replace(opening, target=blank.target) == blank:
        return opening
    return None


def _in_order(campaign: Campaign, rooms: Sequence[Scene]) -> dict[int, Scene]:
    """All the scenes in order of play. Known ones keep their places, and a new room follows the one before it."""
    order = dict(campaign.scenes)
    following: dict[int, list[Scene]] = defaultdict(list)
    first_known = next((place for place, scene in enumerate(rooms) if scene.id in order), 0)
    leading = {rooms[first_known].id: rooms[:first_known]} if rooms else {}
    previous = next(reversed(order))
    for scene in rooms[first_known:]:
        if scene.id in order:
            order[scene.id] = scene
            previous = scene.id
        else:
            following[previous].append(scene)
    runs = ((*leading.get(known.id, ()), known, *following[known.id]) for known in order.values())
    return {scene.id: scene for run in runs for scene in run}
