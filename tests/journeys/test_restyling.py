"""A new theme or text size reaches every widget, though it comes a few widgets at a time."""

from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from ui import theme
from ui.widgets.text import Text


def test_a_change_made_during_another_leaves_every_label_in_the_last_style(gm):
    QTest.keySequence(gm.focus(), QKeySequence("Ctrl+Shift+T"))
    gm.app.processEvents()
    gm.keys("Ctrl+=")

    assert theme.look() == ("light", 14)
    for label in gm.window.findChildren(Text):
        label.ensurePolished()
        assert label.palette().windowText().color() == theme.colour(label.property("tone"))
        assert label.font().pixelSize() == round(14 * float(label.property("scale")))
    assert all(widget.updatesEnabled() for widget in gm.window.findChildren(QWidget) if widget.isVisible())
