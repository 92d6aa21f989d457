"""The sheet's page for what a character withstands, and for the figures that powers ask for."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from gmscreen.engine.request import Request
from gmscreen.features.cast.fields import Setting
from gmscreen.features.cast.roster import Edit
from gmscreen.features.cast.trait_fields import Immunity, LastingAdvantage, Talent, Withstand
from gmscreen.model.character import Character
from gmscreen.model.powers import Repertoire
from gmscreen.rules.damage import DamageTrait
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sheet import Sheet

from ..forms.traits import ADJUSTMENTS, ADVANTAGES, add_advantage, add_damage_trait, add_immunity
from .arranging import add, boxed, column, row
from .buttons import Button
from .cells import Cell, cross
from .fields import Field, maybe_whole
from .grid import Grid, untitled
from .page import Page
from .sheet_boxes import captioned, in_columns
from .text import Text, section, tip

_NUMBERS = {"touch": "Touch AC", "spell-dc": "Spell DC", "legendary": "Legendary actions"}
_HINTS = {"touch": "worked out"}
_SWITCHES = {
    "evasion": ("Evasion", "A made Dexterity or Reflex save leaves no damage"),
    "magic-resistance": ("Magic resistance", "Advantage on saves against spells"),
}
_OF_ITS_KIND = "It comes from the kind, so change it there"


class TraitsPage:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._who = 0
        self._numbers = {key: Field(label, _HINTS.get(key, "none"), width=4) for key, label in _NUMBERS.items()}
        self._switches = {key: self._switch(key, label) for key, (label, _) in _SWITCHES.items()}
        self._grid = Grid("Resistances and advantages", 1)
        self._about = Text(tone="muted")

    def build(self) -> QWidget:
        adders = {"Add for damage…": add_damage_trait, "Add for a condition…": add_immunity}
        if "advantage" in self._page.rules.options:
            adders["Add an advantage…"] = add_advantage
        buttons = [Button(text, partial(self._open, form), look="quiet", icon="plus") for text, form in adders.items()]
        has_touch = self._page.rules.touch_armor(Sheet().with_trait("armor", 10)) is not None
        figures = in_columns((captioned(box) for key, box in self._numbers.items() if has_touch or key != "touch"), 4)
        body = column(section("For powers and spells"), figures, row(*self._switches.values(), 1, gap=18), gap=6)
        body.addSpacing(16)
        add(body, section("Resistances, immunities and advantages"), self._about, self._grid, row(*buttons, 1), 1)
        return boxed(body)

    def _open(self, form: Callable[[Page, int], None]) -> None:
        form(self._page, self._who)

    def _switch(self, key: str, label: str) -> QCheckBox:
        box = QCheckBox(label)
        box.setAccessibleName(label)
        box.clicked.connect(lambda: self._page.play(Edit((self._who,), (Talent(key, int(box.isChecked())),))))
        return box

    def fill(self, who: Character) -> None:
        self._who = who.id
        held = self._page.campaign.repertoire(who)
        kind = self._page.campaign.kind_of(who)
        inherited = kind.repertoire if kind else Repertoire()
        values = (held.touch_ac, held.casting.dc if held.casting else None, held.legendary_actions or None)
        for (key, box), value in zip(self._numbers.items(), values, strict=True):
            box.put("" if value is None else str(value), self._page.play_on_edit(partial(_set_number, who.id, key)))
        for key, switch in self._switches.items():
            is_inherited = getattr(inherited, key.replace("-", "_"))
            switch.setChecked(getattr(held, key.replace("-", "_")))
            switch.setEnabled(not is_inherited)
            switch.setToolTip(tip(_OF_ITS_KIND if is_inherited else _SWITCHES[key][1]))
        rows = [[Cell(text), self._remover(who, setting)] for text, setting in _traits(self._page.rules, held, who.own)]
        self._grid.fill(untitled(2), rows)
        self._grid.setVisible(bool(rows))
        self._about.put("Each is applied for you." if rows else "There are none.")

    def _remover(self, who: Character, setting: Setting | None) -> Cell:
        if setting is None:
            return Cell("of its kind", "muted", tip=_OF_ITS_KIND)
        return cross(self._page.play_on_click(Edit((who.id,), (setting,))))


def _set_number(who: int, key: str, text: str) -> Request:
    return Edit((who,), (Talent(key, maybe_whole(text, _NUMBERS[key])),))


def _traits(rules: RuleSet, held: Repertoire, own: Repertoire) -> Iterator[tuple[str, Setting | None]]:
    """Each trait in words, with what removes it if it is the character's own."""
    for trait in held.damage_traits:
        yield _described(rules, trait), Withstand(trait, on=False) if trait in own.damage_traits else None
    for name in held.immune_to:
        yield f"Immune to being {name}", Immunity(name, on=False) if name in own.immune_to else None
    for roll, level in held.advantages.items():
        word = ADVANTAGES[max(-1, min(level, 1))]
        yield f"{word} on {roll}", LastingAdvantage(roll, None) if roll in own.advantages else None


def _described(rules: RuleSet, trait: DamageTrait) -> str:
    text = f"{ADJUSTMENTS[trait.adjustment]} to {trait.type} {rules.amount_of(trait) or ''}".strip()
    return f"{text}, unless {trait.exception}" if trait.exception else text
