"""The part of a PC's sheet that says what the PC deals in a fight's forecast."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gmscreen.advice.risk.real_average import RealAverage, real_average
from gmscreen.features.cast.roster import Edit
from gmscreen.features.cast.trait_fields import Deals
from gmscreen.model.character import Character

from .. import theme
from .arranging import boxed, column, row
from .buttons import Button, Chip
from .fields import whole
from .page import Window
from .sheet_boxes import ListedField
from .text import Text

_TYPICAL = "typical"
_WEAPONS = "weapons"
_USUAL = (_TYPICAL, _WEAPONS, *map(str, range(5, 65, 5)))
_ABOUT = "A round’s damage if all hits, for the risk of a fight. Typical goes by level, unless the weapons deal more."


class DealsBox:
    def __init__(self, window: Window) -> None:
        self._window = window
        self._averages: dict[int, RealAverage | None] = {}  # The log is read once for each PC.
        self._field = ListedField("Deals", _TYPICAL, _USUAL)
        self._field.setFixedWidth(theme.em(9))
        self._offer = Button("")
        caption = Text("Deals", "muted", scale=0.92)
        about = Text(_ABOUT, "muted", wrap=True, scale=0.92)
        self.widget: QWidget = boxed(column(caption, row(self._field, self._offer, 1, gap=8), about, gap=2))

    def fill(self, who: Character) -> None:
        self.widget.setVisible(who.pc)
        if not who.pc:
            return
        window = self._window
        self._field.put("" if who.deals is None else str(who.deals), window.play_on_edit(partial(_typed, who.id)))
        if who.id not in self._averages:
            self._averages[who.id] = real_average(window.campaign, window.session.game.log(), who.id)
        real = self._averages[who.id]
        self._offer.setVisible(real is not None and real.deals != who.deals)
        if real:
            take = window.play_on_click(Edit((who.id,), (Deals(real.deals),)))
            self._offer.fill(Chip(f"Use {real.deals}, from {real.turns} logged turns", take))


def _typed(who: int, text: str) -> Edit:
    word = text.strip().lower()
    if _TYPICAL.startswith(word):
        return Edit((who,), (Deals(None),))
    return Edit((who,), (Deals("weapons" if _WEAPONS.startswith(word) else whole(word, "The damage in a round")),))
