"""The risk of the live scene's fight, as a page of the Odds panel."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QScrollArea

from ...widgets.page import Page
from ...widgets.risk import RiskView


class RiskPage(QScrollArea):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self.view = RiskView(page, is_wide=True)
        self.view.setObjectName("body")
        self.view.setContentsMargins(6, 6, 6, 12)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(self.view)

    def hideEvent(self, event: QHideEvent) -> None:
        if self.isHidden():  # and not merely in a window that was minimised
            self.view.forget()
