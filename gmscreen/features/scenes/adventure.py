"""Bringing an adventure's rooms into the campaign, or bringing them up to date."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.engine.request import Context, Done, Request, done
from gmscreen.errors import Refusal
from gmscreen.features.scenes.editing import StartScene
from gmscreen.features.scenes.occupants import Casting
from gmscreen.features.scenes.words import has_key
from gmscreen.formatting import count
from gmscreen.model import soundness
from gmscreen.model.actions import Action
from gmscreen.model.adventure import Adventure, Room
from gmscreen.model.campaign import Campaign, new_campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import Said
from gmscreen.model.imported_text import fingerprint, is_as_imported
from gmscreen.model.scene import Concealed, Scene

_ABOUT_THE_WHOLE = re.compile(r"\b(?:introduction|background|overview|synopsis|summary|features|hooks?|map)$", re.I)


class ImportAdventure(Request, frozen=True):
    """A room that came in before gets the new text and traps, and keeps all that was played or added in it.

    A text that the GM has edited since stays hers, unless its room is among `overwritten`.
    """

    adventure: Adventure
    hostile: bool = False
    start: bool = False
    renamed: Mapping[int, str] = {}  # the GM’s own names, by the room's place in the adventure
    overwritten: tuple[int, ...] = ()  # places, likewise

    def play(self, campaign: Campaign, context: Context) -> Done:
        rooms = self.adventure.rooms
        if not rooms:
            raise Refusal("No room is chosen to import.")
        earlier = earlier_scenes(campaign, rooms)
        added = len(rooms) - len(earlier)
        after, scenes = self._with_rooms(campaign, earlier)
        casting = Casting(after, self.adventure, self.hostile)
        scenes = [casting.fill(scenes[place], room, earlier.get(place)) for place, room in enumerate(rooms)]
        after = replace(casting.finished(again=bool(earlier)), scenes=_in_order(campaign, scenes))
        soundness.check(after)
        changes: list[Change] = []
        if added:
            changes.append(Said(count(added, "new room")))
        if earlier:
            changes.append(Said(f"{count(len(earlier), 'room')} updated"))
        edited = {place for place, scene in earlier.items() if edited_texts(scene, rooms[place])}
        if kept := edited.difference(self.overwritten):
            changes.append(Said(f"Your own text is kept in {count(len(kept), 'room')}"))
        if newcomers := len(after.cast) - len(campaign.cast):
            changes.append(Said(count(newcomers, "new NPC")))
        if self.start:
            first = scenes[first_room(rooms)]
            after, started = StartScene(first.id).play(after, context)
            changes += [Said(f"Now in {first.name}"), *started.changes]
        return done(after, Action.IMPORT, subject=f"an adventure of {count(len(rooms), 'room')}", changes=changes)

    def _with_rooms(self, campaign: Campaign, earlier: Mapping[int, Scene]) -> tuple[Campaign, list[Scene]]:
        """A scene for each room, and the campaign with their ids used up."""
        limits.at_most("scenes", len(self.adventure.rooms), limits.SCENES)
        spare = _untouched_opening(campaign)
        taken = {names.fold(scene.name) for scene in campaign.scenes.values() if scene is not spare}
        next_id = campaign.next_id
        scenes = []
        for place, room in enumerate(self.adventure.rooms):
            source = names.tidy(room.name, "A room")
            scene = earlier.get(place)
            if scene is None and spare:
                scene = Scene(spare.id, "", campaign.scene.target)
                spare = None
            elif scene is None:
                scene = Scene(next_id, "", campaign.scene.target)
                next_id += 1
            if not scene.name or place in self.renamed:
                taken.discard(names.fold(scene.name))
                scene = replace(scene, name=_claim(names.tidy(self.renamed.get(place, source), "A room"), taken))
            kept = edited_texts(scene, room) if place in earlier and place not in self.overwritten else {}
            scenes.append(_written(replace(scene, imported_as=source), room, kept))
        return replace(campaign, next_id=next_id), scenes


def first_room(rooms: Sequence[Room]) -> int:
    """The place of the room where play begins, which is past any introduction."""
    places = [place for place, room in enumerate(rooms) if not _ABOUT_THE_WHOLE.search(room.name)]
    keyed = [place for place in places if has_key(rooms[place].name)]
    # The text under the adventure's title has no telling name, but nothing to read aloud either.
    described = [place for place in places[:2] if rooms[place].read_aloud]
    return (keyed or described or places or [0])[0]


def earlier_scenes(campaign: Campaign, rooms: Sequence[Room]) -> dict[int, Scene]:
    """The scenes that these rooms would update, by the room's place.

    Two adventures may each have an “Entrance”. So where few of the names are known, the texts must be alike too.
    """
    imported = [scene for scene in campaign.scenes.values() if scene.imported_as]
    by_source = defaultdict(list)
    for scene in imported:
        by_source[names.fold(scene.imported_as)].append(scene)
    known = sum(names.fold(room.name) in by_source for room in rooms)
    same_adventure = known * 2 > min(len(rooms), len(imported))
    found = {}
    for place, room in enumerate(rooms):
        candidates = by_source.get(names.fold(room.name))
        if not candidates:
            continue
        likeness = [_likeness(scene, room) for scene in candidates]
        if same_adventure or max(likeness) >= 0.5:
            found[place] = candidates.pop(likeness.index(max(likeness)))
    return found


def edited_texts(scene: Scene, room: Room) -> dict[str, str]:
    """The GM's own texts that this room's would replace, by their field."""
    texts = (("read_aloud", scene.read_aloud, room.read_aloud), ("notes", scene.notes, room.notes))
    return {
        kind: old for kind, old, new in texts if old.split() != new.split() and not is_as_imported(scene, kind, old)
    }


def _likeness(scene: Scene, room: Room) -> float:
    """The share of their words that both have."""
    old = {*scene.read_aloud.split(), *scene.notes.split()}
    new = {*room.read_aloud.split(), *room.notes.split()}
    if old == new:
        return 1
    return len(old & new) / len(old | new)


def _untouched_opening(campaign: Campaign) -> Scene | None:
    """The scene that every campaign starts with, if it is still empty."""
    blank = new_campaign(campaign.name, campaign.rule_set).scene
    opening = campaign.scenes.get(blank.id)
    if opening and replace(opening, target=blank.target) == blank:
        return opening
    return None


def _claim(name: str, taken: set[str]) -> str:
    """The name, numbered if it has to be. It is added to the folded names in `taken`."""
    free = name
    number = 1
    while names.fold(free) in taken:
        number += 1
        free = names.numbered(name, number)
    taken.add(names.fold(free))
    return free


def _written(scene: Scene, room: Room, kept: Mapping[str, str]) -> Scene:
    try:
        notes = names.prose(room.notes)
        read_aloud = names.prose(room.read_aloud)
    except Refusal as refusal:
        raise Refusal(f"{scene.name}: {refusal} Split the room.") from None
    return replace(
        scene,
        notes=kept.get("notes", notes),
        read_aloud=kept.get("read_aloud", read_aloud),
        concealed=_hidden_things(scene.concealed, room.traps),
        imported_texts=(fingerprint("notes", notes), fingerprint("read_aloud", read_aloud)),
    )


def _hidden_things(old: Iterable[Concealed], new: Iterable[Concealed]) -> tuple[Concealed, ...]:
    """The text's traps, each as play has left it, beside whatever else is hidden there."""
    things = {names.fold(thing.name): thing for thing in old}
    taken: set[str] = set()
    for thing in new:
        thing = replace(thing, name=_claim(names.tidy(thing.name, "A trap"), taken))
        key = names.fold(thing.name)
        if played := things.get(key):
            thing = replace(thing, found_by=played.found_by, trap=thing.trap or played.trap)
            if thing.dc == played.dc:
                thing = replace(thing, noticed_by=played.noticed_by)
            if thing.trap and (was := played.trap):
                trap = replace(thing.trap, state=was.state, successes=was.successes, failures=was.failures)
                thing = replace(thing, trap=replace(trap, needs=trap.needs or was.needs))
        things[key] = thing
    return tuple(things.values())


def _in_order(campaign: Campaign, rooms: Sequence[Scene]) -> dict[int, Scene]:
    """Known scenes keep their places. A new room follows the room before it in the text."""
    order = dict(campaign.scenes)
    following: dict[int, list[Scene]] = defaultdict(list)
    previous = next(reversed(order))
    for scene in rooms:
        if scene.id in order:
            order[scene.id] = scene
            previous = scene.id
        else:
            following[previous].append(scene)
    return {scene.id: scene for known in order.values() for scene in (known, *following[known.id])}
