"""What Windows and macOS need, as far as it can be seen anywhere."""

from PySide6.QtGui import QAction, QKeySequence, QShortcut

from ui.actions import on_a_mac

# As Qt names them on a Mac, where Ctrl is Command, Alt is Option and Meta is Control.
KEPT_BY_MACOS = {
    "zoom": "Ctrl+Alt+8 Ctrl+Alt+- Ctrl+Alt+= Ctrl+Alt++ Ctrl+Alt+\\",
    "accessibility": "Ctrl+F5 Ctrl+Alt+F5 Meta+Ctrl+Alt+8 Meta+Ctrl+Alt+. Meta+Ctrl+Alt+,",
    "screenshots": "Ctrl+Shift+3 Ctrl+Shift+4 Ctrl+Shift+5 Ctrl+Shift+6",
    "windows": "Ctrl+H Ctrl+Alt+H Ctrl+M Ctrl+Alt+M Ctrl+Alt+W Ctrl+` Ctrl+Tab Ctrl+Shift+Tab Meta+Ctrl+F",
    "desktop": "F11 Ctrl+F1 Ctrl+F2 Ctrl+F3 Ctrl+Alt+D Meta+Up Meta+Down Meta+Left Meta+Right",
    "searching": "Ctrl+Space Ctrl+Alt+Space Meta+Space Meta+Ctrl+Space Meta+Ctrl+D Ctrl+Shift+/ Ctrl+?",
    "leaving": "Ctrl+Alt+Esc Ctrl+Shift+Q Ctrl+Alt+Shift+Q Meta+Ctrl+Q",
}


def test_on_a_mac_each_key_has_one_meaning_and_none_is_the_systems(gm):
    gm.keys("F6")
    menus = [each for action in gm.window.bar.finder.menu_actions for each in on_a_mac(action.keys.split(", "))]
    assert {"Ctrl+Alt+2", "Ctrl+Alt+O", "Ctrl+Alt+Shift+O", "Ctrl+Alt+F", "Ctrl+Alt+P"} <= set(menus)
    assert len(set(menus)) == len(menus)
    others = [keys for action in gm.window.findChildren(QAction) for keys in action.shortcuts()]
    others += [keys for shortcut in gm.window.findChildren(QShortcut) for keys in shortcut.keys()]  # noqa: SIM118
    ours = {*menus, *on_a_mac([keys.toString() for keys in others])}
    kept = {QKeySequence(keys) for row in KEPT_BY_MACOS.values() for keys in row.split()}
    assert not kept & set(map(QKeySequence, ours))


def test_the_close_key_closes_a_side_window(gm):
    gm.keys("Ctrl+U")
    assert gm.side
    gm.keys(QKeySequence(QKeySequence.StandardKey.Close).toString())
    assert gm.side is None
