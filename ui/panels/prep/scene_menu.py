"""All that can be done to a scene as a whole."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from gmscreen.engine.request import Request
from gmscreen.features.scenes.contents import next_scene_name
from gmscreen.features.scenes.editing import AddScene, DuplicateScene, EditScene, MoveScene, RemoveScene, StartScene
from gmscreen.features.scenes.prep import PlanRoute
from gmscreen.model.campaign import Campaign
from gmscreen.model.scene import Scene
from gmscreen.players import sharing

from ...widgets.buttons import Act, Chip, MenuItem
from ...widgets.page import Page
from ...widgets.scene_menus import filing_items
from ...widgets.scene_rows import SceneRow, scene_rows

_ABOUT_REHEARSAL = "Play it through. Ending the rehearsal takes back all play, and keeps what you prepared."


def scene_menu(page: Page, scene: Scene) -> Iterator[MenuItem]:
    """The items for the scene that Prep has chosen."""
    key = scene.id
    word = page.rules.target_word
    yield Chip("Rename the scene…", partial(rename, page, key), icon="pencil")
    about = f"The target of any roll that names none. It is now {page.rules.describe(scene.target)}."
    yield Chip(
        f"Set the scene’s {word if word.isupper() else word.lower()}…",
        partial(_set_target, page),
        None,
        about,
        "gauge",
    )
    threat = page.play_on_click(EditScene(key, threat=not scene.threat))
    yield Chip("Threatening", threat, scene.threat, "The party is rushed or in danger, so nobody takes 10 or 20")
    yield from _journey_items(page, scene)
    yield None
    yield from filing_items(page, scene)
    yield Chip("Move earlier", _step(page, key, -1), icon="arrow-up")
    yield Chip("Move later", _step(page, key, 1), icon="arrow-down")
    yield None
    show = page.show_on_click(lambda: sharing.read_aloud(page.campaign, key))
    yield Chip("Show the players its read-aloud text", show, icon="monitor")
    if page.session.game.rehearsing:
        yield Chip("End the rehearsal", page.session.game.end_rehearsal, icon="drama")
    else:
        yield Chip("Rehearse this scene", partial(_rehearse, page, key), None, _ABOUT_REHEARSAL, "drama")
    yield Chip("Duplicate the scene", partial(_play_and_choose, page, DuplicateScene(key)), icon="copy")
    yield Chip(
        "Export the scene…", partial(_export, page, scene), None, "One file, with its NPCs and pictures", "file-down"
    )
    yield Chip("Remove the scene", partial(_remove, page, key), None, "Undo brings it back", "trash-2")


def adding_menu(page: Page) -> Iterator[Chip]:
    yield Chip("Add a scene…", partial(add_scene, page), icon="plus")
    yield Chip("Import an adventure…", partial(import_adventure, page), icon="file-up")
    yield Chip("Load a scene from a file…", partial(_load, page), None, "One that was exported", "folder-open")


def _journey_items(page: Page, scene: Scene) -> Iterator[Chip]:
    text = "Change its journey…" if scene.route else "Add a journey…"
    yield Chip(text, partial(_plan_route, page, scene), None, "It begins when the scene does", "footprints")
    if scene.route:
        yield Chip("Remove its journey", page.play_on_click(PlanRoute(None, scene.id)), icon="x")


def _plan_route(page: Page, scene: Scene) -> None:
    from ...forms.scene import plan_route

    plan_route(page, scene.id, scene.route)


def _set_target(page: Page) -> None:
    from ...forms.scene import set_difficulty

    set_difficulty(page)


def rename(page: Page, key: int) -> None:
    from ...widgets.form import Form

    form = Form(page.session, "Rename the scene")
    name = form.line("Name", page.campaign.scene_or_live(key).name)
    form.plays(page, "Rename", lambda: EditScene(key, name=name.text()))


def add_scene(page: Page) -> None:
    """Ask for a name, and add the scene at the end of the chosen one's chapter."""
    from ...widgets.form import Form

    chosen = page.campaign.scenes[page.session.prepared]
    chapter = "" if chosen.is_note else chosen.chapter
    form = Form(page.session, "A new scene", f"It goes at the end of {chapter}." if chapter else "")
    name = form.name("", next_scene_name(page.campaign))
    form.plays(page, "Add the scene", lambda: AddScene(name.text(), chapter=chapter), partial(_choose_newest, page))


def import_adventure(page: Page) -> None:
    from ...windows.adventure import AdventureWindow

    page.open(AdventureWindow)


def _choose_newest(page: Page) -> None:
    page.session.prepare(max(page.campaign.scenes))


def _play_and_choose(page: Page, request: Request) -> None:
    page.play(request, partial(_choose_newest, page))


def _remove(page: Page, key: int) -> None:
    """Remove a scene, and choose the one that takes its place in the list."""
    listed = [row.scene for row in scene_rows(page.campaign) if row.scene is not None]
    place = listed.index(key)
    others = [*listed[place + 1 :], *reversed(listed[:place])]
    page.play(RemoveScene(key), lambda: page.session.prepare(others[0]))


def _rehearse(page: Page, key: int) -> None:
    if page.attempt(page.session.game.rehearse):
        page.play(StartScene(key), partial(page.session.panel_wanted.emit, "room"))


def _export(page: Page, scene: Scene) -> None:
    from gmscreen.storage import exchange

    from ...widgets import file_work, files

    def write(path: Path) -> None:
        work = partial(exchange.export_scene, page.campaign, scene.id, path, page.session.game.attachments)
        file_work.run(page, f"Writing {path.name}…", work, lambda _: None)

    files.save_as(page, "Export the scene", scene.name, ".json", write)


def _load(page: Page) -> None:
    from gmscreen.storage import exchange

    from ...widgets import file_work, files

    def add(request: Request) -> None:
        if file_work.is_open(page):
            page.play(request, partial(_choose_newest, page))

    def read(path: Path) -> None:
        work = partial(exchange.read_scene, page.campaign, path, page.session.game.attachments)
        file_work.run(page, f"Reading {path.name}…", work, add)

    files.open_file(page, "Load a scene", "Scenes (*.json)", read)


def _step(page: Page, key: int, step: int) -> Act | None:
    """What moves a scene past its neighbour in the list or, at the edge of its chapter, into the next."""
    rows = [row for row in scene_rows(page.campaign) if row.scene is not None]
    place = [row.scene for row in rows].index(key)
    if not 0 <= place + step < len(rows) or rows[place + step].is_note != rows[place].is_note:
        return None
    neighbour = rows[place + step]
    is_after = (step > 0) == (neighbour.chapter == rows[place].chapter)
    move = move_beside(page.campaign, key, neighbour, is_after=is_after)
    return page.play_on_click(move) if move else None


def move_beside(campaign: Campaign, key: int, beside: SceneRow, *, is_after: bool) -> MoveScene | None:
    """The request that puts a scene next to another, in its chapter or among the notes. None if it is there."""
    if beside.scene == key:
        return None
    scene = campaign.scenes[key]
    order = [*campaign.scenes, None]
    others = [each for each in order if each != key]
    before = others[others.index(beside.scene) + is_after]
    chapter = None if beside.is_note or beside.chapter == scene.chapter else beside.chapter
    is_note = None if beside.is_note == scene.is_note else beside.is_note
    if before == order[order.index(key) + 1] and chapter is None and is_note is None:
        return None
    return MoveScene(key, before, chapter, is_note)
