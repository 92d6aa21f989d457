"""A rule set's tables, read from TOML, with a campaign's house rules laid over them."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from gmscreen import names
from gmscreen.errors import Refusal
from gmscreen.folders import ASSETS
from gmscreen.rules.cells import Cell, Column, shown
from gmscreen.rules.record import Record

Origin = Literal["book", "stand-in", "house rule"]

# The kind of column that a setting has, if the TOML does not name one.
_KIND_BY_TYPE = {bool: "switch", int: "number", float: "amount", str: "text"}


class HouseRule(Record, frozen=True):
    """The GM's own values for one row, as a campaign saves them."""

    table: str
    row: str
    cells: tuple[Cell, ...]


class Row(Record, frozen=True):
    """One row of a rule table as it is in force, with one cell for each column."""

    table: str
    name: str
    columns: tuple[Column, ...]
    cells: tuple[Cell, ...]
    origin: Origin
    help: str = ""
    default: tuple[Cell, ...] | None = None  # the cells before any house rule; None for a row that the GM added

    @property
    def key(self) -> str:
        """What the `rule` command calls it, such as check.edge-die."""
        return f"{self.table}.{names.typed(self.name)}"

    @property
    def text(self) -> str:
        return " / ".join(shown(cell) for cell in self.cells)


class RuleTable(Record, frozen=True):
    """One table of rules. With `columns` it is a grid. Without, it is a list of settings, each of its own kind."""

    key: str
    title: str
    rule: str  # the ids of the rules that it serves
    help: str
    rows: Mapping[str, Row]
    columns: tuple[Column, ...] = ()
    rises: Literal["", "across", "down"] = ""  # the direction in which its numbers may never fall
    new_row: tuple[Cell, ...] | None = None  # the starting cells of a row that the GM adds; None if none can be


class Book:
    """All the tables in force. A house rule that does not fit its table is refused."""

    def __init__(self, rule_set: str, house: Iterable[HouseRule] = ()) -> None:
        self.tables = dict(_shipped_tables(rule_set))
        for rule in house:
            row = self.row(rule.table, rule.row)
            table = self.tables[rule.table]
            changed = replace(row, cells=_checked_cells(row, rule.cells), origin="house rule")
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
        """The names of a table's rows."""
        return tuple(self.tables[table].rows)

    def cells(self, table: str, row: str) -> tuple[Cell, ...]:
        return self.tables[table].rows[row].cells

    # A row's first cell, as the type that the caller knows it to have.

    def number(self, table: str, row: str) -> int:
        return int(self.cells(table, row)[0])

    def amount(self, table: str, row: str) -> float:
        return float(self.cells(table, row)[0])

    def switch(self, table: str, row: str) -> bool:
        return bool(self.cells(table, row)[0])

    def text(self, table: str, row: str) -> str:
        return str(self.cells(table, row)[0])


def _checked_cells(row: Row, cells: Sequence[Cell]) -> tuple[Cell, ...]:
    """A house rule's cells, each read by its column as if it had been typed."""
    left_out = row.columns[len(cells) :]
    if all(column.optional for column in left_out):
        cells = (*cells, *("" for _ in left_out))
    if len(cells) != len(row.columns):
        wanted = names.listed(column.name for column in row.columns)
        raise Refusal(f"{row.key} takes {len(row.columns)} values ({wanted}), not {len(cells)}.")
    try:
        return tuple(column.read(shown(cell)) for column, cell in zip(row.columns, cells, strict=True))
    except Refusal as refusal:
        raise Refusal(f"{row.key}: {refusal}") from None


class _NamedCell(NamedTuple):
    name: str
    value: Cell


def _check_order(table: RuleTable) -> None:
    """Refuses a table whose numbers fall where they must rise."""
    rows = table.rows.values()
    if table.rises == "down":
        _check_rising(table, [_NamedCell(row.name, row.cells[0]) for row in rows])
    elif table.rises == "across":
        for row in rows:
            cells = zip(row.columns, row.cells, strict=True)
            _check_rising(table, [_NamedCell(f"{row.name} {column.name}", cell) for column, cell in cells])


def _check_rising(table: RuleTable, cells: Sequence[_NamedCell]) -> None:
    for low, high in pairwise(cells):
        if float(low.value) > float(high.value):
            raise Refusal(
                f"{table.title} would be out of order: {low.name} is {low.value}, but {high.name} is {high.value}."
            )


@cache
def _shipped_tables(rule_set: str) -> dict[str, RuleTable]:
    """A rule set's tables before any house rule."""
    text = (ASSETS / "rules" / f"{rule_set}.toml").read_text(encoding="utf-8")
    return {key: _table(key, data) for key, data in tomllib.loads(text).items()}


def _table(key: str, data: dict[str, Any]) -> RuleTable:
    columns = msgspec.convert(data.get("columns", ()), tuple[Column, ...])
    return RuleTable(
        key=key,
        title=data["title"],
        rule=data["rule"],
        help=data["help"],
        rows={name: _row(key, name, written, columns, data["origin"]) for name, written in data["rows"].items()},
        columns=columns,
        rises=data.get("rises", ""),
        new_row=tuple(data["new-row"]) if "new-row" in data else None,
    )


def _row(table: str, name: str, written: Any, columns: tuple[Column, ...], table_origin: Origin) -> Row:
    """A row from its TOML: a value, a list of values, or those with details, as in { value = 6, low = 2 }."""
    details = dict(written) if isinstance(written, dict) else {"value": written}
    value = details.pop("value")
    origin = details.pop("origin", table_origin)
    help_text = details.pop("help", "")
    cells = tuple(value) if isinstance(value, list) else (value,)
    if not columns:
        # A setting has a column of its own, which the remaining details describe.
        details.setdefault("kind", _KIND_BY_TYPE[type(cells[0])])
        columns = (msgspec.convert(details, Column),)
    return Row(table, name, columns, cells, origin, help_text, default=cells)
