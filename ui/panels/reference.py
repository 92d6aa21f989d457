"""The rule for whatever is selected, with this campaign's numbers and where each comes from."""

from functools import partial
from html import escape

from PySide6.QtWidgets import QTextBrowser

from gmscreen.reference.articles import Article, about, articles, search

from .. import theme
from ..session import Session
from ..widgets.arranging import add
from ..widgets.buttons import Button
from ..widgets.fields import Field, Picker
from ..widgets.page import Panel
from ..windows.house import HouseWindow


def _html(article: Article) -> str:
    parts = [f"<b>{escape(article.title)}</b>"]
    parts.extend(f"<p>{escape(paragraph)}</p>" for paragraph in article.text.split("\n\n"))
    parts.append('<table cellpadding="3">')
    for row in article.rows:
        colour = theme.colour(theme.ORIGIN_TONES[row.origin]).name()
        origin = f'<td style="white-space: nowrap; color: {colour}">{row.origin}</td>'
        parts.append(f"<tr><td>{escape(row.key)}</td><td>{escape(row.text)}</td>{origin}</tr>")
    parts.append("</table>")
    return "".join(parts)


class ReferencePanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._subject = ""
        self._key = ""
        self.search = Field("Search the rules", "Search", width=9)
        self.found = Picker("Article", self._read, 14)
        self.search.textEdited.connect(self._searched)
        self.text = QTextBrowser()
        self.text.setAccessibleName("The rule")
        self.text.setOpenLinks(False)
        house = Button("House rules…", partial(self.open, HouseWindow), look="small")
        add(self.heading, 1, house, self.found, self.search)
        self.lay_out((self.text, 1))
        self.text.setMinimumHeight(theme.em(3))
        session.asked.connect(self.catch_up)

    def watches(self) -> object:
        return self.rules, self.session.subject

    def _searched(self) -> None:
        self._read("")

    def _read(self, key: str) -> None:
        self._key = key
        self.refresh()

    def refresh(self) -> None:
        if self._subject != self.session.subject and (article := about(self.rules, self.session.subject)):
            self._subject = self.session.subject
            self._key = article.key
            self.search.setText("")
        found = search(self.rules, self.search.text()) if self.search.text() else list(articles(self.rules))
        self.found.put(((each.title, each.key) for each in found), self._key)
        self.text.setHtml(_html(found[self.found.currentIndex()]) if found else "No rule has those words.")
