"""What the risk of a fight assumes and leaves out. It is also where the GM sets what each PC deals."""

from functools import partial
from typing import Literal

from PySide6.QtWidgets import QWidget

from gmscreen.advice.risk.real_average import RealAverage, real_average
from gmscreen.advice.risk.sides import Sides, party_for, sides_of
from gmscreen.advice.risk.typical import typical
from gmscreen.errors import Refusal
from gmscreen.features.cast.roster import Edit
from gmscreen.features.cast.trait_fields import Deals
from gmscreen.formatting import amount
from gmscreen.model.character import Character

from ..session import Session
from .arranging import add, row
from .buttons import Button
from .cells import Cell, press
from .fields import maybe_whole
from .grid import Grid
from .page import Window
from .risk_work import fight_question
from .text import Text, section
from .working import WORKING, Worker

_ABOUT_DEALING = (
    "Damage in a round, if all hits. Weapons alone leave out spells and talents, "
    "so a PC deals at least what is typical for the level until you choose otherwise."
)
_RULES = (
    "The table is exact: every enemy takes every turn against one PC, with what hurts most on average.",
    "The rest is sampled, and is no promise. The whole fight is played many times, with initiative, "
    "recharges and legendary actions, once with enemies who spread their blows and once with enemies who gang up.",
    "Whoever reaches 0 hit points is out. Nobody heals, moves or flees. "
    "The party attacks the weakest enemy, and an area catches two.",
)


def _bulleted(lines: tuple[str, ...]) -> str:
    return "\n".join(f"• {line}" for line in lines)


class AssumptionsWindow(Window):
    extent = (52, 48)

    def __init__(self, session: Session, scene: int) -> None:
        super().__init__(session, "What this assumes")
        self._scene = scene
        self._worker = Worker(self)
        self._averages: dict[int, RealAverage | None] = {}
        self.dealing = Grid("What each PC deals", least=99, row_scale=1.15)
        self._assumptions = Text(wrap=True)
        self._left_out = Text(wrap=True)
        self.lay_out(section("What each PC deals"), Text(_ABOUT_DEALING, "muted", wrap=True), self.dealing)
        self._add_part("In this fight", self._assumptions)
        self._add_part("Left out", self._left_out)
        self._add_part("In every fight", Text(_bulleted(_RULES), "muted", wrap=True))
        self.lay_out(1)
        add(self.frame, row(1, Button("Done", self.close, look="main")))

    def _add_part(self, title: str, content: QWidget) -> None:
        self.body.addSpacing(8)
        self.lay_out(section(title), content)

    def watches(self) -> object:
        return self._scene in self.campaign.scenes and fight_question(self.campaign, self._scene)

    def refresh(self) -> None:
        campaign = self.campaign
        if self._scene not in campaign.scenes:
            self.close()
            return
        rows = [self._row(pc) for pc in party_for(campaign, self._scene) if pc.pc]
        has_averages = any(cells[-1].text for cells in rows)
        headings = ("", "At least typical", "Weapons only", "A figure", "Real average")[: 5 if has_averages else 4]
        self.dealing.fill(headings, [cells[: len(headings)] for cells in rows], grow=range(len(headings)))
        work = partial(sides_of, campaign, self._scene, self.session.game.library)
        if not self._worker.run(work, self._show, self._show_refusal) and not self._assumptions.text():
            self._assumptions.put(WORKING, "muted")

    def _row(self, pc: Character) -> list[Cell]:
        def choice(text: str, value: int | Literal["weapons"] | None, about: str) -> Cell:
            return press(text, self.play_on_click(Edit((pc.id,), (Deals(value),))), pc.deals == value, about)

        def typed(text: str) -> Edit:
            return Edit((pc.id,), (Deals(maybe_whole(text, "The damage in a round")),))

        usual = typical(self.rules, pc, "damage")
        figure = str(pc.deals) if isinstance(pc.deals, int) else ""
        cells = [
            Cell(pc.name, look="bold"),
            choice(f"Typical: {usual}", None, "The higher of the sheet’s weapons and what is typical for the level"),
            choice("Weapons", "weapons", "Only the attacks on the sheet"),
            Cell(figure, edit=self.play_on_edit(typed), on=bool(figure), hint="type one"),
        ]
        average = self._average_of(pc)
        if average is None:
            return [*cells, Cell()]
        about = f"{amount(round(float(average.dealt), 1))} a turn after misses, over {average.turns} logged turns"
        return [*cells, choice(f"Real: {average.deals}", average.deals, about)]

    def _average_of(self, pc: Character) -> RealAverage | None:
        """The log is read once for each PC while the window is open."""
        if pc.id not in self._averages:
            self._averages[pc.id] = real_average(self.campaign, self.session.game.log(), pc.id)
        return self._averages[pc.id]

    def _show(self, assumed: Sides) -> None:
        self._assumptions.put(_bulleted(assumed.assumptions), "text")
        self._left_out.put(_bulleted(assumed.left_out) or "No power is left out.")

    def _show_refusal(self, refusal: Refusal) -> None:
        self._assumptions.put(str(refusal), "weak")
        self._left_out.put("Not known until the fight has its numbers.")
