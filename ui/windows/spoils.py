"""The party's XP and loot, to read and to edit in place."""

from collections.abc import Iterator
from functools import partial

from gmscreen.engine.request import Request
from gmscreen.features.spoils.experience import SetXp
from gmscreen.features.spoils.loot import AddLoot, read_loot
from gmscreen.model.spoils import Loot

from ..forms.spoils import give_xp
from ..session import Session
from ..widgets.arranging import add, column, row
from ..widgets.buttons import Button
from ..widgets.cells import Cell, cross
from ..widgets.fields import Field, whole
from ..widgets.grid import Grid, untitled
from ..widgets.page import Window
from ..widgets.text import Text, section


class SpoilsWindow(Window):
    extent = (52, 30)

    def __init__(self, session: Session) -> None:
        super().__init__(session, "XP and loot")
        self.xp = Grid("XP", 1)
        self.loot = Grid("Loot", 1)
        self.new_loot = Field("New loot", "50 gp, or silver key")
        self.new_loot.returnPressed.connect(self._add_loot)
        self._about_xp = Text(tone="muted", wrap=True)
        self._about_loot = Text(tone="muted", wrap=True)
        give = Button("Give XP…", partial(give_xp, self), icon="plus")
        adding = row((self.new_loot, 1), Button("Add", self._add_loot), gap=6)
        experience = column(section("Experience"), self._about_xp, self.xp, row(give, 1), 1, gap=6)
        loot = column(section("Loot"), self._about_loot, self.loot, adding, 1, gap=6)
        self.lay_out((row((experience, 1), (loot, 1), gap=24), 1))
        add(self.frame, row(1, Button("Done", self.close, look="main")))

    def watches(self) -> object:
        return self.campaign.spoils, self.campaign.pcs

    def refresh(self) -> None:
        campaign = self.campaign
        spoils = campaign.spoils
        waiting = f"The last fight’s {spoils.offered:,} XP is not given yet." if spoils.offered else ""
        self._about_xp.put(waiting or ("Click a total to change it." if campaign.pcs else "There are no PCs yet."))
        self._about_loot.put("Click a count to change it." if spoils.loot else "The party has none yet.")
        self.xp.fill(untitled(2), self._xp_rows())
        self.loot.fill(untitled(3), self._loot_rows())
        self.xp.setVisible(bool(campaign.pcs))
        self.loot.setVisible(bool(spoils.loot))

    def _xp_rows(self) -> Iterator[list[Cell]]:
        for pc in self.campaign.pcs:
            total = self.campaign.spoils.xp.get(pc.id, 0)
            yield [Cell(pc.name), Cell(str(total), edit=self.play_on_edit(partial(_set_xp, pc.id)))]

    def _loot_rows(self) -> Iterator[list[Cell]]:
        for each in self.campaign.spoils.loot:
            count = Cell(str(each.count), edit=self.play_on_edit(partial(_recounted, each)))
            yield [Cell(each.name), count, cross(self.play_on_click(AddLoot(each.name, -each.count)))]

    def _add_loot(self) -> None:
        self.play(lambda: read_loot(self.new_loot.text()), self.new_loot.clear)


def _set_xp(who: int, text: str) -> Request:
    return SetXp((who,), whole(text, "The XP"))


def _recounted(loot: Loot, text: str) -> Request:
    """A number with a sign is added to the count."""
    number = whole(text, "The count")
    return AddLoot(loot.name, number if number < 0 or text.strip().startswith("+") else number - loot.count)
