"""The bar that reads an import off the window's thread."""

from gmscreen.errors import Refusal
from ui.windows.reader import ReaderBar


def endless(progress):
    while True:
        progress(1, 4)


def refused(progress):
    raise Refusal("No.")


def test_a_new_reading_stops_the_last_and_a_refusal_is_handed_on(qtbot):
    outcomes = []
    bar = ReaderBar(outcomes.append)
    qtbot.addWidget(bar)
    bar.begin(endless)
    qtbot.waitUntil(bar.isVisible)
    assert (bar.value(), bar.maximum()) == (1, 4)
    for read in (lambda progress: "Read.", refused):
        bar.begin(read)
        qtbot.waitUntil(lambda: not bar.is_reading)
    assert list(map(str, outcomes)) == ["Read.", "No."]
    assert not bar.isVisible()
