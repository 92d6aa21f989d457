"""Which screen a widget is on, and putting a window on one."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget


def screen_of(widget: QWidget) -> QScreen:
    """The screen under a widget's centre.

    Never use `QWidget.screen`: PySide then takes the screen for the widget's child, and thinks it gone with the widget.
    """
    return QGuiApplication.screenAt(widget.mapToGlobal(widget.rect().center())) or QGuiApplication.primaryScreen()


def pull_onto(window: QWidget, screen: QScreen) -> None:
    """Centres a window on a screen, unless its middle and its top are there already."""
    room = screen.availableGeometry()
    box = window.frameGeometry()
    if not room.contains(box.center()) or window.geometry().top() < screen.geometry().top():
        state = window.windowState()
        window.setWindowState(Qt.WindowState.WindowNoState)
        box = QRect(room.topLeft(), window.size().boundedTo(room.size()))
        box.moveCenter(room.center())
        window.setGeometry(box)
        window.setWindowState(state)
