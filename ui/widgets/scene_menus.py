"""Choosing a scene. Rooms are listed by chapter and notes apart, and a note is read without going there."""

from collections.abc import Iterator
from functools import partial

from gmscreen.features.scenes.contents import chapters_of, notes_of
from gmscreen.features.scenes.editing import EditScene, StartScene
from gmscreen.features.scenes.words import in_order
from gmscreen.model.scene import Scene

from .buttons import Caption, Chip, MenuItem, Submenu
from .page import Page
from .text import short

_MOST_UNFOLDED = 20  # With more rooms, the other chapters fold into submenus.
_MOST_NOTES_UNFOLDED = 3
_LONGEST_NAME = 60


def open_scene(page: Page, scene: int) -> None:
    """Go to a room, or read a note."""
    if page.campaign.scene_or_live(scene).is_note:
        from ..windows.note import NoteWindow

        page.open(NoteWindow, scene)
    elif scene != page.campaign.live:
        page.play(StartScene(scene))


def scene_items(page: Page) -> Iterator[MenuItem]:
    campaign = page.campaign
    chapters = chapters_of(campaign)
    numbers = {scene.id: number for number, scene in enumerate((each for _, rooms in chapters for each in rooms), 1)}
    for place, (chapter, rooms) in enumerate(chapters):
        chips = [_room_chip(page, room, numbers[room.id]) for room in rooms]
        if chapter and len(numbers) > _MOST_UNFOLDED and not any(chip.on for chip in chips):
            yield Submenu(short(chapter, _LONGEST_NAME), chips, "book-open")
            continue
        if chapter or place:
            yield Caption(short(chapter, _LONGEST_NAME)) if chapter else None
        yield from chips
        if chapter and len(numbers) > _MOST_UNFOLDED:
            yield None
    notes = note_chips(page)
    if len(notes) > _MOST_NOTES_UNFOLDED:
        yield from (None, Submenu("Notes", notes, "notebook-text"))
    elif notes:
        yield Caption("Notes")
        yield from notes


def _room_chip(page: Page, room: Scene, number: int) -> Chip:
    name = short(in_order(number, room.name), _LONGEST_NAME)
    return Chip(name, partial(open_scene, page, room.id), room.id == page.campaign.live)


def note_chips(page: Page) -> list[Chip]:
    about = "Read it. The party stays where it is."
    notes = notes_of(page.campaign)
    return [Chip(short(each.name, _LONGEST_NAME), partial(open_scene, page, each.id), None, about) for each in notes]


def filing_items(page: Page, scene: Scene) -> list[MenuItem]:
    """The ways to change where a scene is listed."""
    flip = page.play_on_click(EditScene(scene.id, is_note=not scene.is_note))
    return [
        Chip("Set the chapter…", partial(_set_chapter, page, scene), icon="book-open"),
        Chip("Make this note a room", flip, icon="door-open")
        if scene.is_note
        else Chip("Make this room a note", flip, tip="A note is listed apart from the rooms", icon="notebook-text"),
    ]


def _set_chapter(page: Page, scene: Scene) -> None:
    from ..forms.scene import set_chapter

    set_chapter(page, scene)
