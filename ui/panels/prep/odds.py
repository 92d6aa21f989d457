"""Prep's last column: the risk of the chosen scene's fight, if it has one, and the odds of its checks."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt

from gmscreen.advice.risk.enemies import enemies_in, has_fight

from ...session import Session
from ...widgets.arranging import boxed, column, row
from ...widgets.buttons import Button, Chip, MenuItem
from ...widgets.page import Page
from ...widgets.ways_past import show_ways_chip
from .odds_checks import ChecksSection

if TYPE_CHECKING:
    from ...widgets.risk import RiskView


class OddsColumn(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._scene = session.campaign.live
        self._risk: RiskView | None = None
        self._supposed: int | None = None  # a peaceful scene whose fight the GM has asked about
        self.setAccessibleName("The scene’s odds")
        self.checks = ChecksSection(self)
        self._risk_place = column()
        self._risk_place.setContentsMargins(6, 0, 6, 6)
        self._risk_box = boxed(self._risk_place)
        about = "Nobody here is a plain threat. See the risk of a fight with them all the same."
        self._what_if = Button("What if it comes to a fight?", self._suppose_a_fight, about, "quiet", "swords")
        self.frame.setContentsMargins(8, 6, 8, 6)
        self.scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.lay_out(self._risk_box, self.checks, row(self._what_if, 1), 1)

    @property
    def risk(self) -> "RiskView":
        """It is made for the first scene that has a fight, since it is slow to import."""
        if self._risk is None:
            from ...widgets.risk import RiskView

            self._risk = RiskView(self)
            self._risk_place.addWidget(self._risk)
        return self._risk

    def show_scene(self, scene: int) -> None:
        if scene != self._scene:
            self.scroller.verticalScrollBar().setValue(0)
        self._scene = scene
        could_fight = bool(enemies_in(self.campaign, scene))
        shows_risk = could_fight and (scene == self._supposed or has_fight(self.campaign, scene))
        if shows_risk:
            self.risk.show_scene(scene)
        elif self._risk:
            self._risk.forget()
        self._risk_box.setVisible(shows_risk)
        self._what_if.setVisible(could_fight and not shows_risk)
        self.checks.show_scene(scene)

    def warm_up(self, scene: int) -> None:
        """Make the column's widgets. No fight is worked out, since the megabytes that it takes are not given back."""
        if has_fight(self.campaign, scene):
            self.risk.show_blank()
        self.checks.show_scene(scene)

    def _suppose_a_fight(self) -> None:
        self._supposed = self._scene
        self.show_scene(self._scene)

    def wake(self, awake: bool = True) -> None:
        was_awake = self.awake
        super().wake(awake)
        if self._risk and not awake:
            self._risk.forget()
        elif awake and not was_awake and self._scene in self.campaign.scenes:
            self.show_scene(self._scene)

    def menu(self) -> Iterator[MenuItem]:
        yield from self.checks.additions()
        yield show_ways_chip(self, self.session.prepared)
        if enemies_in(self.campaign, self.session.prepared):
            yield Chip(
                "What the risk of a fight assumes, and what each PC deals…", self._open_assumptions, icon="swords"
            )

    def _open_assumptions(self) -> None:
        from ...widgets.risk_assumptions import AssumptionsWindow

        self.open(AssumptionsWindow, self.session.prepared)
