"""The roller's first row: who rolls, which skill, and against what."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QListView, QSizePolicy, QToolButton, QWidget

from gmscreen.engine.plan import Plan
from gmscreen.engine.rolling import Rolling
from gmscreen.features.checks.check import RollCheck
from gmscreen.features.fight.attacks import Attack
from gmscreen.model.character import Character
from gmscreen.rules.check import Target
from gmscreen.rules.life import DEATH_SAVE
from gmscreen.table import plain_checks

from ... import theme
from ...widgets.arranging import row
from ...widgets.buttons import Act, Chip, pop_menu
from ...widgets.fields import Picker, whole
from ...widgets.page import Page
from ...widgets.targets import NumberField, read_target
from ...widgets.text import LEFT, short, tip

Choice = tuple[str, Act]
_LIST_ROWS = 20
_MAX_LIST_COLUMNS = 4
_DESCRIBED_TARGET = re.compile(r"(?P<word>\D+) (?P<number>[-−]?\d[\d/]*)")


class Chooser(Picker):
    """A drop-down list that is filled only as it opens, in as many columns as it needs. Typing finds an item."""

    def __init__(self, name: str, choices: Callable[[], Iterable[Choice]], widest: float) -> None:
        super().__init__(name, lambda act: act and act(), widest)
        self._choices = choices
        self._caption = ""
        self._typed = ""
        self._list = QListView()
        self._list.setWrapping(True)
        self._list.setUniformItemSizes(True)
        self._list.setResizeMode(QListView.ResizeMode.Adjust)
        self.setView(self._list)
        self.setMaxVisibleItems(_LIST_ROWS)

    def show_caption(self, caption: str) -> None:
        if caption != self._caption or self.count() != 1:
            self._caption = caption
            self.put([(caption, None)])
            self.updateGeometry()
            self.setToolTip(tip(f"{self.accessibleName()}: {caption}"))

    def currentText(self) -> str:
        """The caption, which need not be an item of the list."""
        return self._caption

    def showPopup(self) -> None:
        choices = [(short(text, 32), act) for text, act in self._choices()]
        self.put(choices, next((act for text, act in choices if text == self._caption), None))
        self._typed = ""
        columns = min(-(-len(choices) // _LIST_ROWS), _MAX_LIST_COLUMNS) or 1
        widest = max((self.fontMetrics().horizontalAdvance(text) for text, _ in choices), default=0)
        cell = QSize(max(widest + theme.em(1.6), self.width() // columns), theme.em(1.8))
        self._list.setGridSize(cell)
        for place in range(self.count()):
            self.setItemData(place, cell, Qt.ItemDataRole.SizeHintRole)
        rows = -(-len(choices) // columns)
        self.setMaxVisibleItems(rows)
        self._list.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setFixedSize(cell.width() * columns + 4, cell.height() * rows + 4)
        self._list.installEventFilter(self)
        super(Picker, self).showPopup()

    def sizeHint(self) -> QSize:
        """Short names all get one width, so that the row holds still."""
        return super().sizeHint().expandedTo(QSize(theme.em(5), 0))

    def open_at(self, letters: str) -> None:
        """Open the list at the first item that starts with these letters."""
        self.showPopup()
        self._find(letters)

    def _find(self, letters: str) -> None:
        for typed in (self._typed + letters, letters):
            place = self.findText(typed, Qt.MatchFlag.MatchStartsWith)
            if place >= 0:
                self._typed = typed
                self._list.setCurrentIndex(self.model().index(place, 0))
                return

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Letters add up for as long as the list is open. Qt would forget them after a pause."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and _is_letter(event):
            self._find(event.text())
            return True
        return super().eventFilter(watched, event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isalpha() and _is_letter(event):
            self.open_at(event.text())
        else:
            super().keyPressEvent(event)


def _is_letter(event: QKeyEvent) -> bool:
    is_text = event.text().isalnum() or event.text() == " "
    return is_text and not event.modifiers() & Qt.KeyboardModifier.ControlModifier


class _TargetField(NumberField):
    """A number with its word, such as “DC” or “Level”, inside the box."""

    def __init__(self, offer_presets: Act) -> None:
        super().__init__("Target")
        self.word = ""
        self._presets = QToolButton(self)
        self._presets.setIcon(theme.icon("chevron"))
        self._presets.setIconSize(QSize(10, 10))
        self._presets.setStyleSheet("QToolButton { border: none; }")
        self._presets.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._presets.setCursor(Qt.CursorShape.ArrowCursor)
        self._presets.setAccessibleName("Usual targets")
        self._presets.setToolTip(tip("The usual targets, from easy to hard"))
        self._presets.clicked.connect(lambda: offer_presets())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._presets.setGeometry(self.width() - 20, 0, 19, self.height())

    def show_target(self, word: str, number: str, commit: Callable[[str], object]) -> None:
        metrics = self.fontMetrics()
        indent = metrics.horizontalAdvance(f"{word} ")
        if word != self.word or indent != self.textMargins().left():
            self.word = word
            self.setTextMargins(indent, 0, 10, 0)
            self.update()
        self.put(number, commit)
        self.setFixedWidth(indent + max(metrics.horizontalAdvance(number), metrics.horizontalAdvance("00")) + 34)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setPen(theme.colour("muted"))
            painter.drawText(self.rect().adjusted(8, 0, 0, 0), LEFT, self.word)


class Choosers(QWidget):
    """Who, skill and target. Choosing a skill, or anyone for a roll that cannot change hands, loads a plain check."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self._session = page.session
        self.who = Chooser("Who", self.people, 9)
        self.skill = Chooser("Skill", self._all_skills, 40)
        self.target = _TargetField(lambda: pop_menu(self.target, self.target_presets()))
        self.target.setToolTip(tip("Type a number, or such as “DC 15”. Empty it for the usual target."))
        self.who.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
        self.skill.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.target.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.setLayout(row(self.who, (self.skill, 1), self.target, gap=6))

    def show_roll(self, roll: Rolling | None, plan: Plan) -> None:
        rollers = list({attempt.who.id: attempt.who for attempt in plan.rollers}.values()) or self._session.selected
        self.who.show_caption(self._name_of(rollers))
        self.skill.show_caption(_skill_caption(roll, plan))
        for chooser in (self.who, self.skill):
            chooser.setEnabled(bool(rollers))
        shown = self._target_of(roll, plan) if roll else None
        self.target.setVisible(shown is not None)
        if shown:
            self.target.show_target(*shown, lambda text: self._page.attempt(partial(self._type_target, text)))

    # Who

    def _name_of(self, rollers: list[Character]) -> str:
        if len(rollers) <= 1:
            return rollers[0].name if rollers else "Nobody"
        return "Party" if self._session.campaign.is_the_party(rollers) else f"{len(rollers)} rollers"

    def people(self) -> Iterator[Choice]:
        campaign = self._session.campaign
        for who in campaign.party:
            yield who.name, partial(self._choose_rollers, [who.id])
        if len(campaign.party) > 1:
            yield "Party", partial(self._choose_rollers, [pc.id for pc in campaign.party])
        for who in campaign.present:
            if who not in campaign.party:
                yield who.name, partial(self._choose_rollers, [who.id])
        if len(campaign.present) > 1:
            yield "Several…", self.ask_for_several

    def ask_for_several(self) -> None:
        from ...forms.roll import choose_rollers

        choose_rollers(self._page, self._session, self._choose_rollers)

    def _choose_rollers(self, ids: list[int]) -> None:
        """Give the loaded roll to these characters or, if it cannot be theirs, give them a plain check."""
        session = self._session
        has_tabbed_on = self.skill.hasFocus()
        session.select(ids)
        roll = session.roll
        if roll and (not roll.has_choice_of_roller or set(roll.rollers(session.campaign)) != set(session.ids)):
            session.amend(session.check)
        if not has_tabbed_on:
            session.loaded.emit()

    # The skill

    def _all_skills(self) -> Iterator[Choice]:
        yield from self._other_ways()
        yield from self.skills()
        yield from self.ready_checks()

    def _other_ways(self) -> Iterator[Choice]:
        """The other ways for the same character to make the loaded roll, such as the approaches in a talk."""
        session = self._session
        roll = session.roll
        if roll is None or isinstance(roll, RollCheck) or not roll.has_choice_of_roller:
            return
        rollers = roll.rollers(session.campaign)
        for other in roll.alternatives(session.campaign, 1):
            _, _, way = other.text.rpartition(", ")
            if way != other.text and other.request.rollers(session.campaign) == rollers:
                yield f"This roll: {way}", partial(session.load, other.request)

    def skills(self) -> Iterator[Choice]:
        campaign = self._session.campaign
        selected = self._session.selected
        for skill in plain_checks.rollable_skills(campaign, selected) if selected else ():
            modifiers = [campaign.modifier(who, skill) for who in selected]
            yield plain_checks.with_modifiers(skill, modifiers), partial(self.choose_skill, skill)

    def ready_checks(self) -> Iterator[Choice]:
        """The scene's prepared checks, the party's senses, and the recent checks."""
        session = self._session
        campaign = session.campaign
        for prepared in campaign.scene.prepared if session.ids else ():
            check = RollCheck(session.ids, prepared.skills[0], prepared.name, best=True)
            yield f"Prepared: {prepared.name}", partial(session.load, check)
        party = tuple(pc.id for pc in campaign.party)
        for skill in campaign.rules.passives if len(party) > 1 else ():
            yield f"Party: {skill}", partial(session.load, RollCheck(party, skill))
        for name, check in plain_checks.recent_checks(session.game, session.ids).items():
            yield f"Again: {name}", partial(session.load, check)

    def choose_skill(self, skill: str) -> None:
        self._session.load(plain_checks.with_skill(self._session.campaign, self._session.check, skill))

    # The target

    def _target_of(self, roll: Rolling, plan: Plan) -> tuple[str, str] | None:
        """The word and the number to show, or None if the roll has no target to set."""
        rules = self._session.campaign.rules
        checks = [attempt.check for attempt in plan.rollers]
        if roll.approach.target and (not checks or (isinstance(roll, RollCheck) and roll.others)):
            described = rules.describe(roll.approach.target)
        elif isinstance(roll, Attack) and checks and not checks[0].target:
            return roll.defence, ""
        elif plan.contest or not checks or not checks[0].bands or checks[0].skill == DEATH_SAVE:
            return None
        else:
            others = [way.skill for way in roll.others] if isinstance(roll, RollCheck) else []
            described = next((check.target for check in checks if check.skill not in others), "")
        found = _DESCRIBED_TARGET.match(described)
        return (found["word"], found["number"]) if found else (rules.target_word, "")

    def _type_target(self, text: str) -> None:
        """A bare number is of the kind that the box names: an armour class, a DC or a level."""
        campaign = self._session.campaign
        if not text.strip():
            self._set_target(None)
        elif isinstance(self._session.roll, Attack):
            self._set_target(campaign.rules.flat_target(whole(text, f"The {self.target.word}")))
        else:
            is_lone_dc = self.target.word == "DC" and text.strip().isdigit()
            self._set_target(read_target(campaign, f"DC {text}" if is_lone_dc else text))

    def _set_target(self, target: Target | None) -> None:
        self.target.setModified(False)
        if roll := self._session.roll:
            self._session.adjust(replace(roll.approach, target=target, shifts=()))
            self._session.loaded.emit()

    def target_presets(self) -> Iterator[Chip]:
        rules = self._session.campaign.rules
        roll = self._session.roll
        current = roll.approach.target if roll else None
        yield Chip("The usual target", partial(self._set_target, None), current is None)
        for word, target in () if isinstance(roll, Attack) else rules.presets():
            yield Chip(f"{rules.describe(target)} · {word}", partial(self._set_target, target), target == current)


def _skill_caption(roll: Rolling | None, plan: Plan) -> str:
    checks = [attempt.check for attempt in plan.rollers]
    skills = list(dict.fromkeys(check.skill for check in checks))
    if len(checks) == 1:
        return plain_checks.with_modifiers(skills[0], [checks[0].modifier])
    if checks:
        return ", ".join(skills)
    if isinstance(roll, RollCheck):
        return roll.skill
    return "Pick a skill"
