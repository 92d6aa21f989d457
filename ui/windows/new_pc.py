"""The form for entering the party from their paper sheets, one PC after another."""

from collections.abc import Iterable, Iterator
from functools import partial
from math import ceil

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent

from gmscreen import names
from gmscreen.errors import Refusal
from gmscreen.features.cast.fields import Number, Score, Setting, Train, Word, edited
from gmscreen.features.cast.roster import AddCharacter
from gmscreen.features.cast.skill_list import read_skill_list, trained_rank, write_skill_list
from gmscreen.formatting import signed
from gmscreen.model.character import Character
from gmscreen.model.scene import Position
from gmscreen.rules.sheet import ABILITIES, Sheet

from ..session import Session
from ..widgets.arranging import add, row
from ..widgets.buttons import ENTER, Button, Chip, MenuItem, Submenu, pop_menu
from ..widgets.cells import Cell
from ..widgets.fields import Field, whole
from ..widgets.grid import Grid, untitled
from ..widgets.page import Window
from ..widgets.sheet_boxes import SCORES, ListedField, captioned, explain, in_columns, number_box
from ..widgets.text import Text, section
from .sheet import SheetWindow

_NO_SCORE = ("-", "—", "none")
_SKILLS_IN_A_ROW = 4
_MOST_RANKS_LISTED = 15


class NewPcWindow(Window):
    """The totals follow what is typed, to be checked against the paper. A click on a skill writes it in the line."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, "A new PC")
        rules = self.rules
        self._name = Field("Name")
        self._words = {"race": ListedField("Race", usual=rules.races), "size": ListedField("Size", usual=rules.sizes)}
        self._numbers = {
            key: number_box(rules, key)
            for key, field in rules.fields.items()
            if field.part == "sheet" and field.kind in ("number", "penalty")
        }
        self._numbers["speed"] = number_box(rules, "speed")
        self._scores = {ability: ListedField(rules.ability_names[ability], "10", SCORES) for ability in ABILITIES}
        self._score_captions = {ability: Text("", "muted", scale=0.92) for ability in ABILITIES}
        self._skills = Field("Skills", f"Click the skills below, or type: {self._example()}")
        self._list = Grid("Skills to choose from", fills=True)
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The keyboard has the line above it.
        self._summary = Text("", "muted")
        self._added = Text("Only the name is needed. Enter adds this PC and starts the next.", "muted")
        self._boxes: list[Field] = []  # in the order of the form
        self.extent = (78, 28 + 2 * ceil(len(rules.skills) / _SKILLS_IN_A_ROW))
        self._lay_out()
        for key, box in self._words.items():
            explain(box, key)
        for each in self._boxes:
            each.textEdited.connect(self.refresh)

    def _example(self) -> str:
        rules = self.rules
        value = trained_rank(rules).lower() if rules.rank_names else "4"
        return f"{rules.roles.pickpocket} {value}, {rules.passives[0]} +5"

    def _lay_out(self) -> None:
        """The optional numbers come last, so that whoever wants only skills never tabs through them."""
        rules = self.rules
        keys = dict.fromkeys(("hp", "armor", *rules.fields))
        optional = [self._numbers[key] for key in keys if rules.fields[key].optional]
        usual = [box for box in self._numbers.values() if box not in optional]
        race = [self._words["race"]] if rules.races else []
        size = [self._words["size"]] if rules.sizes else []
        self._boxes = [self._name, *race, *usual, *self._scores.values(), self._skills, *optional, *size]
        top = row((captioned(self._name), 6 - len(race) - len(usual)), gap=8)
        add(top, *((captioned(box), 1) for box in (*race, *usual)))
        scores = (captioned(box, self._score_captions[ability]) for ability, box in self._scores.items())
        last = [captioned(box) for box in (*optional, *size)]
        self.lay_out(top, in_columns(scores, len(ABILITIES)))
        self.body.addSpacing(6)
        self.lay_out(section("Skills"), self._skills, (self._list, 1), self._summary)
        self.body.addSpacing(6)
        self.lay_out(section("Optional"), in_columns(last, max(len(last), len(ABILITIES))))
        about = "The sheet has everything else: other bonuses, conditional bonuses, traits and notes"
        buttons = (
            Button("Close", self._close_unless_typed, look="quiet"),
            Button("Add, and open the sheet", lambda: self.play(self._request, self._open_sheet), about),
            Button("Add", self._add, look="main"),
        )
        add(self.frame, row((self._added, 1), *buttons))

    def watches(self) -> object:
        return self.session.version

    def refresh(self) -> None:
        self._name.setPlaceholderText(names.unused("Hero", (who.name for who in self.campaign.cast.values())))
        who = Character(0, "", pc=True)
        problem = ""
        for box in self._boxes:
            try:
                for setting in self._settings(box):
                    who = edited(self.campaign, who, Position(), (setting,)).who
            except Refusal as refusal:
                problem = problem or str(refusal)
        sheet = who.sheet
        self._numbers["speed"].setPlaceholderText(str(sheet.speed))
        self._words["size"].setPlaceholderText(sheet.size)
        for ability, caption in self._score_captions.items():
            caption.put(f"{self.rules.ability_names[ability]} {signed(sheet.modifier(ability))}")
        self._summary.put(problem or self._describe(who), "weak" if problem else "muted")
        self._fill_list(sheet)

    def _describe(self, who: Character) -> str:
        """How the newest skill adds up, and the passive scores."""
        facts = [self._sum(who.sheet, skill) for skill in list(who.sheet.skills)[-1:]]
        facts += [f"Passive {skill} {self.campaign.passive(who, skill)}" for skill in self.rules.passives]
        return " · ".join(filter(None, (*facts, who.sheet.word("race"))))

    def _sum(self, sheet: Sheet, skill: str) -> str:
        parts = ", ".join(f"{part.label} {signed(part.value)}" for part in self.rules.breakdown(sheet, skill))
        return f"{skill} {signed(self.rules.total(sheet, skill))} ({parts})"

    # The list of skills

    def _fill_list(self, sheet: Sheet) -> None:
        """Lists the skills down the columns, in an order that choosing one does not change."""
        known = self.rules.skills_of(Sheet())
        height = ceil(len(known) / _SKILLS_IN_A_ROW)
        rows = [known[line::height] for line in range(height)]
        added = [skill for skill in sheet.skills if skill not in known]
        rows += [added[start : start + _SKILLS_IN_A_ROW] for start in range(0, len(added), _SKILLS_IN_A_ROW)]
        cells = ([cell for skill in line for cell in self._skill_cells(sheet, skill)] for line in rows)
        name_columns = range(1, 2 * _SKILLS_IN_A_ROW, 2)
        self._list.fill(untitled(2 * _SKILLS_IN_A_ROW), cells, grow=name_columns, left=name_columns)

    def _skill_cells(self, sheet: Sheet, skill: str) -> Iterator[Cell]:
        is_set = skill in sheet.skills
        offer = partial(self._offer_values, skill)
        about = self._sum(sheet, skill)
        total = signed(self.rules.total(sheet, skill))
        yield Cell(total, "accent" if is_set else "muted", "pill" if is_set else "", offer, tip=about)
        yield Cell(skill, look="bold" if is_set else "", act=offer, tip=about)

    def _offer_values(self, skill: str) -> None:
        def item(text: str, training: Train) -> Chip:
            return Chip(text, partial(self.attempt, partial(self._set_skill, training)))

        items: list[MenuItem] = [Chip(skill, None)]
        if self.rules.skill(skill).specialties and "(" not in skill:
            items.append(Chip("A specialty of it…", partial(self._start_specialty, skill)))
        if self.rules.rank_names:
            for rank in self.rules.rank_names:
                training = Train(skill, "rank", rank)
                sheet = edited(self.campaign, Character(0, "", pc=True), Position(), (training,)).who.sheet
                bonus = self.rules.total(sheet, skill) - self.rules.total(Sheet(), skill)
                items.append(item(f"{rank}\t{signed(bonus)}", training))
        else:
            for ranks in range(1, _MOST_RANKS_LISTED + 1):
                items.append(item("1 rank" if ranks == 1 else f"{ranks} ranks", Train(skill, "ranks", ranks)))
        totals = [item(signed(total), Train(skill, "printed", total)) for total in range(-3, 21)]
        items += [None, Submenu("The total as printed", totals), item("Clear", Train(skill, "all"))]
        cell = self._list.visualRect(self._list.currentIndex())
        pop_menu(self, items, self._list.viewport().mapToGlobal(cell.bottomLeft()))

    def _set_skill(self, training: Train) -> None:
        others = [each for each in read_skill_list(self._skills.text(), self.campaign) if each.skill != training.skill]
        self._skills.setText(write_skill_list([*others, training]))
        self.notice.hide()
        self.refresh()

    def _start_specialty(self, skill: str) -> None:
        """Writes the skill in the line, with the specialty's name selected for typing over."""
        start = ", ".join(filter(None, (self._skills.text().strip(" ,"), f"{skill} (")))
        self._skills.setText(f"{start}which) 1")
        self._skills.setFocus()
        self._skills.setSelection(len(start), len("which"))
        self.refresh()

    # Adding

    def _settings(self, box: Field) -> Iterable[Setting]:
        """What one box sets. An empty one sets nothing."""
        text = box.text().strip()
        if not text or box is self._name:
            return ()
        if box is self._skills:
            return read_skill_list(text, self.campaign)
        if box in self._words.values():
            return (Word("race" if box is self._words["race"] else "size", text),)
        for ability, score_box in self._scores.items():
            if box is score_box:
                return (Score(ability, None if text in _NO_SCORE else whole(text, box.accessibleName())),)
        key = next(key for key, each in self._numbers.items() if box is each)
        return (Number(key, whole(text, box.accessibleName())),)

    def _request(self) -> AddCharacter:
        settings: list[Setting] = []
        for box in self._boxes:
            try:
                own = tuple(self._settings(box))
                edited(self.campaign, Character(0, "", pc=True), Position(), own)
            except Refusal:
                box.setFocus()
                raise
            settings += own
        return AddCharacter(self._name.text().strip() or self._name.placeholderText(), True, tuple(settings))

    def _add(self) -> None:
        self.play(self._request, self._start_next)

    def _start_next(self) -> None:
        newest = self.campaign.cast[self.campaign.next_id - 1]
        self.session.select([newest.id])
        self._added.put(f"Added {newest.name}.", "strong")
        for box in self._boxes:
            box.clear()
        self._name.setFocus()
        self.refresh()

    def _open_sheet(self) -> None:
        newest = self.campaign.next_id - 1
        self.session.select([newest])
        self.close()
        self.open(SheetWindow, newest)

    @property
    def _is_typed(self) -> bool:
        return any(box.text().strip() for box in self._boxes)

    def _close_unless_typed(self) -> None:
        """The last PC of a party is easily typed and never added, so closing asks first."""
        if not self._is_typed:
            self.close()
            return
        name = self._name.text().strip() or "This PC"
        self.notice.tell(f"{name} has not been added yet.", Chip("Close without adding", self.close), "weak")

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous() and self._is_typed:
            event.ignore()
            self._close_unless_typed()
        else:
            super().closeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._close_unless_typed()
        elif event.key() not in ENTER:
            super().keyPressEvent(event)
        elif self._is_typed:
            self._add()
        else:
            self.close()
