"""A character's sheet: every total with its breakdown, and everything tracked, each editable in place."""

from collections.abc import Callable, Iterator
from functools import partial

from gmscreen.features.care.effects import SetEffect
from gmscreen.features.cast.fields import Conditional, Flag, Number, Score, Setting, Train, Word
from gmscreen.features.cast.roster import Edit, Rename
from gmscreen.formatting import amount, signed
from gmscreen.model.character import Character
from gmscreen.model.status import TRAITS, describe_effect
from gmscreen.rules import profile
from gmscreen.rules.cells import read_amount
from gmscreen.rules.sheet import ABILITIES, Bonus

from ..forms.health import add_effect
from ..session import Session
from ..widgets.arranging import column, row
from ..widgets.buttons import Button, Chip, Chips
from ..widgets.cells import Cell, cross
from ..widgets.entry_grid import EntryGrid
from ..widgets.fields import Commit, Field, Picker, Prose, maybe_whole, same, whole
from ..widgets.form import Form
from ..widgets.grid import Grid, untitled
from ..widgets.page import Window, finish_typing

_TRAIT_TIPS = {
    "away": "Left out of the party’s rolls, marches and meals",
    "ally": "An NPC on the party’s side",
    "unseen": "The players do not know of this NPC, so nothing shown to them counts it",
}
_NO_RACE = "None"


class SheetWindow(Window):
    extent = (88, 52)

    def __init__(self, session: Session, who: int, part: str = "Skills") -> None:
        super().__init__(session, "Sheet")
        self._id = who
        self._all_health = part == "Health"  # whether the health fields that are not set are shown too
        self._all_optional = False  # and likewise hit points and the other numbers for fights
        self.name = Field("Name")
        self._other = Picker("Another sheet", self._turn_to)
        self.abilities = EntryGrid("Abilities")
        self.details = EntryGrid("Details", 9)
        self.skills = EntryGrid("Skills", fills=True)
        self.extras = Grid("Effects and bonuses", 1)
        self.traits = Chips(look="small", gap=3)
        self.notes = Prose("Notes", "Notes, for you alone", 2)
        more = Chips(
            Chip("+ Effect", lambda: add_effect(self, (self._id,))),
            Chip("+ Conditional bonus", self._add_bonus),
            Chip("+ Skill", self._add_skill, tip="A specialty, or a skill that the rules lack"),
            Chip("Fight", self._toggle_optional, tip="Show or hide hit points and the like where they are not set"),
            Chip("Health", self._toggle_health, tip="Show or hide fatigue and the like where they are not set"),
            look="small",
        )
        side = column(self.abilities, self.details, self.traits, self.extras, more, (self.notes, 1), gap=7)
        top = row((self.name, 1), self._other, Button("Done", self.close))
        self.lay_out(top, (row((side, 3), (self.skills, 6), gap=16), 1))

    def watches(self) -> object:
        return self.session.version

    def _toggle_health(self) -> None:
        self._all_health = not self._all_health
        self.refresh()

    def _toggle_optional(self) -> None:
        self._all_optional = not self._all_optional
        self.refresh()

    def _turn_to(self, who: int) -> None:
        finish_typing(self)
        self._id = who
        self.refresh()

    def _sets(self, make: Callable[[str], Setting]) -> Commit:
        """What a cell does to change this character by its text."""
        who = self._id
        return self.edits(lambda text: Edit((who,), (make(text),)))

    def refresh(self) -> None:
        campaign = self.campaign
        rules = self.rules
        who = campaign.cast.get(self._id)
        if who is None:
            self.close()
            return
        self.name.put(who.name, self.edits(partial(Rename, who.id)))
        near = {each.id: each.name for each in (*campaign.pcs, *campaign.npcs_here, who)}
        self._other.put(((name, key) for key, name in near.items()), who.id)
        self.notes.put(who.notes, self._sets(partial(Word, "notes")))
        scores = [self._score(who, ability) for ability in ABILITIES]
        modifiers = [Cell(signed(who.sheet.modifier(ability)), "muted") for ability in ABILITIES]
        abilities = [rules.ability_shorts[ability] for ability in ABILITIES]
        self.abilities.fill(abilities, (scores, modifiers), grow=range(len(abilities)), left=())
        self.details.fill(untitled(2), self._details(who), grow=(1,))
        traits = (self._flag(who, trait, trait.title(), getattr(who, trait)) for trait in TRAITS)
        self.traits.fill((self._flag(who, "pc", "PC", who.pc), *traits))
        self.extras.fill(untitled(2), self._extras(who))
        headings = ("Skill", "Rank" if rules.rank_names else "Ranks", "Other", "Printed", "Passive +", "Total", "From")
        rows = (list(self._skill(who, skill)) for skill in rules.skills_of(who.sheet))
        self.skills.fill(headings, rows, grow=(6,), left=(0, 6))

    def _flag(self, who: Character, flag: str, label: str, on: bool) -> Chip:
        return Chip(label, self.does(Edit((who.id,), (Flag(flag, not on),))), on, _TRAIT_TIPS.get(flag, ""))

    def _score(self, who: Character, ability: str) -> Cell:
        score = who.sheet.score(ability)
        name = self.rules.ability_names[ability]
        edit = self._sets(lambda text: Score(ability, maybe_whole(text, name)))
        return Cell("—" if score is None else str(score), look="bold", edit=edit, tip=f"{name}. Empty for no score.")

    def _details(self, who: Character) -> Iterator[list[Cell]]:
        rules = self.rules
        for name, field in rules.fields.items():
            if field.part == "sheet" and not field.optional:
                yield [Cell(field.label, "muted"), self._declared(who, name, field)]
        if rules.sizes:
            size = self._sets(partial(Word, "size"))
            yield [Cell("Size", "muted"), Cell(who.sheet.size, edit=size, choices=rules.sizes)]
        speed = self._sets(partial(_number, "speed", "Speed"))
        yield [Cell("Speed", "muted"), Cell(str(who.sheet.speed), edit=speed)]
        if not who.pc:
            attitude = self._sets(partial(Word, "attitude"))
            yield [
                Cell("Attitude", "muted"),
                Cell(self.campaign.attitude(who), edit=attitude, choices=rules.talk.ladder),
            ]
        for name, field in rules.fields.items():
            if field.part == "health":
                is_shown = self._all_health or bool(who.health.count(name))
            else:
                is_shown = field.optional and (self._all_optional or who.sheet.number(name) is not None)
            if is_shown:
                yield [Cell(field.label, "muted"), self._declared(who, name, field)]

    def _declared(self, who: Character, name: str, field: profile.Field) -> Cell:
        """The value of one of the rule set's own fields."""
        value = who.health.count(name) if field.part == "health" else self.rules.field_value(who.sheet, name)
        if field.kind == "word":
            race = self._sets(lambda text: Word("race", "" if text == _NO_RACE else text))
            return Cell(str(value or _NO_RACE), edit=race, choices=(_NO_RACE, *self.rules.races))
        if field.kind == "switch":
            switch = self._sets(lambda text: Flag(name, text == "Yes"))
            return Cell("Yes" if value else "No", edit=switch, choices=("No", "Yes"))
        return Cell("" if value is None else str(value), edit=self._sets(partial(_number, name, field.label)))

    def _extras(self, who: Character) -> Iterator[list[Cell]]:
        for effect in who.effects:
            yield [Cell(describe_effect(effect)), cross(self.does(SetEffect((who.id,), effect.name, None)))]
        for bonus in who.sheet.conditionals:
            gone = Edit((who.id,), (Conditional(Bonus(bonus.skill, 0, bonus.when)),))
            yield [Cell(f"{bonus.skill} {signed(bonus.value)} if {bonus.when}"), cross(self.does(gone))]

    def _skill(self, who: Character, skill: str) -> Iterator[Cell]:
        campaign = self.campaign
        rules = self.rules
        training = who.sheet.training(skill)
        trained = rules.trained(who.sheet, skill)
        yield Cell(skill, look="bold" if trained else "")
        if rules.rank_names:
            rank = self._sets(partial(Train, skill, "rank"))
            yield Cell(training.rank or "", edit=rank, choices=rules.rank_names)
        else:
            ranks = self._sets(lambda text: Train(skill, "ranks", read_amount(text) if text.strip() else None))
            yield Cell("" if training.ranks is None else amount(training.ranks), edit=ranks)
        for part, value, about in (
            ("other", training.other or None, "Feats, items and the like"),
            ("printed", training.printed, "A total from a stat block, used as it stands"),
            ("passive", training.passive or None, "A bonus to the passive score alone"),
        ):
            edit = self._sets(partial(_training, skill, part))
            yield Cell("" if value is None else signed(value), edit=edit, tip=about)
        passive = f"Passive {campaign.passive(who, skill)}"
        yield Cell(signed(campaign.modifier(who, skill)), "accent", "bold", tip=passive)
        parts = (*rules.breakdown(who.sheet, skill), *campaign.in_force(who, skill))
        sources = [f"{part.label} {signed(part.value)}" for part in parts]
        sources += [f"{signed(bonus.value)} if {bonus.when}" for bonus in rules.conditionals(who.sheet, skill)]
        if rules.skill(skill).trained_only and not trained:
            sources.append("needs training")
        yield Cell(", ".join(sources), "muted")

    def _add_bonus(self) -> None:
        form = Form(self.session, "A conditional bonus", "It is offered as a toggle on the roll.")
        who = self._id
        skill = form.pick("Skill", same(self.rules.skills_of(self.campaign.cast[who].sheet)))
        value = form.line("Worth", hint="+2")
        when = form.line("Only if", hint="in forests")

        def make() -> Edit:
            return Edit((who,), (Conditional(Bonus(skill.value, whole(value.text(), "Worth"), when.text())),))

        form.plays(self, "Add", make)

    def _add_skill(self) -> None:
        form = Form(self.session, "Another skill")
        who = self._id
        ranked = not self.rules.rank_names
        families = [skill.name for skill in self.rules.skills.values() if skill.specialties]
        family = form.pick("Specialty of", [*same(families), ("Nothing: a skill of its own", "")])
        name = form.line("Name")
        value = form.line("Ranks" if ranked else "Total", "1")

        def make() -> Edit:
            skill = name.text()
            if family.value and skill.strip():
                skill = f"{family.value} ({skill.strip().lower()})"
            return Edit((who,), (Train(skill, "ranks" if ranked else "printed", read_amount(value.text())),))

        form.plays(self, "Add", make)


def _number(field: str, label: str, text: str) -> Setting:
    return Number(field, maybe_whole(text, label))


def _training(skill: str, part: str, text: str) -> Train:
    return Train(skill, part, maybe_whole(text, skill))  # type: ignore[arg-type]
