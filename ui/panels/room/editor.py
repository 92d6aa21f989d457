"""The boxes in which a room's texts are written. Both are saved together, as one step."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from gmscreen.features.scenes.editing import EditScene

from ...widgets.arranging import column, row
from ...widgets.buttons import Button
from ...widgets.fields import Prose
from ...widgets.page import Page
from ...widgets.text import section

_NOTES_HINT = (
    "Write as you would on paper. “DC 15” beside a skill, “2d6” and the names of people and rooms become links."
)


class _Box(Prose):
    def finish(self) -> None:
        """Hands in what was typed in either box."""
        editor = self.parentWidget()
        if isinstance(editor, Editor) and editor.has_unsaved:
            editor.save()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """Going to the other box is not leaving."""
        if isinstance(QApplication.focusWidget(), _Box):
            QPlainTextEdit.focusOutEvent(self, event)
        else:
            super().focusOutEvent(event)


class Editor(QWidget):
    typed = Signal()
    finished = Signal()

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self.scene = page.campaign.live  # the one whose texts are in the boxes
        self.read_aloud = _Box("Read-aloud text", "What the players hear as they come in")
        self.notes = _Box("Notes", _NOTES_HINT)
        self._boxes = (self.read_aloud, self.notes)
        for box in self._boxes:
            box.textChanged.connect(self.typed)
        done = Button("Done", self.finished.emit, "Save, and read the room (Esc)", "main")
        boxes = (section("Read aloud"), (self.read_aloud, 1), section("Your notes"), (self.notes, 3))
        self.setLayout(column(*boxes, row((section("As it will read"), 1), done)))

    @property
    def has_unsaved(self) -> bool:
        return any(box.document().isModified() for box in self._boxes)

    def follow(self) -> None:
        """Shows the live scene's texts, unless something is still to be saved."""
        if self.has_unsaved:
            return
        scene = self._page.campaign.scene
        self.scene = scene.id
        self.read_aloud.put(scene.read_aloud)
        self.notes.put(scene.notes)

    def save(self) -> bool:
        """Returns whether all is saved. What is refused stays in its box."""
        scene = self._page.campaign.scenes.get(self.scene)
        read_aloud = self.read_aloud.toPlainText()
        notes = self.notes.toPlainText()
        request = EditScene(
            self.scene,
            notes=None if scene and notes.strip() == scene.notes else notes,
            read_aloud=None if scene and read_aloud.strip() == scene.read_aloud else read_aloud,
        )
        if request != EditScene(self.scene) and scene:
            # Marked first, so that the refresh that follows does not take the boxes for half typed.
            self._mark(modified=False)
            if not self._page.play(request):
                self._mark(modified=True)
                return False
        self._mark(modified=False)
        return True

    def _mark(self, *, modified: bool) -> None:
        for box in self._boxes:
            box.document().setModified(modified)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.finished.emit()
        else:
            super().keyPressEvent(event)
