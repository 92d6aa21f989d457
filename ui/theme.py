"""Both themes, from one set of colour names. Widgets that paint themselves ask for a colour by its name."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from string import Template
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from gmscreen.folders import ASSETS

_ICONS = ASSETS / "icons"


class _Colour(NamedTuple):
    dark: str
    light: str

    def in_theme(self, theme: str) -> str:
        return self.dark if theme == "dark" else self.light


_COLOURS = {
    "window": _Colour("#0e1117", "#e9ecf1"),  # the top bar
    "side": _Colour("#11151c", "#f4f6f9"),  # the outer columns
    "panel": _Colour("#171b24", "#ffffff"),  # the middle columns, menus and side windows
    "field": _Colour("#0f1218", "#ffffff"),
    "control": _Colour("#262c39", "#e4e8ef"),
    "hover": _Colour("#303849", "#d8dee8"),
    "divider": _Colour("#252b37", "#d9dee6"),
    "line": _Colour("#394152", "#b9c1cf"),
    "text": _Colour("#e8ebf1", "#171b23"),
    "muted": _Colour("#a3adbd", "#505a6b"),
    "accent": _Colour("#93b1ff", "#2a55b8"),
    "on_accent": _Colour("#0f1218", "#ffffff"),
    "chosen": _Colour("#27355c", "#d9e4fc"),
    # The tones of an outcome for whoever rolls, from a failure to a full success.
    "failure": _Colour("#f5917a", "#a82e18"),
    "weak": _Colour("#e8b94a", "#735200"),
    "moderate": _Colour("#62b7f0", "#075e8d"),
    "strong": _Colour("#5fd4a4", "#086646"),
    "extraordinary": _Colour("#38c48f", "#044a32"),  # a deeper green, which always comes with a star
    "neutral": _Colour("#93b1ff", "#2a55b8"),
}
THEMES = ("dark", "light")
TEXT_SIZES = range(11, 21)
USUAL_TEXT_SIZE = 13
TEXT_SCALES = (
    0.85,
    0.92,
    1,
    1.08,
    1.15,
    1.2,
    1.25,
    1.6,
    2.1,
    2.4,
    2.8,
    3.8,
)  # the sizes of labels, as multiples of the text size
# Areas have one colour in both themes, and INK is legible on each.
FILLS = {
    "failure": "#e5735c",
    "weak": "#e3b341",
    "moderate": "#58b7e8",
    "strong": "#5fd4a4",
    "extraordinary": "#23a072",
    "neutral": "#8fb0f7",
    "accent": "#8fb0f7",
}
INK = "#0f1218"
_WIDTHS_KEPT = 512
TINT = 0.16
ORIGIN_TONES = {"book": "muted", "stand-in": "weak", "house rule": "accent"}
# A line stands for a name and not for an outcome, so none has an outcome's colour.
_LINES = (
    _Colour("#e8ebf1", "#171b23"),
    _Colour("#b794f6", "#7a3fc4"),
    _Colour("#f49ac8", "#b82d78"),
    _Colour("#8f9bb0", "#6b7688"),
    _Colour("#d2b48c", "#7d5a3c"),
    _Colour("#8089ff", "#3538b8"),
    _Colour("#e06ee6", "#a01ca8"),
    _Colour("#c4d3d9", "#40565e"),
)
_STYLE = Template("""
Text[bold="true"] { font-weight: bold; }
QMainWindow, QMenuBar, QToolBar { background: $window; border: none; }
QMainWindow::separator { background: $divider; width: 1px; height: 1px; }
QMainWindow::separator:hover { background: $accent; }
QSplitter::handle { background: $divider; }
#top { border-bottom: 1px solid $divider; }
QMainWindow > QTabBar::tab { height: 0; width: 0; margin: 0; padding: 0; border: none; }
QMainWindow > QTabBar { qproperty-drawBase: 0; }
QMenuBar { padding-left: 4px; }
QMenuBar::item { padding: 1px 8px; background: none; color: $muted; }
QMenuBar::item:selected, QMenu::item:selected { background: $chosen; color: $text; border-radius: 4px; }
QMenu { background: $panel; border: 1px solid $line; padding: 4px; menu-scrollable: 1; }
QMenu::item { padding: 5px 24px 5px 10px; }
QMenu::icon, QMenu::indicator { left: 6px; }
QMenu::item:disabled { color: $muted; font-style: italic; }
QMenu::separator { height: 1px; background: $line; margin: 4px 6px; }
QToolTip { background: $control; color: $text; border: 1px solid $line; padding: 4px; }
#title, #holder { background: $panel; }
#title[surface="side"], #holder[surface="side"] { background: $side; }
#segments { border: 1px solid $line; border-radius: 7px; }
#card { background: $side; border: 1px solid $divider; border-radius: 8px; }
#dropzone { border: 1px dashed $muted; border-radius: 8px; }
#overlay { background: $panel; border: 1px solid $line; border-radius: 6px; padding: 4px; }
QListView#overlay { padding: 2px; }
#notice { background: $field; border: 1px solid $muted; border-radius: 6px; }
QScrollArea, #body, Grid, Roster, Grid QHeaderView, QTextBrowser { background: transparent; border: none; }
QAbstractItemView { outline: none; }
Grid QHeaderView::section { background: transparent; color: $muted; border: none; padding: 0 5px; }
QPushButton { background: $control; border: 1px solid transparent; border-radius: 6px; padding: 5px 10px; }
QPushButton:hover { background: $hover; }
QPushButton:checked { background: $chosen; }
QPushButton:disabled { color: $muted; background: transparent; }
QPushButton[look="small"] { padding: 2px 7px; }
QPushButton[look="main"] { background: $accent; color: $on_accent; font-weight: bold; padding: 5px 14px; }
QPushButton[look="main"]:disabled { background: $control; color: $muted; }
QPushButton[look="quiet"], QPushButton[look="name"], QPushButton[look="icon"], QPushButton[look="segment"] {
    background: transparent; padding: 3px 6px; }
QPushButton[look="quiet"]:hover, QPushButton[look="name"]:hover, QPushButton[look="icon"]:hover { background: $hover; }
QPushButton[look="quiet"]:checked, QPushButton[look="icon"]:checked { background: $chosen; }
QPushButton[look="name"] { font-weight: bold; font-size: ${name_size}px; }
QPushButton[look="icon"] { padding: 4px; }
QPushButton[look="segment"] { color: $muted; padding: 4px 12px; }
QPushButton[look="segment"]:hover { color: $text; }
QPushButton[look="segment"]:checked { color: $text; background: $chosen; }
QPushButton[look="tab"] { background: transparent; color: $muted; padding: 6px 0 4px 0; border: none; border-radius: 0;
    border-bottom: 2px solid transparent; }
QPushButton[look="tab"]:hover { color: $text; }
QPushButton[look="tab"]:checked { color: $text; border-bottom-color: $accent; }
QPushButton:focus, QPushButton[look]:focus { border-color: $text; }
QLineEdit, QPlainTextEdit, QComboBox { background: $field; border: 1px solid $line; border-radius: 6px;
    padding: 4px 6px; selection-background-color: $accent; selection-color: $on_accent;
    placeholder-text-color: $muted; }
QLineEdit:focus, QPlainTextEdit:focus, QComboBox:focus, QTextBrowser:focus { border-color: $accent; }
QCheckBox { spacing: 5px; padding: 2px 6px 2px 2px; border: 1px solid transparent; border-radius: 5px; outline: none; }
QCheckBox:focus { border-color: $text; }
QCheckBox::indicator { width: ${text_size}px; height: ${text_size}px; background: $field; border: 1px solid $muted;
    border-radius: 3px; }
QCheckBox::indicator:checked { background: $tick_fill; border-color: $accent; image: url("$icons/tick.svg"); }
QComboBox { combobox-popup: 0; padding: 4px 5px; }
QComboBox::drop-down { border: none; width: 18px; }
QComboBox::down-arrow { image: url("$icons/chevron.svg"); width: 10px; height: 10px; }
QComboBox QAbstractItemView { background: $panel; border: 1px solid $line; }
QListView#pictures, QListView#portrait { background: transparent; }
QListView#pictures { border-top: 1px solid $divider; padding-top: 8px; }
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
QScrollBar::handle:disabled { background: transparent; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
""")


@dataclass
class _Current:
    """The theme and text size in use."""

    theme: str = "dark"
    text_size: int = USUAL_TEXT_SIZE


_current = _Current()


def look() -> tuple[str, int]:
    """A value that differs whenever the theme or the text size does."""
    return _current.theme, _current.text_size


def colour(name: str) -> QColor:
    return QColor(_COLOURS[name].in_theme(_current.theme))


def dark(name: str) -> QColor:
    """A colour of the dark theme, whichever is in use."""
    return QColor(_COLOURS[name].dark)


def tint(name: str) -> QColor:
    """A wash to go behind text of that colour."""
    wash = QColor(FILLS.get(name) or colour(name))
    wash.setAlphaF(TINT)
    return wash


def line_colour(number: int, theme: str | None = None) -> QColor:
    """The colour of a chart's first, second or later line."""
    return QColor(_LINES[number % len(_LINES)].in_theme(theme or _current.theme))


def line_style(number: int) -> Qt.PenStyle:
    """The dashes of a chart's line. When the colours come round again, each gets other dashes than before."""
    styles = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine, Qt.PenStyle.DashDotLine)
    rounds = number // len(_LINES)
    return styles[(number + rounds) % len(styles)]


def chance_tone(chance: float) -> str:
    if chance >= 0.75:
        return "strong"
    if chance >= 0.5:
        return "moderate"
    if chance >= 0.25:
        return "weak"
    return "failure"


def starred(label: str, tone: str) -> str:
    """An outcome's name. The best of two green successes has a star."""
    return f"★ {label}" if tone == "extraordinary" else label


def spread_fills(tones: Sequence[str]) -> list[QColor]:
    """A fill for each of a row of outcomes. Neighbours of one tone are told apart by their shade."""
    fills = []
    for place, name in enumerate(tones):
        fill = QColor(FILLS[name])
        later_alike = tones[place + 1 :].count(name)
        fills.append(fill.darker(116) if later_alike % 2 else fill)
    return fills


def em(times: float) -> int:
    """A length in pixels that grows with the text."""
    return round(_current.text_size * times)


def font(scale: float = 1, *, bold: bool = False) -> QFont:
    scaled = QApplication.font()
    scaled.setPixelSize(em(scale))
    scaled.setBold(bold)
    return scaled


class _Metrics(QFontMetrics):
    """It remembers the widths of texts, since the same few are measured at every paint."""

    def __init__(self, measured: QFont) -> None:
        super().__init__(measured)
        self.horizontalAdvance = lru_cache(_WIDTHS_KEPT)(super().horizontalAdvance)  # type: ignore[method-assign]


@cache
def metrics(scale: float = 1, *, bold: bool = False) -> QFontMetrics:
    return _Metrics(font(scale, bold=bold))


def icon(name: str) -> QIcon:
    return QIcon(str(_ICONS / f"{name}.svg"))


def _palette() -> QPalette:
    role = QPalette.ColorRole
    roles_by_colour = {
        "text": (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText),
        "field": (role.Base,),
        "muted": (role.PlaceholderText,),
        "chosen": (role.Highlight,),
        "accent": (role.Link,),
    }
    palette = QPalette(colour("control"), colour("panel"))
    for name, roles in roles_by_colour.items():
        for each in roles:
            palette.setColor(each, colour(name))
    return palette


def _style_sheet() -> str:
    colours = {name: colour(name).name() for name in _COLOURS}
    sizes = {"text_size": em(1), "name_size": em(1.15)}
    rules = [_STYLE.substitute(colours, **sizes, icons=_ICONS.as_posix(), tick_fill=FILLS["accent"])]
    rules.extend(f'Text[tone="{name}"] {{ color: {value}; }}' for name, value in colours.items())
    rules.extend(f'Text[scale="{scale:g}"] {{ font-size: {em(scale)}px; }}' for scale in TEXT_SCALES)
    return "\n".join(rules)


def apply(app: QApplication, theme: str, size: int) -> None:
    """Use a theme and a text size for every widget made from now on. `Restyler` gives them to those that exist."""
    _current.theme = theme
    _current.text_size = size
    metrics.cache_clear()
    style_sheet = _style_sheet()
    if style_sheet == app.styleSheet():
        return
    if not app.styleSheet():
        app.setStyle("Fusion")
    app.setPalette(_palette())
    app.setFont(font())
    app.style().unpolish(app)  # Qt forgets which widgets it has styled, so the new sheet does not restyle them at once.
    app.setStyleSheet(style_sheet)
