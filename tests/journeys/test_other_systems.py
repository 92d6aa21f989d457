"""What Windows and macOS need, as far as it can be seen anywhere."""

from PySide6.QtGui import QKeySequence

from ui.actions import without_fn


def test_each_function_key_has_a_second_key_of_its_own(gm):
    keys = [each for action in gm.window.bar.finder.menu_actions for each in action.keys.split(", ")]
    seconds = [second for second in map(without_fn, keys) if second]
    assert {"Ctrl+Alt+2", "Ctrl+Alt+Shift+8", "Ctrl+Alt+="} <= set(seconds)
    assert len({*keys, *seconds}) == len(keys) + len(seconds)


def test_the_close_key_closes_a_side_window(gm):
    gm.keys("Ctrl+U")
    assert gm.side
    gm.keys(QKeySequence(QKeySequence.StandardKey.Close).toString())
    assert gm.side is None
