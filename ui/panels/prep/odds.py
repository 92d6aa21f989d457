"""Prep's last column: the odds of the chosen scene."""

from collections.abc import Iterator

from PySide6.QtCore import Qt

from ...session import Session
from ...widgets.buttons import MenuItem
from ...widgets.page import Page
from .odds_checks import ChecksSection


class OddsColumn(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.setAccessibleName("The scene’s odds")
        self.checks = ChecksSection(self)
        self.frame.setContentsMargins(8, 6, 8, 6)
        self.scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.lay_out(self.checks, 1)

    def show_scene(self, scene: int) -> None:
        self.checks.show_scene(scene)

    def menu(self) -> Iterator[MenuItem]:
        yield from self.checks.additions()
