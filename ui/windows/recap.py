"""The recap of the last evening, to read or to save, and the luck of its dice."""

from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QTextBrowser

from gmscreen.advice.luck import EXPECTED, luck
from gmscreen.formatting import count, percent
from gmscreen.players import record
from gmscreen.reports import markup, recap
from gmscreen.reports.evenings import last_evening
from gmscreen.storage import atomic

from ..charts.figure import Figure, Series
from ..charts.frame import ChartFrame
from ..session import Session
from ..widgets import files
from ..widgets.arranging import boxed, column, row
from ..widgets.buttons import Button
from ..widgets.fields import Picker, same
from ..widgets.grid import Grid
from ..widgets.page import Window
from ..widgets.text import Text

_FOR_GM = "GM’s recap"
_LUCK = "Luck of the dice"


class RecapWindow(Window):
    extent = (56, 48)

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Recap")
        self.which = Picker("Recap", self._chosen)
        self.which.put(same((_FOR_GM, "Players’ recap", _LUCK)))
        self.rolls = QCheckBox("With the rolls")
        self.rolls.toggled.connect(self._chosen)
        self.page = QTextBrowser()
        self.page.setAccessibleName("The recap’s text")
        self.page.document().setDefaultStyleSheet("td, th { padding: 1px 8px; }")
        self._save_button = Button("Save as Markdown…", self._ask_for_file, look="main")
        self._luck_note = Text(tone="muted", wrap=True)
        self._luck_table = Grid("Luck")
        self.luck_chart = ChartFrame("Luck chart", ground="panel")
        self._luck = boxed(column(self._luck_note, self._luck_table, (self.luck_chart, 1), 0, gap=10))
        self.lay_out(row(self.which, self.rolls, 1, self._save_button), (self.page, 1), (self._luck, 1))

    def show_luck(self) -> None:
        self.which.setCurrentText(_LUCK)
        self.refresh()

    def watches(self) -> object:
        return self.session.version, self.session.game.entries

    def _chosen(self, _: object) -> None:
        self.refresh()

    def refresh(self) -> None:
        shows_luck = self.which.value == _LUCK
        for part in (self.page, self.rolls, self._save_button):
            part.setVisible(not shows_luck)
        self._luck.setVisible(shows_luck)
        if shows_luck:
            self._fill_luck()
        else:
            self.page.setHtml(markup.html(self._markdown(), heading="h3"))

    def _fill_luck(self) -> None:
        players = luck(last_evening(self.session.game.log()))
        self._luck_table.setVisible(bool(players))
        self.luck_chart.setVisible(bool(players))
        if not players:
            self._luck_note.put("No player has thrown a real die this evening. Faces typed in are counted here.")
            return
        self._luck_note.put(f"The players’ real d20s this evening. Fair dice average {float(EXPECTED)}.")
        most_thrown = max(len(player.faces) for player in players)
        rows = []
        series = []
        for player in players:
            thrown = len(player.faces)
            mean = f"{float(player.mean):.1f}"
            rows.append([player.who, count(thrown, "die", "dice"), mean, percent(player.as_good)])
            series.append(Series(player.who, [*player.running, *[None] * (most_thrown - thrown)]))
        self._luck_table.fill(("Player", "Threw", "Average", "Fair dice do as well"), rows)
        title = "How far each player’s dice add up above or below the average"
        self.luck_chart.draw(Figure("lines", title, "Die", range(most_thrown + 1), series, values_are="amounts"))

    def _markdown(self) -> str:
        lines = last_evening(self.session.game.log())
        if self.which.value == _FOR_GM:
            return recap.for_gm(self.campaign, lines, rolls=self.rolls.isChecked())
        return recap.for_players(record.evening(self.campaign, lines), rolls=self.rolls.isChecked())

    def _ask_for_file(self) -> None:
        files.save_as(self, "Save the recap", f"{self.campaign.name} {self.which.value}", ".md", self._save)

    def _save(self, path: Path) -> None:
        self.attempt(lambda: atomic.export(path, self._markdown().encode()))
