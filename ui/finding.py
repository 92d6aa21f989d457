"""What the search box finds by name: the menus' actions, each panel's, the scenes and the people here."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from PySide6.QtCore import QObject, QTimer

from gmscreen.features.scenes.contents import chapters_of, notes_of
from gmscreen.model.scene import Scene

from .actions import WindowAction
from .docks import Dock
from .widgets.buttons import Act, Chip, MenuItem, Submenu
from .widgets.page import Page
from .widgets.scene_menus import open_scene


class Finder(QObject):
    """It gathers the actions once for each state of the table, since it is asked at every key."""

    def __init__(self, page: Page, docks: Mapping[str, Dock]) -> None:
        super().__init__(page)
        self.menu_actions: list[WindowAction] = []
        self._page = page
        self._docks = docks
        self._gathered: list[WindowAction] | None = None
        page.session.changed.connect(self.forget)
        page.session.prepared_changed.connect(self.forget)

    def forget(self) -> None:
        self._gathered = None

    def _searched_docks(self) -> list[Dock]:
        return [dock for name, dock in self._docks.items() if name != "scenes" or dock.is_open]

    def get_ready(self) -> None:
        """Build the panels that have not been seen yet, one between each two events, so that no key waits for all."""
        dock = next((dock for dock in self._searched_docks() if not dock.is_built), None)
        if dock:
            dock.panel.menu()
            QTimer.singleShot(0, self, self.get_ready)

    def find(self, text: str) -> list[WindowAction]:
        """The actions of whose names the typed words are the starts."""
        if self._gathered is None:
            self._gathered = [*self.menu_actions, *self._of_panels(), *self._of_the_campaign()]
        return [action for action in self._gathered if action.is_found_by(text)]

    def _of_panels(self) -> Iterator[WindowAction]:
        for dock in self._searched_docks():
            yield from _flattened(dock, dock.about.title, dock.panel.menu())

    def _of_the_campaign(self) -> Iterator[WindowAction]:
        session = self._page.session
        if session.is_preparing:
            for scene in session.campaign.scenes.values():
                path = f"Prepare › {scene.chapter}" if scene.chapter else "Prepare"
                yield WindowAction(path, scene.name, "", partial(session.prepare, scene.id), opens_scene=True)
            return
        for chapter, rooms in chapters_of(session.campaign):
            path = f"Go to › {chapter}" if chapter else "Go to"
            for room in rooms:
                if room.id != session.campaign.live:
                    yield self._opening(path, room)
        for note in notes_of(session.campaign):
            yield self._opening("Read the note", note)
        for who in session.campaign.present:
            yield WindowAction("Select", who.name, "", partial(session.select, [who.id]))

    def _opening(self, path: str, scene: Scene) -> WindowAction:
        return WindowAction(path, scene.name, "", partial(open_scene, self._page, scene.id), opens_scene=True)


def _flattened(dock: Dock, path: str, items: Iterable[MenuItem]) -> Iterator[WindowAction]:
    for item in items:
        if isinstance(item, Submenu):
            yield from _flattened(dock, f"{path} › {item.text}", item.items)
        elif isinstance(item, Chip) and item.act:
            yield WindowAction(path, item.text, "", partial(_in_sight, dock, item.act))


def _in_sight(dock: Dock, act: Act) -> None:
    """Do a panel's action with the panel in sight, since that is where it is answered or refused."""
    dock.reveal()
    act()
