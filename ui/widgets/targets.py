"""Choosing a DC or a level."""

import re
from collections.abc import Callable

from gmscreen.rules.check import Target
from gmscreen.rules.ruleset import RuleSet

from ..session import Session
from .fields import Picker, whole
from .form import Form

_OTHER = "other"


def read_target(rules: RuleSet, text: str) -> Target:
    """15, DC 15, level 3 or 10/15/22."""
    bare = re.sub(r"(?i)^\s*(dc|level|lvl|lv)", "", text).strip()
    numbers = [whole(part, f"The {rules.target_word}") for part in re.split(r"\s*[/,;]\s*|\s+", bare)]
    target = rules.target_at(numbers[0]) if len(numbers) == 1 else Target(dcs=tuple(numbers))
    rules.thresholds(target)
    return target


class TargetPicker(Picker):
    """With a `usual` one, None stands for leaving it as it would be."""

    def __init__(self, session: Session, choose: Callable[[Target | None], object] | None = None) -> None:
        super().__init__("Target", self._picked)
        self._session, self._tell, self._usual = session, choose, ""
        self.target: Target | None = None

    def show_target(self, target: Target | None, usual: str = "") -> None:
        rules = self._session.campaign.rules
        self.target, self._usual = target, usual
        options: list[tuple[str, object]] = [(usual, None)] * bool(usual)
        presets = [(f"{rules.describe(each)} · {word}", each) for word, each in rules.presets()]
        if target and target not in (each for _, each in presets):
            options.append((rules.describe(target), target))
        self.put([*options, ("Another…", _OTHER), *presets], target)

    def _picked(self, value: object) -> None:
        if value != _OTHER:
            self._set(value if isinstance(value, Target) else None)
            return
        self.show_target(self.target, self._usual)
        rules, form = self._session.campaign.rules, Form(self._session, "Another target")
        many = len(rules.thresholds(self._session.campaign.scene.target))
        text = form.line(rules.target_word, hint="such as 17" if many == 1 else "a level, or three DCs: 10/15/22")
        self.destroyed.connect(form.close)
        form.runs(self, "Set", lambda: self._set(read_target(rules, text.text())))

    def _set(self, target: Target | None) -> None:
        self.show_target(target, self._usual)
        if self._tell:
            self._tell(target)
