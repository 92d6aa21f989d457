"""A creature's stat block in a side window, to read before or after it is added."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QTextBrowser, QWidget

from gmscreen.model.kinds import Kind

from ....session import Session
from ....widgets.arranging import row
from ....widgets.buttons import Act, Button, Chip
from ....widgets.page import Window, main_window
from ....windows import library_pages


class CreatureWindow(Window):
    """Each of the `actions` closes it. The last is the main one."""

    extent = (42, 44)

    def __init__(self, session: Session, kind: Kind, actions: Sequence[Chip]) -> None:
        super().__init__(session, "Stat block")
        self._kind = kind
        self.page = QTextBrowser(openLinks=False)
        self.page.setAccessibleName("The stat block")
        buttons = [
            Button(chip.text, partial(self._finish_with, chip.act), chip.tip, "main" if chip is actions[-1] else "")
            for chip in actions
            if chip.act
        ]
        self.lay_out((self.page, 1), row(1, *buttons))

    def appear(self, over: QWidget) -> None:
        """It stands beside the column, so that the next creature can be clicked."""
        super().appear(over)
        corner = over.mapToGlobal(over.rect().topLeft())
        self.move(max(main_window(over).x(), corner.x() - self.frameGeometry().width() - 4), corner.y())

    def watches(self) -> object:
        return None

    def refresh(self) -> None:
        self.page.setHtml(library_pages.of_entry(self.rules, self._kind))

    def _finish_with(self, act: Act) -> None:
        self.close()
        act()
