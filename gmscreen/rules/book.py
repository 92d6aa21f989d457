"""A rule set's tables, read from TOML, with a campaign's house rules laid over them."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from gmscreen import names
from gmscreen.errors import Refusal
from gmscreen.folders import ASSETS
from gmscreen.rules.cells import Cell, Column, shown
from gmscreen.rules.record import Record

Origin = Literal["book", "stand-in", "house rule"]


class HouseRule(Record, frozen=True):
    table: str
    row: str
    cells: tuple[Cell, ...]


class Row(Record, frozen=True):
    table: str
    name: str
    columns: tuple[Column, ...]
    cells: tuple[Cell, ...]
    origin: Origin
    help: str = ""
    default: tuple[Cell, ...] | None = None  # None for a row that the GM added

    @property
    def key(self) -> str:
        return f"{self.table}.{names.typed(self.name)}"

    @property
    def text(self) -> str:
        return " / ".join(shown(cell) for cell in self.cells)


class Table(Record, frozen=True):
    """With `columns` it is a grid. Without, it is a list of settings, each with a column of its own."""

    key: str
    title: str
    rule: str
    help: str
    rows: Mapping[str, Row]
    columns: tuple[Column, ...] = ()
    rises: Literal["", "across", "down"] = ""
    new_row: tuple[Cell, ...] | None = None  # what a row that the GM adds starts as; None if she cannot add one


class Book:
    def __init__(self, rule_set: str, house: Iterable[HouseRule] = ()) -> None:
        self.tables = dict(_printed(rule_set))
        for rule in house:
            row = self.row(rule.table, rule.row)
            table = self.tables[rule.table]
            changed = replace(row, cells=_read(row, rule.cells), origin="house rule")
            self.tables[rule.table] = replace(table, rows={**table.rows, row.name: changed})
        for table in self.tables.values():
            _check_order(table)

    def row(self, table: str, name: str) -> Row:
        """The row of that name, or a new one if the table takes them."""
        if table not in self.tables:
            raise Refusal(f"These rules have no table called “{table}”.")
        found = self.tables[table]
        for row in found.rows.values():
            if names.fold(row.name) == names.fold(name):
                return row
        if found.new_row is None:
            raise Refusal(f"{found.title} has no row called “{name}”.")
        return Row(table, names.tidy(name, "A new row"), found.columns, found.new_row, "house rule")

    def rows(self) -> Iterator[Row]:
        for table in self.tables.values():
            yield from table.rows.values()

    def names(self, table: str) -> tuple[str, ...]:
        return tuple(self.tables[table].rows)

    def cells(self, table: str, row: str) -> tuple[Cell, ...]:
        return self.tables[table].rows[row].cells

    def number(self, table: str, row: str) -> int:
        return int(self.cells(table, row)[0])

    def amount(self, table: str, row: str) -> float:
        return float(self.cells(table, row)[0])

    def switch(self, table: str, row: str) -> bool:
        return bool(self.cells(table, row)[0])

    def text(self, table: str, row: str) -> str:
        return str(self.cells(table, row)[0])


def _read(row: Row, cells: Sequence[Cell]) -> tuple[Cell, ...]:
    if len(cells) != len(row.columns):
        wanted = names.listed(column.name for column in row.columns)
        raise Refusal(f"{row.key} takes {len(row.columns)} values ({wanted}), not {len(cells)}.")
    try:
        return tuple(column.read(shown(cell)) for column, cell in zip(row.columns, cells, strict=True))
    except Refusal as refusal:
        raise Refusal(f"{row.key}: {refusal}") from None


def _check_order(table: Table) -> None:
    rows = list(table.rows.values())
    if table.rises == "down":
        lines = [[(row.name, row.cells[0]) for row in rows]]
    elif table.rises == "across":
        lines = [[(f"{row.name} {c.name}", v) for c, v in zip(row.columns, row.cells, strict=True)] for row in rows]
    else:
        return
    for line in lines:
        for (low_name, low), (high_name, high) in pairwise(line):
            if float(low) > float(high):
                raise Refusal(f"{table.title} would be out of order: {low_name} is {low}, but {high_name} is {high}.")


@cache
def _printed(rule_set: str) -> dict[str, Table]:
    tables = tomllib.loads((ASSETS / "rules" / f"{rule_set}.toml").read_text(encoding="utf-8"))
    return {key: _table(key, data) for key, data in tables.items()}


def _table(key: str, data: dict[str, Any]) -> Table:
    columns = msgspec.convert(data.get("columns", ()), tuple[Column, ...])
    rows = {}
    for name, given in data["rows"].items():
        about = dict(given) if isinstance(given, dict) else {"value": given}
        value, origin, help_ = about.pop("value"), about.pop("origin", data["origin"]), about.pop("help", "")
        cells = tuple(value) if isinstance(value, list) else (value,)
        kind = {bool: "switch", int: "number", float: "amount", str: "text"}[type(cells[0])]
        own = columns or (msgspec.convert({"kind": kind, **about}, Column),)
        rows[name] = Row(key, name, own, cells, origin, help_, cells)
    new_row = tuple(data["new-row"]) if "new-row" in data else None
    return Table(key, data["title"], data["rule"], data["help"], rows, columns, data.get("rises", ""), new_row)
