"""Prep's first column: the scenes by chapter, each with one word on its risk."""

from collections.abc import Iterator, Mapping
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QFrame, QLayout

from gmscreen.advice.adventure import RoomOdds
from gmscreen.model.campaign import Campaign

from ... import theme
from ...actions import native_keys
from ...session import Session
from ...widgets.arranging import column, row
from ...widgets.buttons import Act, Button, Chip, MenuItem, finish_current, pop_menu
from ...widgets.fields import Field
from ...widgets.page import Page
from ...widgets.scene_rows import SceneRow, scene_rows
from ...widgets.text import Text
from . import scene_menu
from .scene_view import SceneActs, SceneView

_FEW_SCENES = 12  # More than these get a box to find one by.
_ABOUT_IMPORT = "Bring in an adventure from a PDF, a Word file, Markdown or pasted text"


class _Guide(QFrame):
    """A card with the next step in an empty campaign."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("card")
        self._title = Text(bold=True, wrap=True)
        self._about = Text(tone="muted", wrap=True)
        self._buttons = [Button().may_shrink(), Button(look="quiet").may_shrink()]
        layout = column(self._title, self._about, *self._buttons, gap=6)
        layout.setContentsMargins(10, 10, 10, 8)
        self.setLayout(layout)

    def put(self, title: str, about: str, *chips: Chip) -> None:
        self._title.put(title)
        self._about.put(about)
        for button, chip in zip(self._buttons, chips, strict=True):
            button.fill(chip)
        self.show()


class SceneList(Page):
    def __init__(self, session: Session, odds: Mapping[int, RoomOdds], expand: Act) -> None:
        super().__init__(session)
        self._expand = expand
        self.view = SceneView(
            odds, SceneActs(self._choose, partial(scene_menu.rename, self), self._open_menu, self._drop)
        )
        self.finder = Field("Find a scene", "Find a scene")
        self.finder.setClearButtonEnabled(True)
        self.finder.textChanged.connect(self._list_scenes)
        self.finder.returnPressed.connect(self._choose_first_found)
        self._guide: _Guide | None = None
        self._listed: object = None  # all that the rows were made from
        self._rows: list[SceneRow] = []
        self.scroller.hide()
        self.frame.setContentsMargins(6, 0, 6, 8)
        self.frame.insertLayout(0, self._heading())
        self.frame.insertWidget(1, self.finder)
        self.frame.insertWidget(2, self.view, 1)

    def _heading(self) -> QLayout:
        about = f"See the risk of the whole adventure on one chart ({native_keys('Shift+F2')})"
        heading = row(
            (Text("Scenes", bold=True, scale=1.08), 1),
            Button("Expand", self._expand, about, "icon", "chart-bar"),
            Button("Import an adventure", partial(scene_menu.import_adventure, self), _ABOUT_IMPORT, "icon", "file-up"),
            Button(
                "Add a scene",
                partial(scene_menu.add_scene, self),
                "Add an empty scene, without going there",
                "icon",
                "plus",
            ),
            Button(
                "Scene menu",
                lambda: pop_menu(self, self.menu()),
                "All that can be done to the chosen scene",
                "icon",
                "ellipsis",
            ),
            gap=0,
        )
        heading.setContentsMargins(8, theme.em(0.5), 0, 0)
        return heading

    def show_scene(self, scene: int) -> None:
        self.finder.setVisible(len(self.campaign.scenes) > _FEW_SCENES or bool(self.finder.text()))
        self.view.is_rated = bool(self.campaign.pcs)
        self._list_scenes()
        self._show_guide()

    def _list_scenes(self) -> None:
        listed = (self.campaign.scenes, list(self.campaign.scenes), self.campaign.live, self.finder.text())
        if listed != self._listed:
            self._listed = listed
            self._rows = scene_rows(self.campaign, self.finder.text())
        self.view.show_rows(self._rows, self.session.prepared)

    def _show_guide(self) -> None:
        if not self.campaign.pcs:
            about = "The odds are worked out from the PCs’ own sheets. A name is enough to begin."
            chips = Chip("Add the party", self._add_party), Chip("Import their sheets…", self._import_party)
            self._card().put("Who is playing?", about, *chips)
        elif _is_unwritten(self.campaign):
            about = "Write the first room beside this list, and add its creatures. Or bring in a whole adventure."
            imports, loads = list(scene_menu.adding_menu(self))[1:]
            self._card().put("Where are they?", about, imports, loads._replace(text="Load a scene…"))
        elif self._guide:
            self._guide.hide()

    def _card(self) -> _Guide:
        if self._guide is None:
            self._guide = _Guide()
            self.frame.insertWidget(1, self._guide)
        return self._guide

    def _add_party(self) -> None:
        from ...forms.cast import add_pc

        add_pc(self)

    def _import_party(self) -> None:
        from ...windows.importing import ImportWindow

        self.open(ImportWindow)

    def _choose(self, scene: int) -> None:
        finish_current()
        self.notice.hide()
        self.session.prepare(scene)

    def _choose_first_found(self) -> None:
        if found := [each.scene for each in self.view.rows if each.scene is not None]:
            self._choose(found[0])

    def _open_menu(self, scene: int, at: QPoint) -> None:
        pop_menu(self.view, scene_menu.scene_menu(self, self.campaign.scenes[scene]), at)

    def _drop(self, scene: int, place: int, is_after: bool) -> None:
        finish_current()
        if move := scene_menu.move_beside(self.campaign, scene, self.view.rows[place], is_after=is_after):
            self.play(move, partial(self.session.prepare, scene))

    def menu(self) -> Iterator[MenuItem]:
        yield from scene_menu.scene_menu(self, self.campaign.scenes[self.session.prepared])
        yield None
        yield from scene_menu.adding_menu(self)
        yield Chip("Chart the whole adventure", self._expand, icon="chart-bar")


def _is_unwritten(campaign: Campaign) -> bool:
    scene = campaign.scene
    return len(campaign.scenes) == 1 and not (scene.notes or scene.read_aloud or scene.cast)
