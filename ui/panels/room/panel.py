"""The Room panel: the live scene's name, its text with every check a link, and what is hidden in it."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QTextCursor

from gmscreen.advice.best_roller import Prospects
from gmscreen.features.scenes.editing import EditScene, StartScene
from gmscreen.prose.formatted import formatted, part_first_paragraph

from ...session import Session
from ...widgets.arranging import add, boxed, column
from ...widgets.buttons import Button, Chip, Chips, pop_menu
from ...widgets.link_view import LinkView
from ...widgets.links import Links, styled_page
from ...widgets.page import Panel
from ...widgets.text import Text
from .editor import Editor
from .text import RoomText
from .things import ADDITIONS, Things

_PREVIEW_DELAY = 100  # milliseconds after the last key
_EMPTY = (
    "Nothing is written here yet. Write the room in your own words, or bring in a whole adventure. "
    "Each check in the text becomes a link with its odds."
)


class RoomPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = LinkView("The room")
        self.editor = Editor(self)
        self._name = Text(scale=1.25, bold=True, wrap=True)
        offers = Chips(Chip("Write this room", self._start_editing), Chip("Import an adventure…", self._import))
        self._empty = boxed(column(Text(_EMPTY, "muted", wrap=True), offers, gap=8))
        self._edit = Button(look="small")
        self._add = Button(look="small")
        self._next = Button(look="small")
        self._is_editing = False
        self._shown_scene = self.campaign.live
        self._shown_rows: set[tuple[str, str]] | None = None
        self._prospects = Prospects(self.campaign)
        self._text = RoomText(self, self.view, self._prospects)
        self._preview_soon = QTimer(self, singleShot=True, interval=_PREVIEW_DELAY)
        self._preview_soon.timeout.connect(self._preview)
        self.editor.typed.connect(self._preview_soon.start)
        self.editor.escaped.connect(self._stop_editing)
        self.editor.hide()
        find = Button("Find", self._find, "Search every room, NPC and fact", "small")
        add(self.heading, 1, self._add, self._edit, find, self._next)
        self.lay_out(self._name, self._empty, (self.editor, 3), (self.view, 2))

    def watches(self) -> object:
        return self.session.version, self.session.ids, self.session.roll, self.session.game.card

    # What the GM does

    def _start_editing(self) -> None:
        self._is_editing = True
        self.refresh()
        self.editor.notes.setFocus()
        self.editor.notes.moveCursor(QTextCursor.MoveOperation.End)

    def _stop_editing(self) -> None:
        if self.editor.save():
            self._is_editing = False
            self.session.loaded.emit()  # The keyboard goes back to the tray.
            self.refresh()
            self.view.to_top()

    def _offer_additions(self) -> None:
        chips: list[Chip | None] = [Chip(f"{name}…", partial(form, self)) for name, form in ADDITIONS.items()]
        scene = self.campaign.scene
        first, rest = part_first_paragraph(scene.notes)
        if first and not scene.read_aloud:
            move = self.does(EditScene(scene.id, notes=rest, read_aloud=first))
            chips += [None, Chip("Make the first paragraph the read-aloud text", move)]
        pop_menu(self, chips)

    def _find(self) -> None:
        from ...windows.search import SearchWindow

        self.open(SearchWindow)

    def _import(self) -> None:
        from ...windows.adventure import AdventureWindow

        self.open(AdventureWindow)

    # What she sees

    def refresh(self) -> None:
        scene = self.campaign.scene
        if self._shown_scene != scene.id and not self.editor.has_unsaved:
            self._is_editing = False
        if self._is_editing:
            self.editor.follow()
        self.editor.setVisible(self._is_editing)
        self._empty.setVisible(not (self._is_editing or scene.notes or scene.read_aloud))
        self._name.put(scene.name)
        self._fill_heading()
        self._fill_view()
        if scene.id != self._shown_scene:
            self._shown_scene = scene.id
            self.view.to_top()

    def _fill_heading(self) -> None:
        if self._is_editing:
            self._edit.fill(Chip("Done", self._stop_editing, True, "It is saved by itself"))
        else:
            self._edit.fill(Chip("Edit", self._start_editing, tip="Write this room’s texts"))
        offer = None if self._is_editing else self._offer_additions
        self._add.fill(Chip("+", offer, tip="Add a trap, a hidden thing, a check or an effect"))
        order = list(self.campaign.scenes.values())
        later = order[list(self.campaign.scenes).index(self.campaign.live) + 1 :]
        if later:
            self._next.fill(Chip("Next ›", self.does(StartScene(later[0].id)), tip=f"Go to {later[0].name}"))
        else:
            self._next.fill(Chip("Next ›", None, tip="This is the last scene"))

    def _fill_view(self) -> None:
        scene = self.campaign.scene
        if self._is_editing:
            room = formatted(self.editor.read_aloud.toPlainText(), self.editor.notes.toPlainText())
        else:
            room = formatted(scene.read_aloud, scene.notes)
        self._prospects.follow(self.campaign)
        self._text.show(room)
        links = Links(self._text.link_count)
        if self._is_editing:
            self.view.put_tail("", links.first, ())
            self._shown_rows = None
            return
        things = Things(self, self._prospects, links)
        self.view.put_tail(styled_page(things.html()), links.first, links.all)
        self._reveal_new(things.rows)

    def _reveal_new(self, rows: dict[tuple[str, str], range]) -> None:
        if self._shown_rows is not None and self._shown_scene == self.campaign.live:
            new = [numbers for row, numbers in rows.items() if row not in self._shown_rows]
            if new:
                self.view.go_to(new[-1])
        self._shown_rows = set(rows)

    def _preview(self) -> None:
        """Shows what she has typed with its links, scrolled to about where she is."""
        if not self._is_editing:
            return
        self._fill_view()
        notes = self.editor.notes
        share = notes.textCursor().position() / notes.document().characterCount() if notes.hasFocus() else 0
        middle = share * self.view.document().size().height()
        self.view.verticalScrollBar().setValue(round(middle - self.view.viewport().height() / 2))
