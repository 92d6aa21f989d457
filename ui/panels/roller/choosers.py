"""The roller's first row: who rolls, which skill, and against what."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from gmscreen.engine.plan import Plan
from gmscreen.engine.rolling import Rolling
from gmscreen.features.checks.check import RollCheck
from gmscreen.features.fight.attacks import Attack
from gmscreen.model.actions import Area
from gmscreen.model.character import Character
from gmscreen.rules.check import Target
from gmscreen.rules.life import DEATH_SAVE
from gmscreen.table import plain_checks

from ... import theme
from ...widgets.arranging import row
from ...widgets.buttons import Act, Button, Chip, MenuItem, pop_menu
from ...widgets.chooser import Chooser, ChooserItem
from ...widgets.fields import whole
from ...widgets.nicknames import nicknames_of
from ...widgets.page import Page
from ...widgets.targets import NumberField, read_target
from ...widgets.text import LEFT, short, tip
from .options import RollOptions

_DESCRIBED_TARGET = re.compile(r"(?P<word>\D+) (?P<number>[-−]?\d[\d/]*)")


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
        self._presets.setToolTip(tip("The usual targets, a harder or easier task, or an opponent"))
        self._presets.clicked.connect(lambda: offer_presets())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._presets.setGeometry(self.width() - 20, 0, 19, self.height())

    def show_target(self, word: str, number: str, commit: Callable[[str], object]) -> None:
        metrics = theme.metrics()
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
        self.target = _TargetField(lambda: pop_menu(self.target, self._target_menu()))
        self._opposition = Button().may_shrink(5)
        self._plan = Plan()
        self.target.setToolTip(tip("Type a number, or such as “DC 15”. Empty it for the usual target."))
        self.who.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
        self.skill.setMinimumWidth(theme.em(7))  # An opponent's long caption gives way first.
        self.skill.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.target.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.setLayout(row(self.who, (self.skill, 1), self.target, self._opposition, gap=6))

    def show_roll(self, roll: Rolling | None, plan: Plan) -> None:
        self._plan = plan
        rollers = list({attempt.who.id: attempt.who for attempt in plan.rollers}.values())
        if not rollers:
            rollers = list(self._session.campaign.party) if _is_travel(roll) else self._session.selected
        self.who.show_caption(self._name_of(rollers))
        self.skill.show_caption(_skill_caption(roll, plan))
        for chooser in (self.who, self.skill):
            chooser.setEnabled(bool(rollers))
        shown = self._target_of(roll, plan) if roll else None
        self.target.setVisible(shown is not None)
        if shown:
            self.target.show_target(*shown, lambda text: self._page.attempt(partial(self._type_target, text)))
        self._show_opposition(roll, plan)

    def _show_opposition(self, roll: Rolling | None, plan: Plan) -> None:
        """In a contest, the other side's skill stands where the target would."""
        is_opposed = bool(roll and roll.approach.opponents and plan.opponents and self.target.isHidden())
        self._opposition.setVisible(is_opposed)
        if roll and is_opposed:
            side = roll.approach.opponents[0]
            skill = plain_checks.with_modifiers(side.skill, [each.check.modifier for each in plan.opponents])
            text = f"vs passive {side.skill}" if side.passive else f"vs {skill}"
            change = RollOptions(self._page, roll, plan).opposing().act
            self._opposition.fill(Chip(short(text, 20), change, tip=f"{text}. Click to change the other side."))

    # Who

    def _name_of(self, rollers: list[Character]) -> str:
        if len(rollers) == 1 and rollers[0].name.endswith(")"):
            return nicknames_of((*self._session.campaign.present, *rollers))[rollers[0].id]
        if len(rollers) <= 1:
            return rollers[0].name if rollers else "Nobody"
        return "Party" if self._session.campaign.is_the_party(rollers) else f"{len(rollers)} rollers"

    def people(self) -> Iterator[ChooserItem]:
        campaign = self._session.campaign
        for who in campaign.party:
            yield ChooserItem(who.name, partial(self._choose_rollers, [who.id]))
        if len(campaign.party) > 1:
            yield ChooserItem("Party", partial(self._choose_rollers, [pc.id for pc in campaign.party]))
        for who in campaign.present:
            if who not in campaign.party:
                yield ChooserItem(who.name, partial(self._choose_rollers, [who.id]))
        if len(campaign.present) > 1:
            yield ChooserItem("Several…", self.ask_for_several)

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

    def _all_skills(self) -> Iterator[ChooserItem]:
        yield from self.skills()
        yield from self.uses()
        yield from self._other_ways()
        yield from self.ready_checks()

    def uses(self) -> Iterator[ChooserItem]:
        from .skill_uses import skill_uses

        return skill_uses(self._page)

    def _other_ways(self) -> Iterator[ChooserItem]:
        """The other ways for the same character to make the loaded roll, such as the approaches in a talk."""
        session = self._session
        roll = session.roll
        if roll is None or isinstance(roll, RollCheck) or not roll.has_choice_of_roller:
            return
        rollers = roll.rollers(session.campaign)
        for other in roll.alternatives(session.campaign, 1):
            _, _, way = other.text.rpartition(", ")
            if way != other.text and other.request.rollers(session.campaign) == rollers:
                yield ChooserItem(f"This roll: {way}", partial(session.load, other.request))

    def skills(self) -> Iterator[ChooserItem]:
        campaign = self._session.campaign
        selected = self._session.selected
        for skill in plain_checks.rollable_skills(campaign, selected) if selected else ():
            modifiers = [campaign.modifier(who, skill) for who in selected]
            text = plain_checks.with_modifiers(skill, modifiers)
            is_trained = any(campaign.rules.trained(who.sheet, skill) for who in selected)
            is_barred = not is_trained and skill in campaign.rules.skills and campaign.rules.skill(skill).trained_only
            yield ChooserItem(
                text, partial(self.choose_skill, skill), is_trained, "It needs training" if is_barred else ""
            )

    def ready_checks(self) -> Iterator[ChooserItem]:
        """The scene's prepared checks, the party's senses, and the recent checks."""
        session = self._session
        campaign = session.campaign
        for prepared in campaign.scene.prepared if session.ids else ():
            check = RollCheck(session.ids, prepared.skills[0], prepared.name, best=True)
            yield ChooserItem(f"Prepared: {prepared.name}", partial(session.load, check))
        party = tuple(pc.id for pc in campaign.party)
        for skill in campaign.rules.passives if len(party) > 1 else ():
            yield ChooserItem(f"Party: {skill}", partial(session.load, RollCheck(party, skill)))
        for name, check in plain_checks.recent_checks(session.game, session.ids).items():
            yield ChooserItem(f"Again: {name}", partial(session.load, check))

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
        if roll.area is Area.TALK and not described:  # The NPC's attitude sets the numbers.
            return None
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
        if target:
            self._session.campaign.rules.thresholds(target)  # It refuses one that is out of range.
        if roll := self._session.roll:
            self._session.adjust(replace(roll.approach, target=target, shifts=()))
            self._session.loaded.emit()

    def _target_menu(self) -> Iterator[MenuItem]:
        yield from self.target_presets()
        if roll := self._session.roll:
            yield from RollOptions(self._page, roll, self._plan).of_the_target()

    def target_presets(self) -> Iterator[Chip]:
        rules = self._session.campaign.rules
        roll = self._session.roll
        current = roll.approach.target if roll else None
        yield Chip("The usual target", partial(self._set_target, None), current is None)
        for word, target in () if isinstance(roll, Attack) else rules.presets():
            yield Chip(f"{rules.describe(target)} · {word}", partial(self._set_target, target), target == current)


def _is_travel(roll: Rolling | None) -> bool:
    return roll is not None and roll.area is Area.TRAVEL


def _skill_caption(roll: Rolling | None, plan: Plan) -> str:
    checks = [attempt.check for attempt in plan.rollers]
    skills = list(dict.fromkeys(check.skill for check in checks))
    if len(checks) == 1:
        return plain_checks.with_modifiers(skills[0], [checks[0].modifier])
    if checks:
        return ", ".join(skills)
    if isinstance(roll, RollCheck):
        return roll.skill
    return "No check is due" if _is_travel(roll) else "Pick a skill"
