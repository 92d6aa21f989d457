"""The command bar: completion, live odds, history, and any menu action by its name."""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QListWidget, QWidget

from gmscreen import names
from gmscreen.commands import line
from gmscreen.errors import Forbidden, Refusal
from gmscreen.formatting import percent
from gmscreen.odds.question import Question, ask
from gmscreen.operations.approach import Approach
from gmscreen.operations.checks import RollCheck, RollDice
from gmscreen.operations.rolling import Rolling
from gmscreen.rules.check import Target

from . import theme
from .actions import Action
from .session import Session
from .widgets.arranging import row
from .widgets.buttons import ENTER, Chip
from .widgets.fields import Field, Prose
from .widgets.page import Page, Window
from .widgets.text import RIGHT, Text

_SHOWN = 8
_HISTORY = 200


class Suggestion(NamedTuple):
    text: str
    line: str = ""  # what the line becomes
    action: Action | None = None


class AnswerWindow(Window):
    extent = (64, 34)

    def __init__(self, session: Session, asked: str, answer: str) -> None:
        super().__init__(session, asked)
        self.text = Prose("Answer")
        self.text.put(answer)
        self.text.setReadOnly(True)
        self.lay_out((self.text, 1))


class _Line(Field):
    def __init__(self, bar: "CommandBar") -> None:
        super().__init__("Command bar", "Ctrl+K, then a line such as: party perception")
        self._bar = bar

    def event(self, event: QEvent) -> bool:
        pressed = event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent)
        return (pressed and self._bar.key(event.key())) or super().event(event)  # type: ignore[attr-defined]

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._bar.suggestions.hide()


class CommandBar(Page):
    """It is also the page on which the menus' refusals appear."""

    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(session)
        self.menu_actions: Sequence[Action] = ()
        self.line, self.reply = _Line(self), Text(tone="muted", align=RIGHT)
        self.suggestions = QListWidget(window)
        self.suggestions.setObjectName("overlay")
        self.suggestions.setAccessibleName("Completions")
        self.suggestions.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.suggestions.hide()
        self.suggestions.itemClicked.connect(lambda _: self._take(self.suggestions.currentRow()))
        self._offered: list[Suggestion] = []
        self._history: list[str] = []
        self._recalled = 0
        self._question: Question | None = None
        self.line.textEdited.connect(self._edited)
        self.scroller.hide()
        self.frame.setContentsMargins(0, 4, 0, 0)
        self.frame.addLayout(row((self.line, 1), (self.reply, 1), gap=10))
        self.wake()

    def question(self) -> Question | None:
        return self._question

    def aim(self, target: Target) -> None:
        numbers = "/".join(map(str, target.dcs))
        rest = re.sub(r"(?i)\s(dc|lv)[\d/]+(?!\S)", "", self.line.text()).strip()
        self.put(f"{rest} dc{numbers}" if numbers else f"{rest} lv{target.level}")

    def watches(self) -> object:
        return self.session.version, self.session.game.entries

    def refresh(self) -> None:
        self._preview()

    def put(self, text: str) -> None:
        self.line.setText(text)
        self.suggestions.hide()
        self._preview()

    def key(self, key: int) -> bool:
        """Whether the bar has used it."""
        listing, chosen = self.suggestions.isVisible(), self.suggestions.currentRow()
        step = {Qt.Key.Key_Up.value: -1, Qt.Key.Key_Down.value: 1}.get(key, 0)
        if key in ENTER:
            self._take(chosen) if listing and chosen >= 0 else self.run()
        elif key == Qt.Key.Key_Tab and listing:
            self._take(max(0, chosen))
        elif key == Qt.Key.Key_Escape:
            self.notice.hide()
            self.suggestions.hide() if listing else self.put("")
        elif step and listing:
            self.suggestions.setCurrentRow((max(chosen, -(step > 0)) + step) % len(self._offered))
        elif step:
            self._recalled = max(0, min(len(self._history), self._recalled + step))
            self.put([*self._history, ""][self._recalled])
        else:
            return False
        return True

    def _edited(self) -> None:
        self.notice.hide()
        self._preview()
        self._suggest()

    def _preview(self) -> None:
        text, told, question = self.line.text(), "", None
        try:
            understood = None if line.is_blank(text) else line.understand(text, self.campaign)
            asked = understood and understood.question
            if understood and asked and isinstance(asked.request, Rolling | RollDice):
                odds = ask(self.campaign, asked.request, asked.times, force=True)
                question = replace(asked, force=True)
                told = f"{percent(odds.headline)} {odds.event} · {odds.subject}" + " · Enter rolls" * (
                    not understood.asks
                )
            elif understood:
                verb = line.VERBS.get(text.split()[0].lower())
                told = verb.help if verb else ""
        except Refusal as refusal:
            verb = line.VERBS.get(text.split()[0].lower())
            told = verb.usage if verb and refusal.span == (len(text), len(text)) else str(refusal)
        if not text:
            steps = self.session.game.undoable
            told = " · ".join((steps[-1].entry.event.title, *steps[-1].entry.event.changes)) if steps else ""
        self.reply.put(told, "text" if question else "muted")
        if question != self._question:
            self._question = question
            rolled = getattr(question.request, "skill", "") if question else ""
            self.session.follow(self, rolled) if question else self.session.drop(self)

    def _actions_named(self, text: str) -> list[Action]:
        wanted = names.fold(text).split()

        def fits(action: Action) -> bool:
            words = names.fold(f"{action.menu} {action.text}").split()
            return all(any(word.startswith(start) for word in words) for start in wanted)

        return list(filter(fits, self.menu_actions)) if len(text.strip()) > 1 and wanted else []

    def _suggest(self) -> None:
        text = self.line.text()
        start, words = line.completions(text, self.campaign) if text.strip() else (0, [])
        offered = [Suggestion(word, f"{text[:start]}{word} ") for word in words if word != text[start:].lower()]
        # After a whole roll, a list of every option would only cover the panels.
        offered = [] if self._question and start == len(text) else offered[:200]
        offered += (Suggestion(f"{a.menu} › {a.text}   {a.keys_shown}", action=a) for a in self._actions_named(text))
        self._offered, box = offered, self.suggestions
        box.clear()
        box.addItems([each.text for each in offered])
        box.setVisible(bool(offered))
        if offered:
            box.resize(
                max(theme.em(14), box.sizeHintForColumn(0) + 30), box.sizeHintForRow(0) * min(_SHOWN, len(offered)) + 12
            )
            box.move(self.line.mapTo(self.window(), QPoint(0, -box.height() - 2)))
            box.raise_()

    def _take(self, place: int) -> None:
        chosen = self._offered[place]
        self.put(chosen.line)
        if chosen.action:
            self.attempt(chosen.action.run)
        else:
            self._suggest()

    def run(self, force: bool = False) -> None:
        text = self.line.text()
        if line.is_blank(text):
            return
        self.suggestions.hide()
        entries, asked = self.session.game.entries, self._question
        try:
            self._pick_rollers()
            answer = str(line.run(self.session.game, text, force=force)["text"])
        except Refusal as refusal:
            self._refused(text, refusal)
            return
        self._history = [*(old for old in self._history if old != text), text][-_HISTORY:]
        self._recalled = len(self._history)
        self.notice.hide()
        if text.lstrip().startswith("?"):
            self.line.selectAll()  # It stays, so that the odds panel does.
        else:
            self.put("")
            if asked and isinstance(asked.request, RollCheck):
                self.session.loaded.emit(replace(asked.request, approach=Approach()))
                self.line.setFocus()
        if self.session.game.entries == entries:
            self.session.tell()
            self.reply.put(answer.partition("\n")[0], "text")
            if "\n" in answer or (len(answer) > 100 and not text.lstrip().startswith("?")):
                self.open(AnswerWindow, text, answer)

    def _pick_rollers(self) -> None:
        """The panels turn to whoever a typed roll is about."""
        request = self._question.request if self._question else None
        for field in ("npc", "who", "hider"):
            if who := getattr(request, field, None):
                self.session.mark((who,) if isinstance(who, int) else who)

    def _refused(self, text: str, refusal: Refusal) -> None:
        self.session.tell()
        actions = self._actions_named(text)
        exact = [action for action in actions if names.fold(action.text) == names.fold(text)]
        if refusal.span and len(exact or actions) == 1:
            self.put("")
            self.attempt((exact or actions)[0].run)
            return
        overrule = Chip("Overrule", partial(self.run, True), tip="Or add “force” to the line")
        self.notice.tell(str(refusal), overrule if isinstance(refusal, Forbidden) else None)
        if refusal.span:
            # Qt counts a character beyond the basic plane as two.
            start, end = (len(text[:at].encode("utf-16-le")) // 2 for at in refusal.span)
            self.line.setSelection(start, end - start) if end > start else self.line.end(False)
