"""A number box for a DC or a level."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.rules.check import Target

from .. import theme
from ..session import Session
from .arranging import row
from .buttons import Chip, pop_menu
from .fields import Field, whole
from .page import Page
from .text import Text, tip


def read_target(campaign: Campaign, text: str) -> Target:
    """Read “15”, “DC 15”, “level 3” or “10/15/22”. Where targets are levels, a bare number is a level."""
    rules = campaign.rules
    bare = re.sub(r"(?i)^\s*(dc|level|lvl|lv)", "", text).strip()
    numbers = [whole(part, f"The {rules.target_word}") for part in re.split(r"\s*[/,;]\s*|\s+", bare)]
    if len(numbers) == 1 and text.strip().lower().startswith("dc"):
        target = rules.lone_target(numbers[0], campaign.scene.target)
    else:
        target = rules.target_at(numbers[0]) if len(numbers) == 1 else Target(dcs=tuple(numbers))
    rules.thresholds(target)  # It refuses one that is out of range.
    return target


def written(target: Target) -> str:
    """A target as it is typed in the box."""
    return "/".join(map(str, target.dcs)) or str(target.level)


class NumberField(Field):
    """A box for one number."""

    def mousePressEvent(self, event: object) -> None:
        """A click selects the number, so that typing replaces it."""
        self.selectAll()


class TargetBox(QWidget):
    """A labelled box for a target, which calls `choose` with a new one. If it has a `usual` one, empty means None."""

    def __init__(self, session: Session, choose: Callable[[Target | None], object] | None = None) -> None:
        super().__init__()
        self._session = session
        self._choose = choose
        self._shown: Target | None = None
        self._usual = ""
        self._label = Text(tone="muted")
        self._label.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.field = NumberField("Target")
        presets = self.field.addAction(theme.icon("chevron"), QLineEdit.ActionPosition.TrailingPosition)
        presets.setText("The usual targets")
        presets.triggered.connect(self._offer_presets)
        self.setLayout(row(self._label, self.field, 0))
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def show_target(self, target: Target | None, usual: str = "") -> None:
        rules = self._session.campaign.rules
        self._shown = target
        self._usual = usual
        text = written(target) if target else ""
        self._label.put("DCs" if target and len(target.dcs) > 1 else rules.target_word)
        self.field.setPlaceholderText(usual)
        self.field.put(text, self._typed if self._choose else None)
        self.field.setToolTip(tip("/".join(map(str, rules.thresholds(target))) if target else ""))
        self.field.setFixedWidth(max(self.fontMetrics().horizontalAdvance(text or usual), theme.em(1.6)) + 54)

    @property
    def target(self) -> Target | None:
        """What the box says. Anything that is no target is refused."""
        return self._read(self.field.text())

    def _read(self, text: str) -> Target | None:
        if self._shown and text == written(self._shown):
            return self._shown
        if not text.strip() and self._usual:
            return None
        return read_target(self._session.campaign, text)

    def finish(self) -> None:
        self.field.finish()

    def _typed(self, text: str) -> None:
        try:
            self._set(self._read(text))
        except Refusal as refusal:
            page = self.parentWidget()
            while page and not isinstance(page, Page):
                page = page.parentWidget()
            if isinstance(page, Page):
                page.notice.tell(str(refusal))

    def _set(self, target: Target | None) -> None:
        self.field.setModified(False)
        self.show_target(target, self._usual)
        if self._choose:
            self._choose(target)

    def _offer_presets(self) -> None:
        rules = self._session.campaign.rules
        chips = [Chip("As usual", partial(self._set, None))] if self._usual else []
        for word, target in rules.presets():
            chips.append(Chip(f"{rules.describe(target)} · {word}", partial(self._set, target), target == self._shown))
        pop_menu(self, chips)
