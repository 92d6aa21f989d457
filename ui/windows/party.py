"""A window with every PC's total in every skill, and the best of each marked."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from gmscreen.features.cast.fields import Number
from gmscreen.features.cast.roster import Edit
from gmscreen.features.checks.check import RollCheck
from gmscreen.formatting import signed
from gmscreen.importers.party.export import party_csv
from gmscreen.storage import atomic

from .. import theme
from ..forms.cast import add_pc
from ..session import Session
from ..widgets import files
from ..widgets.arranging import add, row
from ..widgets.buttons import Button
from ..widgets.cells import Cell, pill
from ..widgets.fields import whole
from ..widgets.grid import Grid
from ..widgets.nicknames import nicknames_of
from ..widgets.page import Window
from ..widgets.sheet_boxes import number_box
from ..widgets.text import Text


class PartyWindow(Window):
    extent = (64, 46)

    def __init__(self, session: Session) -> None:
        super().__init__(session, "The party by skill")
        self.grid = Grid("Party by skill")
        self.quest = number_box(self.rules, "quest")
        export = partial(files.save_as, self, "Export the party", "party", ".csv", self._export)
        self.quest.setFixedWidth(theme.em(6))
        self._about = Text(tone="muted", wrap=True)
        bottom = row(Button("Add a PC…", partial(add_pc, self), look="quiet", icon="user-plus"), gap=8)
        add(bottom, Button("Export…", export, "Save the party as a spreadsheet", "quiet", "download"), 1)
        if "quest" in self.rules.sheet_fields:
            add(bottom, Text("Quest bonus for all", "muted"), self.quest)
        add(self.frame, add(bottom, Button("Done", self.close, look="main")))
        self.lay_out(self._about, (self.grid, 9), 1)

    def watches(self) -> object:
        return self.session.version

    def _export(self, path: Path) -> None:
        self.attempt(lambda: atomic.export(path, party_csv(self.campaign.pcs, self.rules)))

    def refresh(self) -> None:
        pcs = self.campaign.pcs
        everyone = tuple(pc.id for pc in pcs)
        bonuses = {pc.sheet.number("quest") or 0 for pc in pcs}
        quest = self.play_on_edit(lambda text: Edit(everyone, (Number("quest", whole(text, "The quest bonus")),)))
        self.quest.put(signed(min(bonuses)) if len(bonuses) == 1 else "", quest)
        skills = self.rules.skills_of(*(pc.sheet for pc in pcs)) if pcs else ()
        rows = (list(self._row(skill)) for skill in skills)
        self._about.put("Click a total to load that roll. ★ marks the best." if pcs else "There are no PCs yet.")
        self.grid.fill(("Skill", *nicknames_of(pcs).values()), rows, grow=range(1, len(pcs) + 1))

    def _row(self, skill: str) -> Iterator[Cell]:
        campaign = self.campaign
        rules = self.rules
        able = [pc for pc in campaign.pcs if not rules.skill(skill).trained_only or rules.trained(pc.sheet, skill)]
        totals = {pc.id: campaign.modifier(pc, skill) for pc in able}
        best = [who for who, total in totals.items() if total == max(totals.values())]
        has_a_best = 2 * len(best) <= len(campaign.pcs)  # A total that most of the party has is not marked.
        yield Cell(skill)
        for pc in campaign.pcs:
            load = self.load_on_click(RollCheck((pc.id,), skill))
            if pc.id not in totals:
                yield Cell("–", "muted", act=load, tip="It needs training")
            elif has_a_best and pc.id in best:
                yield pill(f"{signed(totals[pc.id])} ★", "accent", load)
            else:
                yield Cell(signed(totals[pc.id]), "text" if rules.trained(pc.sheet, skill) else "muted", act=load)
