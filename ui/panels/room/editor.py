"""The Room's text while it is being written: Prep's editor, under a row of its buttons."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QWidget

from ...widgets.arranging import column, row
from ...widgets.buttons import Button, pop_menu
from ...widgets.page import Page
from ...widgets.room_editor.editor import RoomEditor

_TEXT_SCALE = 1.08


class Editor(QWidget):
    finished = Signal()

    def __init__(self, page: Page) -> None:
        super().__init__()
        self.text = RoomEditor(page, _TEXT_SCALE)
        self.text.escaped.connect(self.finished)
        about = "Headings, lists, tables and comments"
        more = Button("More for the text", lambda: pop_menu(self, self.text.menu()), about, "icon", "ellipsis")
        more.saves_typing = False
        done = Button("Done", self.finished.emit, "Save, and read the room (Esc)", "main")
        self.setLayout(column(row(*self.text.buttons, more, 1, done, gap=2), (self.text, 1)))

    def take_keyboard(self) -> None:
        self.text.setFocus()
        self.text.box.moveCursor(QTextCursor.MoveOperation.End)
