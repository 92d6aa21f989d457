"""Forms for casting any spell of the library, and for giving a character a power."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec.structs import asdict, replace
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QListWidget

from gmscreen.errors import Refusal
from gmscreen.features.fight.own_powers import GivePower
from gmscreen.features.fight.spells import CastSpell
from gmscreen.model.character import Character
from gmscreen.model.powers import Inflicted, Power, PowerSave, PowerSection, Repertoire, Spell, Uses
from gmscreen.names import plain_minus
from gmscreen.rules.damage import DamagePart
from gmscreen.rules.dice import expression
from gmscreen.rules.ruleset import ABILITY_WORDS

from .. import theme
from ..widgets import power_words
from ..widgets.fields import maybe_whole, whole
from ..widgets.form import Form
from ..widgets.page import Page
from ..widgets.text import Text, short
from ..widgets.working import Worker

_MOST_LISTED = 200
_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_NO_SPELLS = "The library has no spells for these rules yet. Drop a file of spells on its window."
_PART = re.compile(r"(?P<dice>.*?[\d%])\s*(?P<type>[a-z][a-z -]+)?")
_SECTIONS: list[tuple[str, PowerSection]] = [
    ("An action", "action"),
    ("A bonus action", "bonus"),
    ("A reaction", "reaction"),
    ("A legendary action", "legendary"),
]
_USES = [
    ("At will", None),
    *((power_words.of_uses(each), each) for each in (Uses("recharge", recharge=face) for face in (6, 5, 4))),
    *((power_words.of_uses(each), each) for each in (Uses("encounter"), Uses("rest"))),
    *((power_words.of_uses(each), each) for each in (Uses("day", many) for many in (1, 2, 3))),
]


class SpellForm(Form):
    """Typing finds a spell, the arrow keys move in the list, and Enter takes the one that is lit."""

    extent = (40, 0)

    def __init__(self, page: Page, who: Character, cast: Callable[[CastSpell], object]) -> None:
        super().__init__(page.session, "Cast a spell")
        self._who = who
        self._cast = cast
        self._found: list[Spell] = []
        self._search = self.line("Spell", hint="Part of its name, or such as “evocation level 3”")
        self._list = self.add("", QListWidget())
        self._list.setAccessibleName("Spells")
        self._list.setFixedHeight(theme.em(15))
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._about = self.add("", Text(tone="muted"))
        self._slot = self.line("Slot level", hint="its own")
        self._dc = self.line("Save DC", hint="needed once, for a spell with a save")
        self._attack = self.line("Attack bonus", hint="the caster’s own")
        self._level = self.line("Caster level", hint="the caster’s own")
        self._is_ready = False
        self._search.installEventFilter(self)
        self._search.textChanged.connect(self._find)
        self._list.currentRowChanged.connect(self._describe)
        for box in (self._slot, self._level):
            box.textChanged.connect(lambda _text: self._describe(self._list.currentRow()))
        self._list.itemDoubleClicked.connect(lambda _item: self._submit.click())
        # The first reading of the library takes a moment, and what is typed meanwhile must come here.
        self._about.put("Reading the library…")
        self._worker = Worker(self)
        self._worker.run(page.session.game.library.spells, self._library_read, lambda why: self.notice.tell(str(why)))
        self.runs(page, f"Cast it for {short(who.name)}", self._take)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _LIST_KEYS:
            return QApplication.sendEvent(self._list, event)
        return False

    def _library_read(self, _spells: object = None) -> None:
        if not self._is_ready:
            self._is_ready = True
            self._find(self._search.text())

    def _find(self, text: str) -> None:
        if not self._is_ready:
            return
        self._found = self.session.game.library.search_spells(text)[:_MOST_LISTED]
        self._list.clear()
        self._list.addItems([f"{spell.name} · {power_words.of_level(spell)}" for spell in self._found])
        self._list.setCurrentRow(0)
        if not self._found:
            self._about.put("No spell matches." if text.strip() else _NO_SPELLS)

    def _describe(self, place: int) -> None:
        if 0 <= place < len(self._found):
            cast = CastSpell(self._who.id, self._found[place])
            self._about.put(self._results(cast))
            if not (self._dc.isModified() and self._dc.text()):
                dc = cast.save_dc(self.session.campaign)
                self._dc.setText("" if dc is None else str(dc))

    def _results(self, cast: CastSpell) -> str:
        """What the spell does from this caster or, while a figure of the caster's is missing, as it is printed."""
        power = cast.spell.power
        if power is None:
            return "Its text is shown, with its dice as links"
        with suppress(Refusal):
            level = maybe_whole(self._level.text(), "The caster level")
            slot = maybe_whole(self._slot.text(), "The slot’s level")
            power = replace(cast, slot=slot, attack=0, caster_level=level).power_roll(self.session.campaign).power
        return power_words.of_results(power)

    def _take(self) -> None:
        self._library_read()
        if not self._found:
            raise Refusal(self._about.text())
        spell = self._found[self._list.currentRow()]
        dc = maybe_whole(self._dc.text(), "The DC")
        if dc is None and spell.power and spell.power.save:
            self._dc.setFocus()
            raise Refusal(f"{spell.name} needs {self._who.name}’s save DC. It is kept for the next spell.")
        slot = maybe_whole(self._slot.text(), "The slot’s level")
        attack = maybe_whole(self._attack.text(), "An attack bonus")
        level = maybe_whole(self._level.text(), "The caster level")
        self._cast(CastSpell(self._who.id, spell, slot=slot, dc=dc, attack=attack, caster_level=level))


def add_power(page: Page, who: Character) -> None:
    form, read = power_form(page, who.name, page.campaign.repertoire(who))
    form.plays(page, "Add the power", lambda: GivePower((who.id,), *read()))


def power_form(
    page: Page, whose: str, repertoire: Repertoire, old: Power | None = None
) -> tuple[Form, Callable[[], tuple[Power, int]]]:
    """The form for a new power or an `old` one, and a function that reads the power and its attacks a turn."""
    was = old or Power("")
    old_save = was.save if was.save and was.save.dc is not None else PowerSave("")
    old_condition = next((each for each in was.inflicts if each.condition), Inflicted())
    old_damage = ", ".join(f"{part.dice} {part.type}".strip() for part in was.damage if not part.when)
    form = Form(page.session, "A power", f"For {whose}. Give it an attack bonus, a save, or both.")
    rules = page.rules
    name = form.name(was.name, "Attack", (power.name for power in repertoire.powers))
    name.setEnabled(old is None)  # Multiattacks and spent uses know a power by its name.
    bonus = form.line("Attack bonus", "" if was.attack is None else f"{was.attack:+}", "such as +5")
    defence = form.pick("Against", [*((each, each) for each in rules.defences), ("Touch AC", "touch")], was.defence)
    saves = [(each, ABILITY_WORDS.get(each.lower().removesuffix(" save"), each.lower())) for each in rules.saves]
    save = form.pick("Save", _with_option([("None", ""), *saves], old_save.kind, old_save.kind.title()), old_save.kind)
    dc = form.line("DC", "" if old_save.dc is None else str(old_save.dc), "of the save")
    damage = form.line("Damage", old_damage, "2d6+3 slashing, 1d6 fire")
    conditions = [("None", ""), *((each.name, key) for key, each in rules.conditions.items())]
    inflicted = old_condition.condition
    condition = form.pick("Condition", _with_option(conditions, inflicted, inflicted.capitalize()), inflicted)
    uses = form.pick("Uses", _with_option(_USES, was.uses, power_words.of_uses(was.uses) if was.uses else ""), was.uses)
    section = form.pick("It is", _with_option(_SECTIONS, was.section, f"A {was.section}"), was.section)
    times = form.line("Attacks a turn", hint="1")
    half = form.switch("A save, or a miss, halves the damage", old_save.half or was.half_on_miss)
    save_ends = form.switch("A save ends the condition", old_condition.save_ends)
    is_area = form.switch("It takes several targets", was.is_area)
    ranged = form.switch("It is ranged", was.ranged)

    def read() -> tuple[Power, int]:
        attack = maybe_whole(bonus.text(), "An attack bonus")
        power = Power(
            name.text(),
            section=section.value,
            attack=attack,
            defence=defence.value,
            ranged=ranged.isChecked(),
            save=PowerSave(save.value, whole(dc.text(), "The DC"), half.isChecked()) if save.value else None,
            damage=() if damage.text() == old_damage else damage_parts(damage.text()),
            half_on_miss=half.isChecked() and not save.value,
            inflicts=(Inflicted(condition.value, save_ends=save_ends.isChecked()),) if condition.value else (),
            is_area=is_area.isChecked(),
            uses=uses.value,
        )
        many = maybe_whole(times.text(), "The number of attacks")
        return power, 1 if many is None else many

    if old is None:
        return form, read
    shown, _ = read()

    def read_edit() -> tuple[Power, int]:
        typed, many = read()
        power = _edited(old, shown, typed)
        if damage.text() != old_damage:
            switches = (part for part in old.damage if part.when)
            power = replace(power, damage=(*typed.damage, *switches), is_unread=False)
        return power, many

    return form, read_edit


def _with_option(options: Sequence[tuple[str, object]], value: object, label: str) -> Sequence[tuple[str, object]]:
    return options if any(each == value for _, each in options) else [*options, (label, value)]


def _edited(old: Power, shown: Power, typed: Power) -> Power:
    """The old power with only what was changed in the form, which has no box for much of it."""
    changes = {field: value for field, value in asdict(typed).items() if value != getattr(shown, field)}
    if "inflicts" in changes:
        conditions = {each.condition for each in (*shown.inflicts, *typed.inflicts)}
        changes["inflicts"] = (*typed.inflicts, *(each for each in old.inflicts if each.condition not in conditions))
    if old.attack is not None and typed.attack is not None:
        changes["iteratives"] = tuple(each + typed.attack - old.attack for each in old.iteratives)
    return replace(old, **changes)


def damage_parts(text: str) -> tuple[DamagePart, ...]:
    parts = []
    for each in re.split(r",|\bplus\b", plain_minus(text).lower()):
        if found := _PART.fullmatch(each.strip()):
            parts.append(DamagePart(expression(found["dice"]).text, (found["type"] or "").strip()))
        elif each.strip():
            raise Refusal(f"“{each.strip()}” is not damage. Write it like 2d6+3 slashing, 1d6 fire.")
    return tuple(parts)
