"""Entering the party from their paper sheets, one PC after another, by keyboard alone."""

from collections.abc import Iterable

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QLayout

from gmscreen import names
from gmscreen.errors import Refusal
from gmscreen.features.cast.field_words import trainings
from gmscreen.features.cast.fields import Number, Score, Setting, Word, edited
from gmscreen.features.cast.roster import AddCharacter
from gmscreen.formatting import signed
from gmscreen.model.character import Character
from gmscreen.model.scene import Position
from gmscreen.rules.sheet import ABILITIES

from ..session import Session
from ..widgets.arranging import add, column, row
from ..widgets.buttons import ENTER, Button
from ..widgets.cells import Cell
from ..widgets.fields import Field, whole
from ..widgets.grid import Grid
from ..widgets.page import Window
from ..widgets.text import CENTRE, Text
from .sheet import SheetWindow

_NO_SCORE = ("-", "—", "none")
_OPTIONAL_IN_A_ROW = 4


class NewPcWindow(Window):
    """What is typed is shown at once as the sheet that it makes, to be checked against the paper."""

    extent = (50, 42)

    def __init__(self, session: Session) -> None:
        super().__init__(session, "A new PC")
        rules = self.rules
        self._name = Field("Name")
        self._race = Field("Race", "a few letters")
        self._speed = Field("Speed", width=4)
        self._numbers = {
            key: Field(field.label, width=4)
            for key, field in rules.fields.items()
            if field.part == "sheet" and field.kind in ("number", "penalty")
        }
        self._scores = {ability: Field(rules.ability_names[ability], "10", width=4) for ability in ABILITIES}
        self._modifiers = {ability: Text("", "muted", align=CENTRE) for ability in ABILITIES}
        example = "ste t  perc t  ath +5" if rules.rank_names else "spot 4  lis 4  climb +5"
        self._skills = Field("Skills", example)
        self._summary = Text("", "muted", wrap=True)
        self._totals = Grid("Totals", fills=True)
        self._added = Text("Enter adds this PC and starts the next.", "muted")
        usual = [box for key, box in self._numbers.items() if not rules.fields[key].optional]
        optional = [box for key, box in self._numbers.items() if rules.fields[key].optional]
        self._boxes = [self._name, self._speed, *usual, *self._scores.values(), self._skills, *optional]

        top = row((_captioned(self._name), 3), gap=7)
        if rules.races:
            self._boxes.insert(1, self._race)  # before the speed, which may differ from the race's
            add(top, (_captioned(self._race), 2))
        add(top, *((_captioned(box), 1) for box in (*usual, self._speed)))
        value = f"a rank ({names.either(rules.rank_names)})" if rules.rank_names else "its ranks"
        how = Text(f"Skills: a few letters of each, then {value} or a signed total.", "muted", wrap=True)
        self.lay_out(
            top, self._score_boxes(), how, self._skills, _optional_boxes(optional), self._summary, (self._totals, 1)
        )
        buttons = (
            Button("Close", self.close),
            Button("Add, and open the sheet", lambda: self.play(self._request, self._open_sheet)),
            Button("Add", self._add, look="main"),
        )
        add(self.frame, row((self._added, 1), *buttons))
        for box in self._boxes:
            box.textEdited.connect(self.refresh)

    def _score_boxes(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setHorizontalSpacing(7)
        grid.setVerticalSpacing(2)
        for place, (ability, box) in enumerate(self._scores.items()):
            box.setAlignment(CENTRE)
            grid.addWidget(Text(self.rules.ability_shorts[ability], bold=True, align=CENTRE), 0, place)
            grid.addWidget(box, 1, place)
            grid.addWidget(self._modifiers[ability], 2, place)
            grid.setColumnStretch(place, 1)
        return grid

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
        self._show(who, problem)

    def _show(self, who: Character, problem: str) -> None:
        sheet = who.sheet
        rules = self.rules
        self._speed.setPlaceholderText(str(sheet.speed))
        for ability, label in self._modifiers.items():
            label.put(signed(sheet.modifier(ability)), "muted")
        passives = (f"passive {skill} {self.campaign.passive(who, skill)}" for skill in rules.passives)
        facts = (sheet.word("race"), sheet.size, *passives)
        self._summary.put(problem or " · ".join(fact for fact in facts if fact), "accent" if problem else "muted")
        rows = []
        entered = reversed(list(sheet.skills))  # the newest first, so that it is in sight
        for skill in dict.fromkeys((*entered, *rules.skills)):
            sources = ", ".join(f"{part.label} {signed(part.value)}" for part in rules.breakdown(sheet, skill))
            total = signed(rules.total(sheet, skill))
            if skill in sheet.skills:
                rows.append([Cell(skill, look="bold"), Cell(total, "accent", "bold"), Cell(sources, "muted")])
            else:
                rows.append([Cell(skill), Cell(total), Cell(sources, "muted")])
        self._totals.fill(("Skill", "Total", "From"), rows, grow=(2,), left=(0, 2))

    def _settings(self, box: Field) -> Iterable[Setting]:
        """What one box sets. An empty one sets nothing."""
        text = box.text().strip()
        if not text or box is self._name:
            return ()
        if box is self._race:
            return (Word("race", text),)
        if box is self._skills:
            return trainings(text, self.campaign)
        for ability, score_box in self._scores.items():
            if box is score_box:
                return (Score(ability, None if text in _NO_SCORE else whole(text, box.accessibleName())),)
        key = next((key for key, number_box in self._numbers.items() if box is number_box), "speed")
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
        self._added.put(f"Added {newest.name}.", "moderate")
        for box in self._boxes:
            box.clear()
        self._name.setFocus()
        self.refresh()

    def _open_sheet(self) -> None:
        newest = self.campaign.next_id - 1
        self.session.select([newest])
        self.close()
        self.open(SheetWindow, newest)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER:
            super().keyPressEvent(event)
        elif any(box.text().strip() for box in self._boxes):
            self._add()
        else:
            self.close()


def _optional_boxes(boxes: Iterable[Field]) -> QGridLayout:
    """The numbers for fights. They come last, so that whoever wants only skills never tabs through them."""
    grid = QGridLayout()
    grid.setSpacing(7)
    for place, box in enumerate(boxes):
        box.setPlaceholderText("optional")
        grid.addLayout(_captioned(box), place // _OPTIONAL_IN_A_ROW, place % _OPTIONAL_IN_A_ROW)
        grid.setColumnStretch(place % _OPTIONAL_IN_A_ROW, 1)
    return grid


def _captioned(box: Field) -> QLayout:
    caption = Text(box.accessibleName(), "muted")
    caption.setMinimumWidth(caption.sizeHint().width())
    return column(caption, box, gap=2)
