"""Which screen a widget is on, and putting a window on one."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget


def screen_of(widget: QWidget) -> QScreen:
    """Never ask the widget: PySide then takes the screen for its child, and thinks it gone when the widget is."""
    return QGuiApplication.screenAt(widget.mapToGlobal(widget.rect().center())) or QGuiApplication.primaryScreen()


def pull_onto(window: QWidget, screen: QScreen) -> None:
    room, box = screen.availableGeometry(), window.frameGeometry()
    if not room.contains(box.center()) or window.geometry().top() < screen.geometry().top():
        state = window.windowState()
        window.setWindowState(Qt.WindowState.WindowNoState)
        box = QRect(room.topLeft(), window.size().boundedTo(room.size()))
        box.moveCenter(room.center())
        window.setGeometry(box)
        window.setWindowState(state)
