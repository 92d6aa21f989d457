"""The Log: the answer to the last action as its top card, and under it a line for each earlier entry."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent

from gmscreen.history.new_dice import correctable
from gmscreen.model.actions import Action, Area
from gmscreen.model.changes.spoils import XpEarned
from gmscreen.model.changes.tables import RowRolled
from gmscreen.model.changes.tasks import FactsDealt
from gmscreen.model.events import Event
from gmscreen.model.log import Entry, Line
from gmscreen.model.rolls import Roll
from gmscreen.names import fold
from gmscreen.narration.events import consequences
from gmscreen.narration.sums import as_said
from gmscreen.narration.titles import title
from gmscreen.narration.verdicts import verdict
from gmscreen.players import sharing
from gmscreen.players.cards import Card
from gmscreen.reports import last_time
from gmscreen.wording.verdicts import Verdict

from ... import theme
from ...actions import native_keys
from ...session import Session
from ...widgets.arranging import add, boxed, row
from ...widgets.buttons import Button, Chip, MenuItem, Submenu
from ...widgets.fields import Field, Picker
from ...widgets.page import Panel
from ...widgets.text import Text
from .answer import Answer
from .entries import EntryList

_KINDS = {
    "Everything": (),
    "Checks": (Area.CHECK, Area.DICE),
    "Stealth": (Area.STEALTH,),
    "Talk": (Area.TALK,),
    "Travel": (Area.TRAVEL,),
    "Tasks and care": (Area.TASK, Area.CARE),
    "Fights": (Area.FIGHT,),
    "Fog on maps": (Area.MAP,),
    "Notes": (Area.NOTE,),
    "Cast": (Area.CAST,),
    "Scenes and prep": (Area.SCENE, Area.PREP, Area.RULES),
    "Corrections": (Area.HISTORY,),
}
_NEW_CAMPAIGN_ENTRIES = 12  # Until it has so many, or a roll, the card says what to do next.


class LogPanel(Panel):
    paints_first = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._entries_at_opening = session.game.entries
        self._answered: Entry | None = None
        self._search_words: list[str] = []
        self.answer = Answer()
        self.entries = EntryList(session)
        self.entries.opened.connect(self._open_entry)
        self.entries.read.connect(self._show_status)
        self.search = Field("Search the log", "A name, a skill or a word")
        self.search.textEdited.connect(lambda: self._list_entries())
        self.kind = Picker("Show", lambda _: self._list_entries())
        self.kind.put(_KINDS.items())
        self.status = Text(tone="muted")
        self._search_row = boxed(row((self.search, 1), self.kind))
        self._search_button = Button(look="icon")
        add(self.heading, 1, self._search_button)
        # The card and the list scroll by themselves. Inside the scroller, a new answer lays out no other dock.
        self.scroller.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.frame.setContentsMargins(14, 0, 14, 6)
        self.lay_out(self._search_row, self.answer, self.status, (self.entries, 1))
        self._search_row.hide()
        self.status.hide()
        self.answer.clicked.connect(self._open_answered)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.em(16), theme.em(7))

    def sizeHint(self) -> QSize:
        return QSize(theme.em(28), theme.em(16))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.answer.max_height = self.height() - self.frame.contentsMargins().bottom() - self.body.spacing()
        self.answer.fit()

    def watches(self) -> object:
        return self.session.version, self.session.game.entries, self.session.game.rehearsing

    def refresh(self) -> None:
        before = self._answered
        self._show_answer()
        if self._is_searching and self._answered and self._answered.event.rolls and self._answered != before:
            self._close_search_row()  # A new roll's answer must be seen.
        self._show_search_button()
        self._list_entries()

    # The answer

    def _subject(self) -> tuple[Entry | None, str]:
        """The entry that the card tells of, and a word for how it came to be the last."""
        game = self.session.game
        newest = next((entry for entry in game.newest_first() if not game.is_fog(entry)), None)
        if newest is None or newest.event.action not in (Action.REDO, Action.CORRECT):
            return newest, ""
        line = game.line(newest.event.about or 0)
        if line is None:
            return newest, ""
        return line.entry, "Redone" if newest.event.action is Action.REDO else "Corrected"

    def _last_time(self) -> Verdict | None:
        """How things stand, from opening a campaign that has been played until the first action."""
        game = self.session.game
        if game.entries != self._entries_at_opening:
            return None
        return last_time.card(self.campaign, game.log())

    def _show_answer(self) -> None:
        entry, how = self._subject()
        self._answered = None
        if reminder := self._last_time():
            recap = Chip("Recap…", self._open_recap, tip="What happened in the last evening")
            self.answer.put(reminder, [recap], None, None)
        elif entry is None:
            self.answer.put(Verdict("Ready when you are", sum=self._what_to_try()), (), None, None)
        else:
            self._answered = entry if not how else None
            found = self._verdict(entry.event, how)
            self.answer.put(found, list(self._next_steps(entry)), self._correcting(entry), self._showing(entry))

    def _what_to_try(self) -> str:
        scene = self.campaign.scene
        if not self.campaign.pcs:
            return "First add a PC, in Cast."
        if not scene.notes and not scene.read_aloud:
            return "Next, write the scene in Room, or pick a skill above and Roll."
        if "DC" in scene.notes:
            return "Click a check in the room’s text, then Roll."
        return "Pick a name and a skill above, then Roll."

    def _is_new_campaign(self) -> bool:
        game = self.session.game
        setting_up = (Area.CAST, Area.PREP, Area.RULES)
        return game.entries <= _NEW_CAMPAIGN_ENTRIES and all(
            entry.event.area in setting_up for entry in game.newest_first()
        )

    def _verdict(self, event: Event, how: str) -> Verdict:
        if event.action is Action.UNDO:
            return Verdict("Undone", "weak", told=(event.subject,))
        if event.action in (Action.CORRECT, Action.RETRACT):
            return Verdict(title(event), told=(f"{len(event.changes)} of the entries since then changed.",))
        found = as_said(self.campaign, event, verdict(self.campaign, event))
        parts = [how, "Secret" if event.secret else "", found.sum]
        if self._is_new_campaign():
            parts.append(self._what_to_try())
        return replace(found, sum=" · ".join(filter(None, parts)))

    def _next_steps(self, entry: Entry) -> Iterator[Chip]:
        from gmscreen.table.next_steps import after, waiting_hits, waiting_xp

        if entry.event.action is Action.UNDO:
            if self.session.game.history.redoable[-1:] == (entry.number,):  # Fog may have changed since.
                yield Chip("Redo", partial(self.attempt, self.session.game.redo))
            return
        offers = after(self.campaign, entry, self.session.game.library)
        offers[:0] = [hit for hit in waiting_hits(self.campaign, self.session.game.log()) if hit not in offers]
        waiting = waiting_xp(self.campaign, self.session.game.newest_first())
        offers += [offer for offer in waiting if all(offer.request != each.request for each in offers)]
        for offer in offers:
            overrule = partial(self.play, offer.request, force=True)
            yield Chip(offer.text, partial(self.attempt, partial(self.session.take, offer), overrule), tip=offer.tip)
        if entry.event.first_of(XpEarned) and self.campaign.pcs:
            yield Chip("XP and loot…", self._open_spoils, tip="Give another amount of XP, or add what was found")

    def _open_spoils(self) -> None:
        from ...windows.spoils import SpoilsWindow

        self.open(SpoilsWindow)

    def _correcting(self, entry: Entry) -> Chip | None:
        if not (entry.step and correctable(entry.step)):
            return None
        about = f"Give this roll other dice, or retract it ({native_keys('Ctrl+Shift+K')})"
        return Chip("Correct", partial(self._open_correction, entry.number), tip=about)

    def _showing(self, entry: Entry) -> Chip | None:
        if entry.event.first_of(RowRolled):
            show_row = self.show_on_click(lambda: sharing.table_row(entry.event))
            return Chip("Show this row", show_row, tip="Put the row’s words on the players’ screen", icon="monitor")
        if not (entry.event.rolls or entry.event.all_of(FactsDealt)):
            return None
        show = self.show_on_click(lambda: sharing.result(self.campaign, entry.event))
        about = f"Put this result on the players’ screen ({native_keys('Shift+F8')})"
        return Chip("Show this result", show, tip=about, icon="monitor")

    def card(self) -> Card:
        """What the answer tells of, as the players may see it."""
        entry, _ = self._subject()
        return sharing.answered(self.campaign, entry.event if entry and not self._last_time() else None)

    # The entries

    @property
    def _is_searching(self) -> bool:
        return not self._search_row.isHidden()

    def _show_search_button(self) -> None:
        about = "Search every entry, or list those of one kind"
        self._search_button.fill(Chip("Search and filter", self._flip_search, self._is_searching, about, "search"))
        self._search_button.setVisible(self.session.game.entries > 0)

    def _flip_search(self) -> None:
        if self._is_searching:
            self._end_search()
        else:
            self._begin_search()

    def _begin_search(self, kinds: tuple[Area, ...] = ()) -> None:
        """Give the whole panel to the entries, with a box to search them."""
        self.session.panel_wanted.emit("log")
        self.kind.put(_KINDS.items(), kinds)
        self.answer.hide()
        self._search_row.show()
        self.search.setFocus()
        self._show_search_button()
        self._list_entries()

    def _end_search(self) -> None:
        self._close_search_row()
        self._show_search_button()
        self._list_entries()

    def _close_search_row(self) -> None:
        self.search.clear()
        self.kind.setCurrentIndex(0)
        self._search_row.hide()
        self.answer.show()

    def _list_entries(self) -> None:
        self._search_words = fold(self.search.text()).split()
        self.entries.start_again(self._is_listed)

    def _is_listed(self, line: Line) -> bool:
        if not self._is_searching:
            is_answered = self._answered is not None and line.entry.number == self._answered.number
            return not is_answered and line.entry.event.area is not Area.MAP
        kinds = self.kind.value
        if kinds and line.entry.event.area not in kinds:
            return False
        text = _searchable_text(line) if self._search_words else ""
        return all(word in text for word in self._search_words)

    def _show_status(self) -> None:
        has_status = self._is_searching and not self.entries.rows
        self.status.setVisible(has_status)
        if has_status:
            self.status.put("Searching…" if self.entries.is_searching else "Nothing matches.")

    # The menu, and the side windows

    def menu(self) -> Iterator[MenuItem]:
        entry, _ = self._subject()
        if entry:
            yield from self._next_steps(entry)
            yield None
            if correct := self._correcting(entry):
                yield correct._replace(text="Correct the last roll…")
            if show := self._showing(entry):
                yield show._replace(text="Show the players the last result")
        if newest := next(self.session.game.log(), None):
            about = "Its whole sum, with a note, a retraction or a strike-out"
            yield Chip("Open or strike out the last entry…", partial(self._open_entry, newest), tip=about)
            yield Chip("Retract the last entry…", partial(self._open_correction, newest.entry.number, retract=True))
        yield None
        yield Chip("Write a note in the log…", self._write_note)
        yield Chip("Search the log", self._begin_search, icon="search")
        kinds = islice(_KINDS.items(), 1, None)
        yield Submenu("Filter the log", [Chip(name, partial(self._begin_search, areas)) for name, areas in kinds])

    def _open_entry(self, line: Line) -> None:
        from ...windows.entry import EntryWindow

        self.open(EntryWindow, line)

    def _open_answered(self) -> None:
        entry, _ = self._subject()
        if line := entry and self.session.game.line(entry.number):
            self._open_entry(line)

    def _open_correction(self, number: int, *, retract: bool = False) -> None:
        from ...windows.correction import CorrectionWindow

        self.open(CorrectionWindow, number, retract=retract)

    def _open_recap(self) -> None:
        from ...windows.recap import RecapWindow

        self.open(RecapWindow)

    def _write_note(self) -> None:
        from ...windows.entry import write_note

        write_note(self)


def _outcome(roll: Roll) -> str:
    return roll.outcome.label if roll.outcome else ""


def _searchable_text(line: Line) -> str:
    event = line.entry.event
    rolls = (f"{roll.who.name} {roll.skill} {roll.total} {_outcome(roll)}" for roll in event.rolls)
    text = " ".join((line.entry.scene, title(event), *consequences(event), line.remark, *rolls, *line.notes))
    if text.isascii() and "'" not in text:
        return text.lower()  # the same as folding it, and much quicker
    return fold.__wrapped__(text)  # past its cache, which is for names
