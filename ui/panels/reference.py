"""The Rules tab: the rule for the roll in hand, with this campaign's numbers and where each comes from."""

from collections.abc import Iterator, Sequence
from html import escape

from PySide6.QtWidgets import QTextBrowser

from gmscreen.features.checks.check import RollCheck
from gmscreen.reference.articles import Article, about, articles, search
from gmscreen.rules.book import Row
from gmscreen.rules.cells import shown
from gmscreen.rules.ruleset import RuleSet

from .. import theme
from ..session import Session
from ..widgets.arranging import add, row
from ..widgets.buttons import Button, Chip, MenuItem
from ..widgets.fields import Field, Picker
from ..widgets.links import styled_page, toned
from ..widgets.page import Panel

_STAND_INS = "A stand-in is the app’s own figure, where the rulebook gives none. House rules can change it."


class ReferencePanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._subject = ""
        self._key = ""
        self.search = Field("Search the rules", "Search the rules", width=9)
        self.search.textEdited.connect(self._searched)
        self.found = Picker("Article", self._read, 14)
        self.text = QTextBrowser()
        self.text.setAccessibleName("The rule")
        self.text.setOpenLinks(False)
        self.text.document().setDocumentMargin(2)
        self.text.setMinimumHeight(theme.em(3))
        house = Button("House rules", self._open_house_rules, "Change any of these numbers", "icon", "pencil")
        add(self.heading, 1, house)
        self.frame.setContentsMargins(16, 8, 10, 8)
        self.body.setSpacing(10)
        self.lay_out(row((self.search, 1), (self.found, 1)), (self.text, 1))
        session.asked.connect(self.catch_up)

    def watches(self) -> object:
        return self.rules, self._subject_in_hand()

    def _subject_in_hand(self) -> str:
        """The session's subject, or the skill of a plain check, which may have come without being loaded."""
        roll = self.session.roll
        return roll.skill if isinstance(roll, RollCheck) and not self.session.typed else self.session.subject

    def menu(self) -> Iterator[MenuItem]:
        yield Chip("Look up a rule", self._look_up, icon="search")
        yield Chip("Change a number with a house rule…", self._open_house_rules, icon="pencil")

    def _look_up(self) -> None:
        self.session.panel_wanted.emit("reference")
        self.search.setFocus()
        self.search.selectAll()

    def _open_house_rules(self) -> None:
        from ..windows.house import HouseWindow

        self.open(HouseWindow)

    def _searched(self) -> None:
        self._read("")

    def _read(self, key: str) -> None:
        self._key = key
        self.refresh()

    def refresh(self) -> None:
        subject = self._subject_in_hand()
        if self._subject != subject and (article := about(self.rules, subject)):
            self._subject = subject
            self._key = article.key
            self.search.setText("")
        found = search(self.rules, self.search.text()) if self.search.text() else list(articles(self.rules))
        self.found.put(((each.title, each.key) for each in found), self._key)
        if found:
            self.text.setHtml(styled_page(_article_html(self.rules, found[self.found.currentIndex()])))
        else:
            self.text.setHtml(styled_page(toned("No rule has those words.", "muted")))


def _article_html(rules: RuleSet, article: Article) -> str:
    parts = [f'<p style="font-size: {theme.em(1.6)}px"><b>{escape(article.title)}</b></p>']
    parts.extend(f"<p>{escape(paragraph)}</p>" for paragraph in article.text.split("\n\n"))
    for table in dict.fromkeys(each.table for each in article.rows):
        rows = [each for each in article.rows if each.table == table]
        parts.append(f'<p class="section">{escape(rules.book.tables[table].title.upper())}</p>{_table_html(rows)}')
    if any(each.origin == "stand-in" for each in article.rows):
        parts.append(f'<p style="font-size: {theme.em(0.92)}px">{toned(_STAND_INS, "muted")}</p>')
    return "".join(parts)


def _table_html(rows: Sequence[Row]) -> str:
    """The rows of one rule table, each with what it is, its value and where that comes from."""
    cell = f"padding: 3px 8px 3px 0; font-size: {theme.em(1)}px"
    lines = (
        f'<tr><td style="{cell}">{toned(each.help or each.name, "muted")}</td>'
        f'<td style="{cell}">{escape(_values(each))}</td>'
        f'<td align="right" style="{cell}; white-space: nowrap">{_origin(each.origin)}</td>'
        "</tr>"
        for each in rows
    )
    return f'<table width="100%" cellspacing="0" style="margin-bottom: 10px">{"".join(lines)}</table>'


def _values(rule: Row) -> str:
    """A row's cells. Where there are several, each has the name of its column."""
    if len(rule.cells) == 1:
        return rule.text
    cells = zip((column.name for column in rule.columns), rule.cells, strict=True)
    given = ((name, cell) for name, cell in cells if cell is not False and cell != "")
    return ", ".join(name if cell is True else f"{name} {shown(cell)}" for name, cell in given)


def _origin(origin: str) -> str:
    return toned(origin, theme.ORIGIN_TONES[origin])
