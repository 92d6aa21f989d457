"""The search box in the top bar. It finds any action by its name, and plays a typed line, whose odds it shows first.

The command language is imported on use, to keep it out of the first paint.
"""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gmscreen.engine.request import Request, planning
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Forbidden, Refusal
from gmscreen.features.checks.free_dice import RollDice
from gmscreen.formatting import percent
from gmscreen.model.campaign import Campaign
from gmscreen.model.log import Entry
from gmscreen.names import fold
from gmscreen.narration.titles import title
from gmscreen.odds.question import Odds, Question, ask
from gmscreen.rules.check import Target

from .actions import native_keys
from .docks import Dock
from .finding import Finder
from .session import Session
from .widgets.buttons import Chip
from .widgets.commandline import CommandLine, CommandSuggestion
from .widgets.dice import only_dice
from .widgets.fields import Prose
from .widgets.overlay import Overlay
from .widgets.page import Page, Window
from .widgets.text import Text, short
from .widgets.working import WORKING, Worker

_MOST_COMPLETIONS = 200
_MOST_FOUND = 30
_LONGEST_NOTICE = 200
_LONGEST_REPLY = 100  # letters; a longer answer gets a window


class AnswerWindow(Window):
    extent = (64, 34)

    def __init__(self, session: Session, asked: str, answer: str) -> None:
        super().__init__(session, asked)
        self.text = Prose("Answer")
        self.text.put(answer)
        self.text.setReadOnly(True)
        self.lay_out((self.text, 1))


class _Preview(NamedTuple):
    """What is known of a line before Enter."""

    reply: str = ""
    question: Question | None = None
    is_command: bool = False
    skill: str = ""
    rolls_on_enter: bool = False
    is_search: bool = False  # It starts with no verb or name.


def _typed_line(entry: Entry) -> str:
    return entry.step.line if entry.step else ""


class CommandBar(Page):
    """The line and its reply. It is also the page on which the menus' refusals appear."""

    def __init__(
        self, session: Session, window: QWidget, docks: Mapping[str, Dock], roll_dice: Callable[[list[str]], None]
    ) -> None:
        super().__init__(session)
        self._roll_dice = roll_dice
        self.is_running = False  # whether a typed line is being carried out
        self.finder = Finder(self, docks)
        self._preview = _Preview()
        self._worker = Worker(self)
        self.reply = Text(tone="muted", wrap=True)
        self.reply.setObjectName("overlay")
        self.line = CommandLine(native_keys("Ctrl+K"))
        self.line.setToolTip(
            f"Find a room, a person or any action. Or play a line, such as: party {self.rules.passives[0].lower()}"
        )
        self.line.textEdited.connect(self._edited)
        self.line.entered.connect(self.run)
        self.line.escaped.connect(self.notice.hide)
        self.line.replaced.connect(self.put)
        self.line.completed.connect(self._completed)
        self.scroller.hide()
        self.frame.setContentsMargins(0, 0, 0, 0)
        self.frame.removeWidget(self.notice)
        self.frame.addWidget(self.line)
        self.hint = Overlay(window, self.line, self.reply, self.notice)
        self.line.entered_or_left.connect(self._focus_changed)
        session.line_aimed.connect(self.aim)
        self.wake()

    def _focus_changed(self, has_focus: bool) -> None:
        """The reply lies over a panel, so it shows only while the GM is typing here."""
        self.reply.setVisible(has_focus and bool(self.reply.text()))
        if has_focus:
            self.finder.get_ready()

    def picture_scene(self) -> int | None:
        return self.session.scene_in_sight

    def question(self) -> Question | None:
        return self._preview.question

    def aim(self, target: Target) -> None:
        without_target = re.sub(r"(?i)\s(dc|lv)[\d/]+(?!\S)", "", self.line.text()).strip()
        if target.dcs:
            self.put(f"{without_target} dc{'/'.join(map(str, target.dcs))}")
        else:
            self.put(f"{without_target} lv{target.level}")

    def watches(self) -> object:
        return self.session.version, self.session.game.entries

    def refresh(self) -> None:
        old_question = self.question()
        self._preview = self._look_ahead(self.line.text())
        question = self.question()
        if question:
            work = partial(ask, self.campaign, question.request, question.times, force=True)
            if not self._worker.run(work, self._say_odds, lambda refusal: self._say(str(refusal), "muted")):
                self.reply.put(WORKING, "muted")
                self.reply.setVisible(self.line.hasFocus())
        else:
            self._say(self._preview.reply, "muted")
        if question == old_question:
            return
        self.session.follow_line(question, self._preview.skill)

    def _say_odds(self, odds: Odds) -> None:
        reply = odds.subject
        if odds.event:  # Nobody passes or fails a roll such as initiative.
            reply = f"{percent(odds.headline)} {odds.event} · {reply}"
        if self._preview.rolls_on_enter:
            reply += " · Enter rolls"
        self._say(self._where_it_acts() + reply, "text")

    def _say(self, reply: str, tone: str) -> None:
        self._worker.drop()
        self.reply.put(reply, tone)
        self.reply.setVisible(bool(reply) and self.line.hasFocus())

    def put(self, text: str) -> None:
        self.line.setText(text)
        self.line.close_list()
        self.refresh()

    def take_keyboard(self) -> None:
        self.activateWindow()
        self.line.setFocus()
        self.line.selectAll()

    def undo(self) -> None:
        """Undoes a step and offers its line again, unless another is half typed."""
        before = self.campaign
        undone = self.session.game.undo()
        self._tell_in_prep(before, "Undid", title(undone.event))
        if not self.line.isModified() or not self.line.text():
            self.put(_typed_line(undone))

    def redo(self) -> None:
        before = self.campaign
        redone = self.session.game.redo()
        self._tell_in_prep(before, "Redid", title(redone.event))
        if _typed_line(redone) == self.line.text():
            self.put("")

    def _tell_in_prep(self, before: Campaign, verb: str, step: str) -> None:
        """Prep has no log, so it turns to the scene that changed, and says what it cannot show."""
        if not self.session.is_preparing:
            return
        from gmscreen.features.scenes.changed import changed_scenes

        changed = changed_scenes(before, self.campaign)
        if self.session.prepared in changed:
            return
        if len(changed) == 1:
            self.session.prepare(changed[0])
        where = f", in {self.campaign.scenes[changed[0]].name}" if len(changed) == 1 else ""
        self.notice.tell(f"{verb} “{step}”{where}.", tone="text")

    @property
    def _is_away_from_play(self) -> bool:
        """Whether Prep shows a scene that is not the live one."""
        return self.session.is_preparing and self.session.prepared != self.campaign.live

    def _for_prepared_scene(self, text: str) -> Request | None:
        """The line as a change to the scene that Prep shows, if it is one and that scene is not live."""
        if not self._is_away_from_play:
            return None
        from gmscreen.commands.preparing import for_scene

        return for_scene(text, self.campaign, self.session.game.library, self.session.prepared)

    def _where_it_acts(self) -> str:
        return f"In the live scene, {short(self.campaign.scene.name)}: " if self._is_away_from_play else ""

    def _edited(self) -> None:
        self.notice.hide()
        self.refresh()
        self._suggest()

    def _completed(self, text: str) -> None:
        self.put(text)
        self._suggest()

    def _look_ahead(self, text: str) -> _Preview:
        if not text:
            return _Preview()
        from gmscreen.commands import line

        if line.is_blank(text) or only_dice(text):
            return _Preview()
        verb = line.VERBS.get(text.split()[0].lower())
        try:
            if self._for_prepared_scene(text):
                name = short(self.campaign.scenes[self.session.prepared].name)
                return _Preview(f"In {name}: {verb.help if verb else ''}", is_command=True)
            understood = line.understand(text, self.campaign, self.session.game.library)
            question = understood.question
            if not question or not isinstance(question.request, Rolling | RollDice):
                return _Preview(self._where_it_acts() + verb.help if verb else "", is_command=True)
            question.request.measure(self.campaign, question.times)  # It refuses what has no odds.
            skill = self._skill_of(question.request)
        except Refusal as refusal:
            is_unfinished = refusal.span == (len(text), len(text))
            if verb is None and refusal.span and refusal.span[0] == 0:
                return _Preview(is_search=True)
            return _Preview(verb.usage if verb and is_unfinished else str(refusal))
        forced = replace(question, force=True)
        rolls = not understood.asks and self._is_allowed(question)
        return _Preview(question=forced, is_command=True, skill=skill, rolls_on_enter=rolls)

    def _is_allowed(self, question: Question) -> bool:
        if isinstance(question.request, Rolling):
            try:
                question.request.plan(self.campaign, planning(force=question.force))
            except Refusal:
                return False
        return True

    def _skill_of(self, request: Request) -> str:
        if not isinstance(request, Rolling):
            return ""
        rollers = request.plan(self.campaign, planning(force=True)).rollers
        return rollers[0].check.skill if rollers else ""

    def _suggest(self, *, choose_first: bool = False) -> None:
        """List completions, then what the words find.

        Enter takes an action whose whole name is typed, or the first one found if that only opens a form or a window.
        """
        text = self.line.text()
        suggestions = self._completions(text)
        chosen = None
        found = self.finder.find(text)
        rooms = [action for action in found if action.is_named_without_key(text)]
        room = rooms[0] if len(rooms) == 1 and not any(action.is_named_by(text) for action in found) else None
        found = sorted(found, key=lambda action: (action is not room, not action.is_scene_of(text)))[:_MOST_FOUND]
        for action in found:
            label = f"{action.menu} › {action.text}   {action.keys_shown}".rstrip()
            suggestions.append(CommandSuggestion(label, action.name, partial(self.attempt, action.run)))
            if not chosen and (action is room or action.is_named_by(text)) and not self._preview.is_command:
                chosen = None if self._names_someone(text) else suggestions[-1]
        if self._is_only_a_search(text) and not chosen and (choose_first or found[0].text.endswith("…")):
            chosen = suggestions[0]
        if len(text.strip()) > 2 and text[0].isalpha() and not self._preview.is_command:
            search = partial(self._search_texts, text.strip())
            suggestions.append(CommandSuggestion(f"Search every text for “{short(text.strip(), 30)}”", text, search))
        self.line.suggest(suggestions, chosen)

    def _is_only_a_search(self, text: str) -> bool:
        """Whether the words find an action, and are not half a verb or a name, which may yet become a line."""
        is_line = not self._preview.is_search or self._completions(text) or self._names_someone(text)
        return not is_line and bool(self.finder.find(text))

    def _search_texts(self, wanted: str) -> None:
        from .windows.search import SearchWindow

        self.open(SearchWindow, wanted)

    def _names_someone(self, text: str) -> bool:
        return any(fold(who.name) == fold(text.strip()) for who in self.campaign.cast.values())

    def _completions(self, text: str) -> list[CommandSuggestion]:
        if not text.strip():
            return []
        from gmscreen.commands import line

        campaign = replace(self.campaign, live=self.session.prepared) if self._is_away_from_play else self.campaign
        start, words = line.completions(text, campaign, self.session.game.library)
        if self.question() and start == len(text):
            return []  # After a whole roll, a list of every option would only cover the panels.
        unfinished = [word for word in words if word != text[start:].lower()]
        return [CommandSuggestion(word, f"{text[:start]}{word} ") for word in unfinished[:_MOST_COMPLETIONS]]

    def run(self, force: bool = False) -> None:
        from gmscreen.commands import line

        text = self.line.text()
        if line.is_blank(text):
            return
        self.line.close_list()
        if dice := only_dice(text):
            self.put("")
            self._roll_dice(dice)
            return
        if self._is_only_a_search(text):
            self._suggest(choose_first=True)
            return
        entries_before = self.session.game.entries
        where = self._where_it_acts()
        before = self.campaign
        compares = False
        self.is_running = True
        try:
            if prepared := self._for_prepared_scene(text):
                self.session.play(prepared, force=force, line=text)
                answer = ""
            else:
                reply = line.run(self.session, text, force=force)
                answer = str(reply["text"])
                compares = text.lstrip().startswith("?") and "choices" in reply
        except Refusal as refusal:
            self._refused(refusal)
            return
        finally:
            self.is_running = False
        self.line.remember(text)
        self.notice.hide()
        only_asks = text.lstrip().startswith("?")
        if only_asks:
            self.line.selectAll()  # It stays, so that the odds panel does.
        else:
            self.put("")
        if compares and not self.session.is_preparing:  # Prep has no Odds panel.
            self.session.panel_wanted.emit("odds")
            self.session.plans_compared.emit()
            self.take_keyboard()
        elif self.session.game.entries == entries_before:  # The log will not tell of it.
            self.session.refresh()
            self._say(where + answer.partition("\n")[0], "text")
            if "\n" in answer or (len(answer) > _LONGEST_REPLY and not only_asks):
                self.open(AnswerWindow, where + text, answer)
        elif self.session.is_preparing and answer:  # Prep has no log.
            where = where if self.campaign.live == before.live else ""
            self.notice.tell(where + short(" · ".join(answer.splitlines()[:2]), _LONGEST_NOTICE), tone="text")

    def _refused(self, refusal: Refusal) -> None:
        self.session.refresh()
        self._say("", "muted")  # The reply may have given the same reason before Enter.
        overrule = None
        if isinstance(refusal, Forbidden):
            overrule = Chip("Overrule", partial(self.run, force=True), tip="Or add “force” to the line")
        self.notice.tell(str(refusal), overrule, remedy=self.remedy_for(refusal))
        if refusal.span:
            self.line.select_span(*refusal.span)
