"""Prep's second column: the chosen scene's title, text and pictures."""

from collections.abc import Iterator

from gmscreen.features.scenes.editing import EditScene
from gmscreen.features.scenes.pictures import pictures_of

from ... import theme
from ...session import Session
from ...widgets.arranging import row
from ...widgets.buttons import Button, Chip, MenuItem, pop_menu
from ...widgets.fields import Field
from ...widgets.picture_intake import PicturePanel, choose_pictures
from ...widgets.picture_menus import room_items
from ...widgets.room_editor.editor import RoomEditor
from ...widgets.room_editor.footer import Footer
from .text_links import OpenCheck, TextLinks
from .text_pictures import TextPictures

_TEXT_SCALE = 1.15
_TITLE_SCALE = 1.6


class TextColumn(PicturePanel):
    def __init__(self, session: Session, open_check: OpenCheck) -> None:
        super().__init__(session)
        self._scene = session.campaign.live
        self._styled_for: object = None
        self._newest = max(session.campaign.scenes)
        self.title = Field("The scene’s title")
        self.editor = RoomEditor(self, _TEXT_SCALE)
        self.pictures = TextPictures(self)
        self._footer = Footer(self.editor.box, self.pictures)
        self.editor.box.link_action = TextLinks(self, self.editor, open_check).action_at
        self._printed = Button(look="quiet")
        about = "Choose a picture for this scene, or drop one on the text"
        picture = Button("Add a picture", self._choose_pictures, about, "icon", "image")
        about = "Headings, lists, tables and comments"
        more = Button("More for the text", lambda: pop_menu(self, self.menu()), about, "icon", "ellipsis")
        more.saves_typing = False
        self.scroller.hide()
        self._printed.hide()
        self.frame.setContentsMargins(16, 6, 12, 8)
        self.frame.insertLayout(0, row(*self.editor.buttons, picture, 1, self._printed, more, gap=2))
        self.frame.insertWidget(1, self.title)
        self.frame.insertWidget(2, self.editor, 1)

    def picture_scene(self) -> int:
        return self._scene

    def watches(self) -> object:
        return None  # Prep calls `show_scene`.

    def show_scene(self, scene: int) -> None:
        is_same = scene == self._scene
        if not is_same:
            self.title.finish()
        self._scene = scene
        self.editor.show_scene(scene)
        shown = self.campaign.scenes[scene]
        self.title.put(shown.name, self.play_on_edit(lambda name: EditScene(scene, name=name)))
        had = len(self.pictures.shown)
        self.pictures.put(pictures_of(shown))
        self._footer.place()
        if is_same and self.isVisible() and len(shown.pictures) > had:
            self._footer.scroll_to_end()
        self._printed.setVisible(shown.page is not None)
        if shown.page:
            about = "See this room as it is printed, and cut out a map or a picture"
            self._printed.fill(Chip(f"Page {shown.page.number}", self._open_printed, tip=about, icon="file-text"))
        self._restyle()
        if scene > self._newest and scene == self.campaign.next_id - 1 and not (shown.notes or shown.read_aloud):
            self.editor.setFocus()  # It has just been added, and its text comes next.
        self._newest = max(self._newest, scene)

    def _restyle(self) -> None:
        if self._styled_for != theme.look():
            self._styled_for = theme.look()
            size = f"font-size: {theme.em(_TITLE_SCALE)}px; font-weight: bold"
            self.title.setStyleSheet(
                f"QLineEdit {{ background: transparent; border: none; border-radius: 0; padding: 0; {size}; }}"
                f"QLineEdit:focus {{ border-bottom: 1px solid {theme.colour('accent').name()}; }}"
            )

    def menu(self) -> Iterator[MenuItem]:
        scene = self.campaign.scenes.get(self._scene, self.campaign.scene)
        yield from self.editor.menu()
        yield None
        yield from room_items(self, scene)
        if scene.page:
            yield Chip(f"Open page {scene.page.number} of the PDF, as printed", self._open_printed, icon="file-text")

    def _choose_pictures(self) -> None:
        choose_pictures(self)

    def _open_printed(self) -> None:
        from ...windows.printed_page import open_printed_page

        open_printed_page(self, self.campaign.scenes[self._scene])
