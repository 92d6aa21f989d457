"""How the fight stands from here, as a quiet line that opens its full risk."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QHideEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy

from gmscreen.errors import Refusal

from ... import icons, theme
from ...widgets.buttons import PaintedButton
from ...widgets.page import Page
from ...widgets.text import RIGHT, draw_line, tip

if TYPE_CHECKING:
    from gmscreen.advice.risk.forecast import FightForecast

    from ...widgets.risk_work import ForecastWorker

_PAUSE_MILLISECONDS = 400  # The turn is painted, and quick clicks are answered, before any fight is played.
_WAITING = "Party wins …"
_NO_FIGURE = "The risk from here"
_SAMPLED = "Sampled: between enemies who gang up and enemies who spread their blows. Click for the full risk."


class FightStanding(PaintedButton):
    """It paints its own words and keeps one size, so that a new figure lays nothing out again."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self._forecaster: ForecastWorker | None = None
        self._question: object = None
        self._is_due = False
        self.words = _WAITING
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._ask)
        self.setAccessibleName("How the fight stands")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.clicked.connect(page.session.show_risk)
        self.hide()

    def refresh(self) -> None:
        campaign = self._page.campaign
        self.setVisible(campaign.scene.fight is not None)
        question = (campaign.scene, campaign.cast, campaign.kinds, campaign.house)
        if not self.isVisible() or question == self._question:
            return
        self._stop()
        self._question = question
        self._say(_WAITING, "")
        self._is_due = True
        self.update()  # The work starts from the painting, so there is none while the line is out of sight.

    def _stop(self) -> None:
        self._question = None
        self._is_due = False
        self._pause.stop()
        if self._forecaster:
            self._forecaster.drop()

    def _ask(self) -> None:
        from ...widgets.risk_work import ForecastWorker

        self._forecaster = self._forecaster or ForecastWorker(self)
        campaign = self._page.campaign
        self._forecaster.ask(campaign, campaign.live, self._page.session.game.library, self._show, self._show_refusal)

    def _show(self, forecast: "FightForecast") -> None:
        from ...charts.fight import chance_to_win

        self._say(f"Party wins {chance_to_win(forecast)}, sampled", _SAMPLED)

    def _show_refusal(self, refusal: Refusal) -> None:
        self._say(_NO_FIGURE, str(refusal))

    def _say(self, words: str, about: str) -> None:
        if words != self.words:
            self.words = words
            self.update()
        self.setToolTip(tip(about))
        self.setAccessibleDescription(words)

    def sizeHint(self) -> QSize:
        metrics = theme.metrics(0.92)
        return QSize(metrics.horizontalAdvance("Party wins 88–99%, sampled") + theme.em(1.4), theme.metrics().height())

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._is_due:
            self._is_due = False
            self._pause.start()
        tone = "text" if self.underMouse() or self.hasFocus() else "muted"
        side = theme.em(1)
        with QPainter(self) as painter:
            font = theme.font(0.92)
            font.setUnderline(self.hasFocus())
            painter.setFont(font)
            painter.setPen(theme.colour(tone))
            draw_line(painter, self.rect().adjusted(0, 0, -side - 2, 0), self.words, RIGHT)
            icons.draw(
                painter, QRectF(self.width() - side, (self.height() - side) / 2, side, side), "chevron-right", tone
            )
