"""The verb that lists the rule tables and makes house rules."""

from gmscreen import names
from gmscreen.commands.meaning import Meaning, answering
from gmscreen.features.campaign.house_rules import SetCell, SetRules
from gmscreen.grammar.verb import Verb
from gmscreen.grammar.words import Words, as_name
from gmscreen.rules.book import Book, HouseRule, Row


def _rule(words: Words) -> Meaning:
    book = words.rules.book
    words.offer(row.key for row in book.rows())
    if not words.peek():
        return _listing(list(book.rows()))
    key = words.take("a rule")
    table_name, _, row_name = key.partition(".")
    table = book.tables.get(table_name.lower())
    if table is not None and not row_name and not words.peek():
        return _listing(list(table.rows.values()))
    with words.marking():
        row = _find_row(book, key)
    if words.accept("reset"):
        return SetRules(reset=((row.table, row.name),))
    if not words.peek():
        return _listing([row])
    return _change(words, row)


def _listing(rows: list[Row]) -> Meaning:
    text = "\n".join(f"{row.key} = {row.text} ({row.origin})" for row in rows)
    rules = {row.key: {"value": row.text, "origin": row.origin} for row in rows}
    return answering({"text": text, "rules": rules})


def _find_row(book: Book, key: str) -> Row:
    """Find the rule row that `key` names.

    An exact key or name wins. Next comes a new row, if the table allows new rows, and last a match by prefix.
    """
    wanted = _without_spaces(key)
    exact = [row for row in book.rows() if wanted in (_without_spaces(row.key), _without_spaces(row.name))]
    if len(exact) == 1:
        return exact[0]
    table_name, _, row_name = key.partition(".")
    table = book.tables.get(table_name.lower())
    if row_name and table is not None and table.new_row:
        name = as_name(row_name)
        return book.row(table.key, name[:1].upper() + name[1:])
    return names.pick(key, [(row.key, row) for row in book.rows()], "rule")


def _without_spaces(name: str) -> str:
    """Normalise a name so that take10, take-10 and Take 10 are equal."""
    return names.fold(name).replace(" ", "")


def _change(words: Words, row: Row) -> Meaning:
    """Read a row's new values: its only value, one named column, or every column, as in 10/15/22."""
    if len(row.cells) <= 1:
        return SetRules((HouseRule(row.table, row.name, (words.rest("a value"),)),))
    column_words = [names.typed(column.name) for column in row.columns]
    if column := words.accept(*column_words):
        return SetCell(row.table, row.name, column_words.index(column), words.rest("a value"))
    return SetRules((HouseRule(row.table, row.name, tuple(words.rest("a value").split("/"))),))


RULE = Verb("rule [KEY [[COLUMN] VALUE|reset]]", "List the rules, or make a house rule.", _rule)
