"""The form for a kind of creature: its figures, powers, skills and spells, and the text that they can be read from."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.formatting import signed
from gmscreen.model.kinds import Kind
from gmscreen.model.powers import Casting, KnownSpell, Multiattack, Power, Repertoire
from gmscreen.rules.damage import DamageTrait
from gmscreen.rules.sheet import ABILITIES, Sheet

from ..session import Session
from ..widgets import power_words
from ..widgets.arranging import boxed, column, row
from ..widgets.buttons import Act, Button, Chip
from ..widgets.cells import Cell, cross
from ..widgets.fields import Field, Prose, whole
from ..widgets.form import Form
from ..widgets.grid import Grid, untitled
from ..widgets.page import Window
from ..widgets.sheet_boxes import captioned, in_columns, number_box
from . import kind_parts
from .kind_parts import number_in, with_total

_TABS = ("Powers and traits", "Saves and skills", "Spells")
_ADJUSTMENTS = (("Resists", "resist"), ("Is vulnerable to", "vulnerable"), ("Is immune to", "immune"))


def _shown(number: int | None) -> str:
    return "" if number is None else str(number)


def _signed(number: int | None) -> str:
    return "" if number is None else signed(number)


def _row(name: str, words: str, remove: Act, edit: Act | None = None) -> list[Cell]:
    tip = f"Click to change it. {words}" if edit else words
    cells = (Cell(name, look="bold"), Cell(names.one_line(words), "muted"))
    return [*(cell._replace(act=edit, tip=tip) for cell in cells), cross(remove)]


def _adder(text: str, act: Act, tip: str = "Or click one in the list, to change it") -> Button:
    return Button(text, act, tip, "quiet", "plus")


class KindWindow(Window):
    """`save` is given the kind as it was edited. If it refuses, the form stays open."""

    extent = (78, 44)

    def __init__(self, session: Session, kind: Kind, save: Callable[[Kind], object]) -> None:
        super().__init__(session, "A kind of creature")
        rules = self.rules
        self._kind = kind
        self._save = save
        self._name = Field("Name")
        self._type = Field("Type", "such as beast", width=4)
        self._challenge = Field("Challenge or level", width=4)
        self._xp = Field("XP", width=4)
        self._speed = number_box(rules, "speed")
        self._numbers = {key: number_box(rules, key) for key in ("hp", *rules.defences.values(), "initiative")}
        self._scores = {key: Field(rules.ability_shorts[key], width=2) for key in ABILITIES}
        self._saves = {save: Field(save, "worked out", width=2) for save in rules.saves}
        self._spell_dc = Field("Spell DC", width=2)
        self._spell_attack = Field("Spell attack", width=2)
        self._caster_level = Field("Caster level", width=2)
        self._slots = Field("Slots by level", "such as 4, 3, 2", width=4)
        self.parts = Grid("Powers and traits", fills=True)
        self._skills = Grid("Skills", fills=True)
        self._spells = Grid("Known spells", fills=True)
        self._tabs = [Button(name, look="tab") for name in _TABS]
        self._pages = (self._powers_page(), self._skills_page(), self._spells_page())
        self.text = Prose("Stat block", "Paste or type a stat block here, to fill the form from it.")
        read = Button(
            "Fill the form from this text", partial(self.attempt, self._read_text), "It replaces every figure"
        )
        figures = column(
            in_columns(map(captioned, (self._name, self._type, self._challenge, self._xp)), 4),
            in_columns(map(captioned, (*self._numbers.values(), self._speed)), 4),
            in_columns(map(captioned, self._scores.values()), len(ABILITIES)),
            row(*self._tabs, 1, gap=18),
            *((page, 1) for page in self._pages),
            gap=10,
        )
        self.lay_out((row((figures, 3), (column((self.text, 1), row(1, read)), 2), gap=16), 1))
        done = Button("Done", partial(self.attempt, self._finish), look="main")
        self.frame.addLayout(row(1, Button("Close", self.close), done))
        self._fill_boxes()
        self._open_tab(0)
        self._as_opened = self._contents()

    def _contents(self) -> object:
        return self._kind, [box.text() for box in self.findChildren(QLineEdit)], self.text.toPlainText()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Escape also closes the forms of its parts, so one too many must not drop the edits."""
        if event.key() == Qt.Key.Key_Escape and self._contents() != self._as_opened:
            self.notice.tell("Done keeps your changes, and Close drops them.", tone="weak")
        else:
            super().keyPressEvent(event)

    def _powers_page(self) -> QWidget:
        adders = (
            _adder("A power…", partial(self._ask_for_power, None)),
            _adder("A resistance…", self._ask_for_trait, "Or a vulnerability or an immunity"),
            _adder("Regeneration…", self._ask_for_regeneration, "Hit points that come back as each turn starts"),
        )
        return boxed(column((self.parts, 1), row(*adders, 1)))

    def _skills_page(self) -> QWidget:
        saves = in_columns(map(captioned, self._saves.values()), 3)
        return boxed(column(saves, (self._skills, 1), row(_adder("A skill…", partial(self._ask_for_skill, "")), 1)))

    def _spells_page(self) -> QWidget:
        figures = in_columns(map(captioned, (self._spell_dc, self._spell_attack, self._caster_level, self._slots)), 4)
        adder = _adder("A spell…", partial(self._ask_for_spell, None))
        return boxed(column(figures, (self._spells, 1), row(adder, 1)))

    def _open_tab(self, chosen: int) -> None:
        for place, (button, page) in enumerate(zip(self._tabs, self._pages, strict=True)):
            button.fill(Chip(_TABS[place], partial(self._open_tab, place), place == chosen))
            page.setVisible(place == chosen)

    def watches(self) -> object:
        return self._kind

    def _fill_boxes(self) -> None:
        kind = self._kind
        self._name.setText(kind.name)
        self._type.setText(kind.particulars.type)
        self._challenge.setText(kind.particulars.challenge)
        self._xp.setText(_shown(kind.particulars.xp))
        self._speed.setText(str(kind.sheet.speed))
        for key, box in self._numbers.items():
            box.setText(_shown(kind.sheet.number(key)))
        for key, score_box in self._scores.items():
            score_box.setText(_shown(kind.sheet.score(key)))
        for save, save_box in self._saves.items():
            printed = kind.sheet.training(save).printed
            save_box.setText(_signed(kind.sheet.number(save.lower()) if printed is None else printed))
        casting = self._casting
        self._spell_dc.setText(_shown(casting.dc))
        self._spell_attack.setText(_signed(casting.attack))
        self._caster_level.setText(_shown(casting.caster_level or None))
        self._slots.setText(", ".join(map(str, casting.slots)))
        self.text.setPlainText(kind.text)

    @property
    def _casting(self) -> Casting:
        return self._kind.repertoire.casting or Casting()

    def refresh(self) -> None:
        lists = {self.parts: self._rows(), self._skills: self._skill_rows(), self._spells: self._spell_rows()}
        for grid, rows in lists.items():
            listed = {cells[0].text for cells in grid.cells.rows}
            grid.fill(untitled(3), rows, grow=(1,), left=(0, 1))
            added = [place for place, cells in enumerate(grid.cells.rows) if cells[0].text not in listed]
            if len(added) == 1:
                grid.updateGeometries()  # or the scroll bar still ends at the old last row
                grid.scrollTo(grid.cells.index(added[0], 0))

    def _rows(self) -> Iterator[list[Cell]]:
        repertoire = self._kind.repertoire
        for each in repertoire.multiattacks:
            yield _row(each.name, power_words.of_multiattack(each), self._remover("multiattacks", each))
        for power in repertoire.powers:
            words = "Could not be read" if power.is_unread else power_words.of_power(self.rules, power) or power.text
            yield _row(power.name, words, self._remover("powers", power), partial(self._ask_for_power, power))
        for trait in repertoire.damage_traits:
            name = next(text for text, adjustment in _ADJUSTMENTS if adjustment == trait.adjustment)
            amount = self.rules.amount_of(trait)
            words = f"{trait.type} {amount or ''}".strip() + (trait.exception and f", unless {trait.exception}")
            yield _row(name, words, self._remover("damage_traits", trait))
        if repertoire.regeneration:
            remove = partial(
                self._change,
                regeneration=0,
                regeneration_stopped_by=(),
                regenerates_when_down=False,
                regenerates_nonlethal=False,
            )
            yield _row("Regenerates", kind_parts.of_regeneration(repertoire), remove, self._ask_for_regeneration)

    def _skill_rows(self) -> Iterator[list[Cell]]:
        sheet = self._kind.sheet
        for skill in sorted(sheet.skills.keys() - self._saves.keys(), key=names.fold):
            others = {name: training for name, training in sheet.skills.items() if name != skill}
            remove = partial(self._set_sheet, replace(sheet, skills=others))
            total = signed(self.rules.total(sheet, skill))
            yield _row(skill, total, remove, partial(self._ask_for_skill, skill))

    def _spell_rows(self) -> Iterator[list[Cell]]:
        for known in self._casting.spells:
            remove = partial(self._replace_spell, known, None)
            yield _row(known.name, kind_parts.of_known_spell(known), remove, partial(self._ask_for_spell, known))

    def _remover(self, field: str, part: object) -> Act:
        others = tuple(each for each in getattr(self._kind.repertoire, field) if each is not part)
        return partial(self._change, **{field: others})

    def _set_sheet(self, sheet: Sheet) -> None:
        self._kind = replace(self._kind, sheet=sheet)
        self.catch_up()

    def _change(self, **parts: Any) -> None:
        """Replace parts of the repertoire. A multiattack loses the blows of a power that has gone."""
        repertoire = replace(self._kind.repertoire, **parts)
        known = {power.name for power in repertoire.powers}
        kept = (
            replace(each, powers=tuple(filter(known.__contains__, each.powers))) for each in repertoire.multiattacks
        )
        repertoire = replace(repertoire, multiattacks=tuple(each for each in kept if each.powers))
        self._kind = replace(self._kind, repertoire=repertoire)
        self.catch_up()

    def _ask_for_power(self, old: Power | None) -> None:
        from ..forms.powers import power_form

        form, read = power_form(self, self._name.text(), self._kind.repertoire, old)
        form.runs(self, "Change the power" if old else "Add the power", lambda: self._add_power(*read()))

    def _add_power(self, power: Power, times: int) -> None:
        limits.within("The number of attacks", times, 1, limits.REPEATS)
        power = replace(power, name=names.tidy(power.name, "A power"))
        repertoire = self._kind.repertoire
        powers = {names.fold(each.name): each for each in (*repertoire.powers, power)}
        multiattacks = (Multiattack((power.name,) * times),) if times > 1 else repertoire.multiattacks
        self._change(powers=tuple(powers.values()), multiattacks=multiattacks)

    def _ask_for_trait(self) -> None:
        form = Form(self.session, "A resistance")
        adjustment = form.pick("It", _ADJUSTMENTS)
        damage_type = form.line("Damage type", hint="such as fire")
        amount = form.line("By", hint="a number, where the rules use one")
        exception = form.line("Unless it is", hint="such as magical")

        def add() -> None:
            name = names.tidy(damage_type.text(), "A damage type").lower()
            trait = DamageTrait(adjustment.value, name, number_in(amount) or 0, exception.text().strip())
            traits = self._kind.repertoire.damage_traits
            others = (each for each in traits if (each.adjustment, each.type) != (trait.adjustment, name))
            self._change(damage_traits=(*others, trait))

        form.runs(self, "Add", add)

    def _ask_for_regeneration(self) -> None:
        kind_parts.ask_for_regeneration(self, self._kind.repertoire, self._change)

    def _ask_for_skill(self, old: str) -> None:
        def keep(skill: str, total: int) -> None:
            self._set_sheet(with_total(self._kind.sheet, skill, total))

        kind_parts.ask_for_skill(self, self._kind.sheet, old, keep)

    def _ask_for_spell(self, old: KnownSpell | None) -> None:
        kind_parts.ask_for_spell(self, old, bool(self._slots.text().strip()), partial(self._replace_spell, old))

    def _replace_spell(self, old: KnownSpell | None, new: KnownSpell | None) -> None:
        """With no `old` it adds a spell, and with no `new` it removes one."""
        listed = [new if each == old else each for each in self._casting.spells]
        spells = tuple(dict.fromkeys(each for each in (*listed, new) if each))
        self._change(casting=replace(self._casting, spells=spells))

    def _read_text(self) -> None:
        from gmscreen.importers.draft import UNNAMED
        from gmscreen.importers.source import read_text

        reading = read_text(self.text.toPlainText(), self.rules)
        if len(reading.characters) != 1:
            raise Refusal(f"This text has {len(reading.characters)} stat blocks, and the form takes one.")
        kind = reading.characters[0].as_kind()
        self._kind = replace(kind, name=self._name.text()) if kind.name == UNNAMED else kind
        self._fill_boxes()
        self.catch_up()
        if reading.warnings:
            self.notice.tell(" ".join(reading.warnings[:3]), tone="weak")

    def _sheet(self) -> Sheet:
        sheet = self._kind.sheet
        scores = {key: number_in(box) for key, box in self._scores.items()}
        changed = {key: score for key, score in scores.items() if score != sheet.score(key)}
        sheet = replace(sheet, abilities={**sheet.abilities, **changed}, speed=number_in(self._speed) or 0)
        for key, box in self._numbers.items():
            number = whole(box.text(), box.accessibleName()) if box.text().strip() else None
            if number is not None:
                limits.within(box.accessibleName(), number, self.rules.fields[key].low, self.rules.fields[key].high)
            sheet = sheet.with_trait(key, number)
        for save, save_box in self._saves.items():
            sheet = self._with_save(sheet, save, save_box)
        return sheet

    def _with_save(self, sheet: Sheet, save: str, box: Field) -> Sheet:
        """Some rules keep a save in a field of the sheet, and others among its skills."""
        field = self.rules.fields.get(save.lower())
        if field and sheet.training(save).printed is None:
            return sheet.with_trait(save.lower(), number_in(box, field.low, field.high))
        return with_total(sheet, save, number_in(box, -limits.NUMBER))

    def _repertoire(self) -> Repertoire:
        casting = replace(
            self._casting,
            dc=number_in(self._spell_dc),
            attack=number_in(self._spell_attack, -limits.NUMBER),
            caster_level=number_in(self._caster_level) or 0,
            slots=kind_parts.slots_in(self._slots),
        )
        return replace(self._kind.repertoire, casting=None if casting == Casting() else casting)

    def _finish(self) -> None:
        particulars = replace(
            self._kind.particulars,
            type=self._type.text().strip().lower()[: limits.NAME],
            challenge=self._challenge.text().strip()[: limits.NAME],
            xp=number_in(self._xp, 0, limits.SUM),
        )
        name = names.tidy(self._name.text(), "A creature")
        text = names.prose(self.text.toPlainText())
        self._save(Kind(name, self._sheet(), self._repertoire(), particulars, text))
        self.close()
