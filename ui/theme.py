"""Both themes, from one set of colour names. Widgets that paint themselves ask for a colour by its name."""

from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from gmscreen.folders import ASSETS

# Each name, in the dark theme and in the light.
_COLOURS = {
    "window": ("#0f1218", "#dfe3ea"),
    "panel": ("#1a1f29", "#ffffff"),
    "field": ("#10141b", "#f7f8fb"),
    "control": ("#28303e", "#e8ecf2"),
    "hover": ("#343e50", "#d9dfe9"),
    "line": ("#3a4456", "#bcc4d2"),
    "text": ("#e8ebf1", "#171b23"),
    "muted": ("#a8b2c2", "#505a6b"),
    "accent": ("#8fb0f7", "#2a55b8"),
    "on_accent": ("#0f1218", "#ffffff"),
    "chosen": ("#2e4166", "#d5e1fb"),
    "failure": ("#f28d78", "#a82e18"),
    "weak": ("#e3b341", "#735200"),
    "moderate": ("#58b7e8", "#075e8d"),
    "strong": ("#5fd4a4", "#086646"),
}
THEMES = ("dark", "light")
TEXT_SIZES = range(11, 21)
# Areas have one colour in both themes, and INK is legible on each.
FILLS = {"failure": "#e5735c", "weak": "#e3b341", "moderate": "#58b7e8", "strong": "#5fd4a4", "accent": "#8fb0f7"}
INK = "#0f1218"
TINT = 0.16
ORIGIN_TONES = {"book": "strong", "stand-in": "weak", "house rule": "accent"}
_LINES = (
    ("#58b7e8", "#e3b341", "#5fd4a4", "#f28d78", "#c9a2f5", "#e8ebf1", "#f49ac8", "#a3adbd"),
    ("#0b74ad", "#a87400", "#0a8058", "#c23a20", "#7a3fc4", "#171b23", "#b82d78", "#6b7688"),
)
_TONES = {
    word: tone
    for tone, words in {
        "failure": "failure lose lost visible exposed hostile unfriendly",
        "weak": "weak uncooperative",
        "moderate": "moderate extraordinary cooperative neutral indifferent",
        "strong": "strong success win won hidden friendly helpful",
    }.items()
    for word in words.split()
}

_STYLE = Template("""
QMainWindow, QMenuBar, QToolBar { background: $window; border: none; }
QMainWindow::separator { background: $window; width: 6px; height: 6px; }
QMainWindow::separator:hover { background: $hover; }
QMainWindow > QTabBar::tab { height: 0; width: 0; margin: 0; padding: 0; border: none; }
QMainWindow > QTabBar { qproperty-drawBase: 0; }
QMenuBar::item { padding: 3px 9px; background: none; color: $muted; }
QMenuBar::item:selected, QMenu::item:selected { background: $chosen; color: $text; border-radius: 4px; }
QMenu { background: $panel; border: 1px solid $line; padding: 4px; menu-scrollable: 1; }
QMenu::item { padding: 4px 16px 4px 10px; }
QMenu::item:disabled { color: $line; }
QMenu::separator { height: 1px; background: $line; margin: 4px 6px; }
QToolTip { background: $control; color: $text; border: 1px solid $line; padding: 4px; }
#title { background: $panel; border-top-left-radius: 8px; border-top-right-radius: 8px; }
#holder { background: $panel; border-bottom-left-radius: 8px; border-bottom-right-radius: 8px; }
#overlay { background: $panel; border: 1px solid $line; border-radius: 6px; padding: 4px; }
#notice { background: $field; border: 1px solid $muted; border-radius: 6px; }
QScrollArea, #body, Grid, Roster, Grid QHeaderView, QTextBrowser { background: transparent; border: none; }
QAbstractItemView { outline: none; }
Grid QHeaderView::section { background: transparent; color: $muted; border: none; padding: 0 5px; }
QPushButton { background: $control; border: 1px solid $control; border-radius: 5px; padding: 4px 8px; }
QPushButton:hover { background: $hover; }
QPushButton:checked { background: $chosen; border-color: $accent; }
QPushButton:disabled { color: $muted; background: transparent; }
QPushButton[look="main"] { background: $accent; color: $on_accent; font-weight: bold; padding: 4px 12px; }
QPushButton[look="main"]:disabled { background: $control; color: $muted; }
QPushButton[look="tab"] { background: transparent; border-color: transparent; color: $muted; padding: 2px 3px; }
QPushButton[look="tab"]:hover { color: $text; }
QPushButton[look="tab"]:checked { color: $text; background: $control; }
QPushButton[look="title"] { background: transparent; border-color: transparent; color: $muted; padding: 3px 4px;
    font-weight: bold; }
QPushButton[look="title"]:checked, QPushButton[look="title"]:hover { color: $text; }
QPushButton[look="small"] { padding: 2px 6px; }
QPushButton[look]:focus { border-color: $text; }
QLineEdit, QPlainTextEdit, QComboBox { background: $field; border: 1px solid $line; border-radius: 5px;
    padding: 3px 5px; selection-background-color: $accent; selection-color: $on_accent;
    placeholder-text-color: $muted; }
QLineEdit:focus, QPlainTextEdit:focus, QComboBox:focus, QTextBrowser:focus { border-color: $accent; }
QComboBox { combobox-popup: 0; padding: 4px 5px; }
QComboBox::drop-down { border: none; width: 18px; }
QComboBox::down-arrow { image: url("$chevron"); width: 10px; height: 10px; }
QComboBox QAbstractItemView { background: $panel; border: 1px solid $line; }
QListView::item { padding: 2px 4px; }
QListView::item:selected { background: $chosen; color: $text; }
QTableView QLineEdit { padding: 0 3px; }
QProgressBar { background: $control; border: none; border-radius: 3px; max-height: 6px; }
QProgressBar::chunk { background: $accent; border-radius: 3px; }
QAbstractScrollArea::corner { background: transparent; border: none; }
QScrollBar { background: transparent; border: none; }
QScrollBar:vertical { width: 8px; }
QScrollBar:horizontal { height: 8px; }
QScrollBar::handle { background: $line; border-radius: 4px; min-height: 20px; min-width: 20px; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
""")

_now = {"theme": 0, "size": 12}


def look() -> tuple[int, ...]:
    """Differs whenever the theme or the text size does."""
    return tuple(_now.values())


def colour(name: str) -> QColor:
    return QColor(_COLOURS[name][_now["theme"]])


def dark(name: str) -> QColor:
    return QColor(_COLOURS[name][0])


def tint(name: str) -> QColor:
    """A wash to go behind text of that colour."""
    wash = QColor(FILLS.get(name) or colour(name))
    wash.setAlphaF(TINT)
    return wash


def line_colour(number: int, theme: int | None = None) -> QColor:
    return QColor(_LINES[_now["theme"] if theme is None else theme][number % len(_LINES[0])])


def line_style(number: int) -> Qt.PenStyle:
    styles = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine, Qt.PenStyle.DashDotLine)
    return styles[(number + number // len(_LINES[0])) % len(styles)]


def tone(outcome: str) -> str:
    return _TONES.get(outcome.lower(), "accent")


def chance_tone(chance: float) -> str:
    return "strong" if chance >= 0.75 else "moderate" if chance >= 0.5 else "weak" if chance >= 0.25 else "failure"


def spread_fills(words: list[str]) -> list[QColor]:
    """A fill for each of a row of outcomes. Neighbours of one tone are told apart by their shade."""
    tones = [tone(word) for word in words]
    fills = []
    for place, name in enumerate(tones):
        fills.append(QColor(FILLS[name]).darker(100 + (16 if tones[place + 1 :].count(name) % 2 else 0)))
    return fills


def em(times: float) -> int:
    """A length that grows with the text."""
    return round(_now["size"] * times)


def font(scale: float = 1, *, bold: bool = False) -> QFont:
    scaled = QApplication.font()
    scaled.setPixelSize(em(scale))
    scaled.setBold(bold)
    return scaled


def icon(name: str) -> QIcon:
    return QIcon(str(ASSETS / "icons" / f"{name}.svg"))


def apply(app: QApplication, theme: str, size: int) -> None:
    _now.update(theme=THEMES.index(theme), size=size)
    palette, role = QPalette(colour("control"), colour("panel")), QPalette.ColorRole
    for name, roles in {
        "text": (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText),
        "field": (role.Base,),
        "muted": (role.PlaceholderText,),
        "chosen": (role.Highlight,),
        "accent": (role.Link,),
    }.items():
        for each in roles:
            palette.setColor(each, colour(name))
    names = {name: colour(name).name() for name in _COLOURS}
    style = _STYLE.substitute(names, chevron=(ASSETS / "icons" / "chevron.svg").as_posix())
    style += f"QWidget {{ font-size: {size}px; color: {names['text']}; }}"
    if style != app.styleSheet():
        if not app.styleSheet():
            app.setStyle("Fusion")
        app.setPalette(palette)
        app.setFont(font())
        app.setStyleSheet(style)
