"""House rules: a form generated from the rule tables."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from gmscreen.features.campaign.house_rules import SetRules
from gmscreen.rules.book import HouseRule, Row
from gmscreen.rules.cells import shown
from gmscreen.storage import exchange

from .. import theme
from ..session import Session
from ..widgets import files
from ..widgets.arranging import boxed, column, row
from ..widgets.buttons import Chip, Chips
from ..widgets.cells import Cell, pill, press
from ..widgets.form import Form
from ..widgets.grid import Grid, untitled
from ..widgets.page import Window
from ..widgets.text import Text


class HouseWindow(Window):
    extent = (92, 52)

    def __init__(self, session: Session) -> None:
        super().__init__(session, "House rules")
        self._key = next(iter(self.rules.book.tables))
        self.tables = Grid("Tables", fills=True)
        self.rows = Grid("Rules")
        self._title = Text(scale=1.25, bold=True)
        self._help = Text(tone="muted", wrap=True)
        self._buttons = Chips()
        rules = boxed(column(self._title, self._help, (self.rows, 9), 0))
        self.lay_out((row((self.tables, 1), (rules, 4), gap=14), 1), self._buttons)

    def watches(self) -> object:
        return self.rules

    def _open(self, key: str) -> None:
        self._key = key
        self.refresh()

    def refresh(self) -> None:
        self._fill_tables()
        self._fill_rules()
        self._fill_buttons()

    def _fill_tables(self) -> None:
        changed = {rule.table for rule in self.campaign.house}
        rows = []
        for key, table in self.rules.book.tables.items():
            tone = "accent" if key in changed else "text"
            rows.append([Cell(table.title, tone, act=partial(self._open, key), on=key == self._key)])
        self.tables.fill(untitled(1), rows)

    def _fill_rules(self) -> None:
        table = self.rules.book.tables[self._key]
        self._title.put(table.title)
        self._help.put(f"{table.help} A change takes effect at once, and Undo takes it back.")
        value_headings = [each.name.capitalize() for each in table.columns] or ["Value"]
        headings = ("Rule", *value_headings, "Origin", "", "")
        text_columns = [place for place, each in enumerate(table.columns, 1) if each.kind in ("text", "bonuses")]
        help_column = len(headings) - 1
        rows = (list(self._row(rule)) for rule in table.rows.values())
        self.rows.fill(headings, rows, grow=text_columns or [help_column], left=(0, *text_columns, help_column))

    def _fill_buttons(self) -> None:
        table = self.rules.book.tables[self._key]
        house = self.campaign.house
        everything = SetRules(reset=tuple((rule.table, rule.row) for rule in house))
        export = partial(files.save_as, self, "Export the house rules", "house rules", ".json", self._export)
        self._buttons.fill(
            (
                Chip("+ Row", self._add_row if table.new_row is not None else None),
                Chip("Reset all", self.play_on_click(everything) if house else None),
                Chip("Export…", export if house else None),
                Chip("Load…", partial(files.open_file, self, "Load house rules", "House rules (*.json)", self._load)),
                Chip("Done", self.close),
            )
        )

    def _row(self, rule: Row) -> Iterator[Cell]:
        yield Cell(rule.name)
        for place, (kind, cell) in enumerate(zip(rule.columns, rule.cells, strict=True)):
            edit = self.play_on_edit(partial(_changed, rule, place))
            if kind.kind == "switch":
                yield press(shown(cell), partial(edit, shown(not cell)), bool(cell))
            else:
                yield Cell(shown(cell), edit=edit, choices=kind.choices)
        yield pill(rule.origin, theme.ORIGIN_TONES[rule.origin])
        if rule.origin == "house rule":
            reset = self.play_on_click(SetRules(reset=((rule.table, rule.name),)))
            yield press("Remove" if rule.default is None else "Reset", reset)
        else:
            yield Cell()
        yield Cell(rule.help, "muted")

    def _add_row(self) -> None:
        form = Form(self.session, "A new row")
        table = self.rules.book.tables[self._key]
        name = form.line("Name")

        def make() -> SetRules:
            cells = self.rules.book.row(table.key, name.text()).cells
            return SetRules((HouseRule(table.key, name.text(), cells),))

        form.plays(self, "Add", make)

    def _export(self, path: Path) -> None:
        self.attempt(lambda: exchange.export_rules(self.campaign, path))

    def _load(self, path: Path) -> None:
        self.play(lambda: exchange.read_rules(self.campaign, path))


def _changed(rule: Row, place: int, text: str) -> SetRules:
    cells = (*rule.cells[:place], text, *rule.cells[place + 1 :])
    return SetRules((HouseRule(rule.table, rule.name, cells),))
