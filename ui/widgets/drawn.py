"""Small pictures: pips of progress, and the base of a drawn strip."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QSizePolicy, QWidget

from .. import theme

_MOST_PIPS = 12


def pips(done: int, of: int, mark: str = "●") -> str:
    """Progress as a row of marks, such as ●●○."""
    if of > _MOST_PIPS:
        return f"{done} of {of}"
    return (mark * min(done, of)).ljust(of, "○")


class Strip(QWidget):
    """A picture of a fixed height, given in heights of the text."""

    def __init__(self, name: str, height: float) -> None:
        super().__init__()
        self._height = height
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(theme.em(10), theme.em(self._height))
