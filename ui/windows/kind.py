"""The form for a kind of creature: its figures, its powers and traits, and the text that they can be read from."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.model.kinds import Kind
from gmscreen.model.powers import Multiattack, Power
from gmscreen.rules.damage import DamageTrait
from gmscreen.rules.sheet import ABILITIES, Sheet

from ..session import Session
from ..widgets import power_words
from ..widgets.arranging import column, row
from ..widgets.buttons import Button
from ..widgets.cells import Cell, cross
from ..widgets.fields import Field, Prose, maybe_whole, whole
from ..widgets.form import Form
from ..widgets.grid import Grid, untitled
from ..widgets.page import Window
from ..widgets.sheet_boxes import captioned, in_columns, number_box
from ..widgets.text import section

_ADJUSTMENTS = (("Resists", "resist"), ("Is vulnerable to", "vulnerable"), ("Is immune to", "immune"))


def _shown(number: int | None) -> str:
    return "" if number is None else str(number)


def _amount(box: Field, most: int) -> int | None:
    number = maybe_whole(box.text(), box.accessibleName())
    if number is not None:
        limits.within(box.accessibleName(), number, 0, most)
    return number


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
        self.parts = Grid("Powers and traits", fills=True)
        self.text = Prose("Stat block", "Paste or type a stat block here, to fill the form from it.")
        add_power = Button(
            "A power…", partial(self._ask_for_power, None), "Or click one below, to change it", "quiet", "plus"
        )
        add_trait = Button("A resistance…", self._ask_for_trait, "Or a vulnerability or an immunity", "quiet", "plus")
        read = Button(
            "Fill the form from this text", partial(self.attempt, self._read_text), "It replaces every figure"
        )
        figures = column(
            in_columns(map(captioned, (self._name, self._type, self._challenge, self._xp)), 4),
            in_columns(map(captioned, (*self._numbers.values(), self._speed)), 4),
            in_columns(map(captioned, self._scores.values()), len(ABILITIES)),
            row(section("Powers and traits"), 1, add_power, add_trait),
            (self.parts, 1),
            gap=10,
        )
        self.lay_out((row((figures, 3), (column((self.text, 1), row(1, read)), 2), gap=16), 1))
        done = Button("Done", partial(self.attempt, self._finish), look="main")
        self.frame.addLayout(row(1, Button("Close", self.close), done))
        self._fill_boxes()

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
        self.text.setPlainText(kind.text)

    def refresh(self) -> None:
        self.parts.fill(untitled(3), self._rows(), grow=(1,), left=(0, 1))

    def _rows(self) -> Iterator[list[Cell]]:
        repertoire = self._kind.repertoire
        for multiattack in repertoire.multiattacks:
            yield self._row(multiattack.name, power_words.of_multiattack(multiattack), "multiattacks", multiattack)
        for power in repertoire.powers:
            words = "Could not be read" if power.is_unread else power_words.of_power(power) or power.text
            *cells, remove = self._row(power.name, words, "powers", power)
            edit = partial(self._ask_for_power, power)
            yield [*(cell._replace(act=edit, tip=f"Click to change it. {cell.tip}") for cell in cells), remove]
        for trait in repertoire.damage_traits:
            name = next(text for text, adjustment in _ADJUSTMENTS if adjustment == trait.adjustment)
            words = f"{trait.type} {trait.amount or ''}".strip() + (trait.exception and f", unless {trait.exception}")
            yield self._row(name, words, "damage_traits", trait)

    def _row(self, name: str, words: str, field: str, part: object) -> list[Cell]:
        others = tuple(each for each in getattr(self._kind.repertoire, field) if each is not part)
        remove = partial(self._change, **{field: others})
        return [Cell(name, look="bold"), Cell(names.one_line(words), "muted", tip=words), cross(remove)]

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
            trait = DamageTrait(adjustment.value, name, _amount(amount, limits.NUMBER) or 0, exception.text().strip())
            traits = self._kind.repertoire.damage_traits
            others = (each for each in traits if (each.adjustment, each.type) != (trait.adjustment, name))
            self._change(damage_traits=(*others, trait))

        form.runs(self, "Add", add)

    def _read_text(self) -> None:
        from gmscreen.importers.source import read_text

        reading = read_text(self.text.toPlainText(), self.rules)
        if len(reading.characters) != 1:
            raise Refusal(f"This text has {len(reading.characters)} stat blocks, and the form takes one.")
        self._kind = reading.characters[0].as_kind()
        self._fill_boxes()
        self.catch_up()
        if reading.warnings:
            self.notice.tell(" ".join(reading.warnings[:3]), tone="weak")

    def _sheet(self) -> Sheet:
        sheet = self._kind.sheet
        scores = {key: _amount(box, limits.NUMBER) for key, box in self._scores.items()}
        changed = {key: score for key, score in scores.items() if score != sheet.score(key)}
        sheet = replace(sheet, abilities={**sheet.abilities, **changed}, speed=_amount(self._speed, limits.NUMBER) or 0)
        for key, box in self._numbers.items():
            number = whole(box.text(), box.accessibleName()) if box.text().strip() else None
            if number is not None:
                limits.within(box.accessibleName(), number, self.rules.fields[key].low, self.rules.fields[key].high)
            sheet = sheet.with_trait(key, number)
        return sheet

    def _finish(self) -> None:
        particulars = replace(
            self._kind.particulars,
            type=self._type.text().strip().lower()[: limits.NAME],
            challenge=self._challenge.text().strip()[: limits.NAME],
            xp=_amount(self._xp, limits.SUM),
        )
        name = names.tidy(self._name.text(), "A creature")
        text = names.prose(self.text.toPlainText())
        self._save(Kind(name, self._sheet(), self._kind.repertoire, particulars, text))
        self.close()
