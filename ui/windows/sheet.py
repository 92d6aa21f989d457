"""A character's sheet, where everything about one character is read and edited in place."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from gmscreen.engine.request import Request
from gmscreen.features.care.effects import SetCondition, SetEffect
from gmscreen.features.cast.fields import Conditional, Flag, Number, Score, Setting, Word
from gmscreen.features.cast.roster import Edit, Rename
from gmscreen.formatting import signed
from gmscreen.model.character import Character
from gmscreen.model.status import TRAITS, describe_effect, hit_points
from gmscreen.rules.sheet import ABILITIES, Bonus

from .. import theme
from ..forms.health import add_effect, change_hit_points
from ..forms.skills import add_conditional_bonus, add_skill
from ..session import Session
from ..widgets.arranging import boxed, column, row
from ..widgets.buttons import Button, Chip
from ..widgets.cells import Cell, cross
from ..widgets.deals_box import DealsBox
from ..widgets.fields import Commit, Field, Picker, Prose, maybe_whole, same
from ..widgets.grid import Grid, untitled
from ..widgets.page import Window, finish_typing
from ..widgets.sheet_boxes import SCORES, ListedField, captioned, explain, in_columns, number_box
from ..widgets.skill_table import SkillTable
from ..widgets.states import TRAIT_TIPS
from ..widgets.text import Text, section, tip
from ..widgets.traits_page import TraitsPage

_TABS = ("Skills", "Health and defences", "Resistances", "Bonuses and effects")
_SIDE_WIDTH = 25  # in heights of the text
_PC_TIP = "A player’s character, who goes with the party from scene to scene"


class SheetWindow(Window):
    """The side shows who the character is. The tabs have the skills, the health, the resistances and the bonuses."""

    extent = (96, 50)

    def __init__(self, session: Session, who: int, tab: str = "Skills") -> None:
        """`tab` is the first word of the tab to open."""
        super().__init__(session, "Sheet")
        owner = session.parent()
        if isinstance(owner, QWidget):  # Given its parent only once it is full, it would restyle all that it holds.
            self.setParent(owner, Qt.WindowType.Dialog)
        rules = self.rules
        self._id = who
        self.name = Field("Name", width=22)
        self.name.setFont(theme.font(1.25, bold=True))
        self._other = Picker("Another sheet", self._turn_to)
        self._scores = {ability: ListedField(rules.ability_names[ability], "none", SCORES) for ability in ABILITIES}
        self._score_captions = {ability: Text("", "muted", scale=0.92) for ability in ABILITIES}
        self._numbers: dict[str, Field] = {}
        self._switches: dict[str, QCheckBox] = {}
        self._race = Picker("Race", partial(self._choose_word, "race"))
        self._size = Picker("Size", partial(self._choose_word, "size"))
        self._attitude = Picker("Attitude", partial(self._choose_word, "attitude"))
        self._attitude_box = boxed(captioned(self._attitude))
        self.notes = Prose("Notes", "Notes, for you alone", 2)
        self._fillers: list[Callable[[Character], object]] = []  # for the tabs that have been built
        self._tabs = [Button(name, look="tab") for name in _TABS]
        self._pages: dict[int, QWidget] = {}
        top = row(self.name, 1, Text("Sheet of", "muted"), self._other, Button("Done", self.close, look="main"), gap=8)
        self._main = column(row(*self._tabs, 1, gap=18), gap=10)
        self.body.setSpacing(12)
        self.lay_out(top, (row(self._side(), (self._main, 1), gap=24), 1))
        self._first_tab = next(place for place, name in enumerate(_TABS) if name.startswith(tab))
        self._main.addStretch()  # It holds the tabs at the top until there is a page.
        self._show_tabs(self._first_tab)

    def paintEvent(self, event: QPaintEvent) -> None:
        """The first page comes after the first paint. With the rest, it would hold the window for too long."""
        if not self._pages:
            QTimer.singleShot(0, self, self._open_first_tab)

    def _open_first_tab(self) -> None:
        if not self._pages:
            self._open_tab(self._first_tab)

    # The layout

    def _side(self) -> QWidget:
        rules = self.rules
        scores = (captioned(box, self._score_captions[ability]) for ability, box in self._scores.items())
        details = []
        for key, picker, choices in (("race", self._race, rules.races), ("size", self._size, rules.sizes)):
            if choices:
                explain(picker, key)
                details.append(captioned(picker))
        own = [key for key, field in rules.fields.items() if field.part == "sheet" and not field.optional]
        details += [self._field(key) for key in (*own, "speed") if key != "race"]
        traits = [self._switch("pc", "PC", _PC_TIP)]
        traits += [self._switch(trait, trait.title(), TRAIT_TIPS[trait]) for trait in TRAITS]
        side = column(section("Abilities"), in_columns(scores, 3), gap=6)
        for heading, grid in (
            ("Details", in_columns([*details, row(self._attitude_box)], 2)),
            ("Traits", in_columns(traits, 3)),
        ):
            side.addSpacing(8)
            side.addWidget(section(heading))
            side.addLayout(grid)
        side.addSpacing(6)
        side.addWidget(self.notes, 1)
        box = boxed(side)
        box.setFixedWidth(theme.em(_SIDE_WIDTH))
        return box

    def _skills_page(self) -> QWidget:
        about = "Click a box to change it."
        if "synergy" in self.rules.book.tables:
            about += " Synergies, race and armor are added for you."
        buttons = (
            Button("Add a skill or specialty…", lambda: add_skill(self, self._id), look="quiet", icon="plus"),
            self._bonus_button(),
        )
        skills = SkillTable(self)
        self._fillers.append(skills.show_skills)
        return boxed(column(Text(about, "muted"), (skills, 1), row(*buttons, 1), gap=6))

    def _health_page(self) -> QWidget:
        fields = self.rules.fields
        figures = [self._field(key) for key, field in fields.items() if field.part == "sheet" and field.optional]
        counters = [self._field(key) for key, field in fields.items() if field.part == "health" and field.on_sheet]
        hurt = Button("Hurt or heal…", lambda: change_hit_points(self, (self._id,)), icon="heart")
        page = column(section("For fights (optional)"), in_columns(figures, 4), gap=6)
        deals = DealsBox(self)
        self._fillers.append(deals.fill)
        page.addWidget(deals.widget)
        powers = Text(tone="muted", wrap=True)
        self._fillers.append(
            lambda who: powers.put(", ".join(each.name for each in self.campaign.repertoire(who).powers))
        )
        page.addLayout(row(Button("Add an attack or a power…", self._add_power, icon="plus"), (powers, 1), gap=12))
        page.addSpacing(16)
        page.addWidget(section("Wounds and weariness"))
        wounds = Text(bold=True)
        self._fillers.append(lambda who: wounds.put(hit_points(who)))
        page.addLayout(row(hurt, (wounds, 1), gap=12))
        page.addLayout(in_columns(counters, 4))
        page.addStretch(1)
        return boxed(page)

    def _add_power(self) -> None:
        from ..forms.powers import add_power

        add_power(self, self.campaign.cast[self._id])

    def _traits_page(self) -> QWidget:
        traits = TraitsPage(self)
        self._fillers.append(traits.fill)
        return traits.build()

    def _bonuses_page(self) -> QWidget:
        effect = Button("Add a lasting effect…", lambda: add_effect(self, (self._id,)), look="quiet", icon="plus")
        bonuses = Grid("Conditional bonuses", 1)
        effects = Grid("Lasting effects", 1)
        self._fillers.append(lambda who: bonuses.fill(untitled(2), self._bonus_rows(who)))
        self._fillers.append(lambda who: effects.fill(untitled(2), self._effect_rows(who)))
        page = column(gap=6)
        for heading, about, grid, button in (
            (
                "Conditional bonuses",
                "Each is a switch on the roll, such as +2 in forests.",
                bonuses,
                self._bonus_button(),
            ),
            ("Lasting effects and conditions", "Each counts until it ends.", effects, effect),
        ):
            page.addLayout(column(section(heading), Text(about, "muted"), grid, row(button, 1)))
            page.addSpacing(16)
        page.addStretch(1)
        return boxed(page)

    def _bonus_button(self) -> Button:
        return Button(
            "Add a conditional bonus…", lambda: add_conditional_bonus(self, self._id), look="quiet", icon="plus"
        )

    def _field(self, key: str) -> QLayout:
        """The box or the switch for the speed, or for one of the rule set's own fields."""
        field = self.rules.fields.get(key)
        if field and field.kind == "switch":
            switch = self._switch(key, field.label)
            explain(self._switches[key], key)
            return column(Text(scale=0.92), switch, gap=2)
        self._numbers[key] = number_box(self.rules, key)
        return captioned(self._numbers[key])

    def _switch(self, key: str, label: str, about: str = "") -> QLayout:
        box = QCheckBox(label)
        box.setAccessibleName(label)
        box.setToolTip(tip(about))
        box.clicked.connect(lambda: self._apply(Flag(key, box.isChecked())))
        self._switches[key] = box
        return row(box, 1, gap=0)

    def _open_tab(self, chosen: int) -> None:
        """Shows a tab's page, which is built when it is first wanted."""
        if chosen not in self._pages:
            build = (self._skills_page, self._health_page, self._traits_page, self._bonuses_page)[chosen]
            self._pages[chosen] = build()
            self._main.insertWidget(1, self._pages[chosen], 1)
        self._show_tabs(chosen)
        for place, page in self._pages.items():
            page.setVisible(place == chosen)
        if self.awake:
            self.refresh()

    def _show_tabs(self, chosen: int) -> None:
        for place, button in enumerate(self._tabs):
            button.fill(Chip(_TABS[place], partial(self._open_tab, place), place == chosen))

    # Editing

    def _turn_to(self, who: int) -> None:
        finish_typing(self)
        self._id = who
        self.refresh()

    def _sets(self, make: Callable[[str], Setting]) -> Commit:
        """What a box does to change this character by its text."""
        who = self._id
        return self.play_on_edit(lambda text: Edit((who,), (make(text),)))

    def _apply(self, setting: Setting) -> None:
        """Plays a setting whose control already shows it, and puts the control back if it is refused."""
        if not self.play(Edit((self._id,), (setting,))):
            self.refresh()

    def _choose_word(self, field: Literal["race", "size", "attitude"], value: str) -> None:
        self._apply(Word(field, value))

    # Showing

    def watches(self) -> object:
        return self.session.version

    def refresh(self) -> None:
        campaign = self.campaign
        who = campaign.cast.get(self._id)
        if who is None:
            self.close()
            return
        self.name.put(who.name, self.play_on_edit(partial(Rename, who.id)))
        near = {each.id: each.name for each in (*campaign.pcs, *campaign.npcs_here, who)}
        self._other.put(((name, key) for key, name in near.items()), who.id)
        self.notes.put(who.notes, self._sets(partial(Word, "notes")))
        self._show_scores(who)
        self._show_fields(who)
        for fill in self._fillers:
            fill(who)

    def _show_scores(self, who: Character) -> None:
        for ability, box in self._scores.items():
            name = self.rules.ability_names[ability]
            score = who.sheet.score(ability)
            box.put("" if score is None else str(score), self._sets(partial(_score, ability, name)))
            self._score_captions[ability].put(f"{name} {signed(who.sheet.modifier(ability))}")

    def _show_fields(self, who: Character) -> None:
        rules = self.rules
        self._race.put([("None", ""), *same(rules.races)], who.sheet.word("race"))
        self._size.put(same(rules.sizes), who.sheet.size)
        self._attitude.put(same(reversed(rules.talk.ladder)), self.campaign.attitude(who))
        self._attitude_box.setVisible(not who.pc)
        for key, box in self._numbers.items():
            value = self._value(who, key)
            box.put("" if value is None else str(value), self._sets(partial(_number, key, box.accessibleName())))
        for key, switch in self._switches.items():
            switch.setChecked(bool(self._value(who, key) if key in rules.fields else getattr(who, key)))

    def _value(self, who: Character, key: str) -> int | str | None:
        field = self.rules.fields.get(key)
        return who.health.count(key) if field and field.part == "health" else self.rules.field_value(who.sheet, key)

    def _bonus_rows(self, who: Character) -> Iterator[list[Cell]]:
        for bonus in who.sheet.conditionals:
            gone = Edit((who.id,), (Conditional(Bonus(bonus.skill, 0, bonus.when)),))
            yield [Cell(f"{bonus.skill} {signed(bonus.value)} if {bonus.when}"), cross(self.play_on_click(gone))]

    def _effect_rows(self, who: Character) -> Iterator[list[Cell]]:
        for effect in who.effects:
            ending: Request = SetEffect((who.id,), effect.name, None)
            if effect.condition and effect.name.lower() in self.rules.conditions:
                ending = SetCondition((who.id,), effect.name, on=False)
            yield [Cell(describe_effect(effect)), cross(self.play_on_click(ending), "End it")]


def _score(ability: str, label: str, text: str) -> Setting:
    return Score(ability, maybe_whole(text, label))


def _number(field: str, label: str, text: str) -> Setting:
    return Number(field, maybe_whole(text, label))
