"""Bringing a scene's texts and traps up to date from its room, without undoing what the GM has edited."""

from collections.abc import Iterable
from itertools import chain

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.features.scenes.recognising import has_imported_text
from gmscreen.model.adventure import Room
from gmscreen.model.origins import merged_fields
from gmscreen.model.pictures import Picture
from gmscreen.model.scene import Concealed, RoomOrigin, Scene
from gmscreen.prose.traps import find_traps


def revised(scene: Scene, room: Room, overwrite: bool) -> Scene:
    """The scene with the room's texts and traps. Edited ones stay unless `overwrite`; what was played always stays."""
    try:
        notes = names.prose(room.notes)
        read_aloud = names.prose(room.read_aloud)
    except Refusal as refusal:
        raise Refusal(f"{scene.name}: {refusal} Split the room.") from None
    if not overwrite and not has_imported_text(scene, "notes", scene.notes):
        notes = scene.notes
    if not overwrite and not has_imported_text(scene, "read_aloud", scene.read_aloud):
        read_aloud = scene.read_aloud
    scene = replace(scene, notes=notes, read_aloud=read_aloud, concealed=_revised_traps(scene, room, overwrite))
    return replace(_refiled(scene, room), page=room.page or scene.page, pictures=_revised_pictures(scene, room))


def _refiled(scene: Scene, room: Room) -> Scene:
    """The scene in the room's chapter, and a note if the room is one, unless the GM has changed either."""
    origin = scene.origin or RoomOrigin(0)
    return replace(
        scene,
        chapter=room.chapter if scene.chapter == origin.chapter else scene.chapter,
        is_note=room.is_note if scene.is_note == origin.is_note else scene.is_note,
    )


def _revised_pictures(scene: Scene, room: Room) -> tuple[Picture, ...]:
    """The room's pictures, without those that the GM removed, and with those that the GM added or captioned."""
    originals = {picture.file: picture for picture in scene.origin.pictures} if scene.origin else {}
    current = {picture.file: picture for picture in scene.pictures}
    pictures = {each.file: each for each in room.pictures if each.file in current or each.file not in originals}
    pictures |= {file: picture for file, picture in current.items() if picture != originals.get(file)}
    return tuple(pictures.values())


def has_edits(scene: Scene, room: Room) -> bool:
    """Whether an update keeps a text or a trap of the GM's that the room would have replaced."""
    texts = (("notes", scene.notes, room.notes), ("read_aloud", scene.read_aloud, room.read_aloud))
    if any(old.split() != new.split() and not has_imported_text(scene, kind, old) for kind, old, new in texts):
        return True
    return _revised_traps(scene, room, overwrite=False) != _revised_traps(scene, room, overwrite=True)


def claim_name(name: str, taken: set[str]) -> str:
    """The name, numbered if it has to be. It is added to the folded names in `taken`."""
    free = name
    number = 1
    while names.fold(free) in taken:
        number += 1
        free = names.numbered(name, number)
    taken.add(names.fold(free))
    return free


def claim_room_name(name: str, chapter: str, taken: set[str]) -> str:
    """Like `claim_name`, but a second “Area 1” is told by its chapter, or else is “Area 1 (2)”."""
    candidates = [name]
    if chapter:
        candidates.append(f"{name} ({chapter})")
    numbered = (f"{name} ({number})" for number in range(2, len(taken) + 2) if name[-1].isdigit())
    free = (each for each in chain(candidates, numbered) if len(each) <= limits.NAME and names.fold(each) not in taken)
    return claim_name(next(free, name), taken)


def named_apart(traps: Iterable[Concealed]) -> tuple[Concealed, ...]:
    taken: set[str] = set()
    return tuple(replace(thing, name=claim_name(names.tidy(thing.name, "A trap"), taken)) for thing in traps)


def _imported_traps(scene: Scene, room: Room) -> tuple[Concealed, ...]:
    """The traps that the last import gave. Without an origin, they are read again from the text that it gave."""
    if scene.origin:
        return scene.origin.traps
    if not scene.imported_as:
        return ()
    if has_imported_text(scene, "notes", scene.notes) and scene.notes.split() != room.notes.split():
        return named_apart(find_traps(scene.notes))
    return named_apart(room.traps)


def _revised_traps(scene: Scene, room: Room, overwrite: bool) -> tuple[Concealed, ...]:
    things = {names.fold(thing.name): thing for thing in scene.concealed}
    originals = {names.fold(thing.name): thing for thing in _imported_traps(scene, room)}
    renamed = {thing.trap.text: key for key, thing in things.items() if thing.trap and key not in originals}
    for new in named_apart(room.traps):
        key = names.fold(new.name)
        original = originals.pop(key, None)
        if key not in things and original and original.trap and original.trap.text:
            key = renamed.get(original.trap.text, key)
        if key not in things:
            if original is None or overwrite:
                things[key] = new
        elif overwrite:
            things[key] = _merged_trap(things[key].unplayed(), things[key], replace(new, name=things[key].name))
        elif original:
            things[key] = _merged_trap(original, things[key], new)
    # A trap that the text no longer has goes too, unless it has been edited, found or sprung.
    return tuple(thing for key, thing in things.items() if originals.get(key) != thing)


def _merged_trap(original: Concealed, current: Concealed, new: Concealed) -> Concealed:
    """The new trap, with each field that the GM or play has changed since the original."""
    merged = merged_fields(original, current, new)
    if original.trap and current.trap and new.trap:
        merged = replace(merged, trap=merged_fields(original.trap, current.trap, new.trap))
    if merged.dc != current.dc:
        return replace(merged, noticed_by=())  # Against another DC, the passives are asked afresh.
    return merged
