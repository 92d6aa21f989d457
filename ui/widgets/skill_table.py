"""The sheet's table of skills: each total, the boxes that make it, and how it adds up."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from gmscreen.features.cast.fields import Train
from gmscreen.features.cast.roster import Edit
from gmscreen.formatting import amount, signed
from gmscreen.model.character import Character
from gmscreen.rules.cells import read_amount

from .cells import Cell
from .entry_grid import EntryGrid
from .fields import maybe_whole
from .page import Page

_NO_RANK = "None"
_Part = Literal["other", "printed", "passive"]
_PARTS: dict[_Part, tuple[str, str]] = {
    "other": ("Other bonus", "From feats, items and the like"),
    "printed": ("Fixed total", "A total from a stat block, used as it stands"),
    "passive": ("Passive bonus", "It counts for the passive score alone"),
}


class SkillTable(EntryGrid):
    def __init__(self, page: Page) -> None:
        super().__init__("Skills", fills=True)
        self._page = page

    def show_skills(self, who: Character) -> None:
        rules = self._page.rules
        training = ("Rank",) if rules.rank_names else ("", "Ranks", "")
        headings = ("Skill", "Total", *training, *(heading for heading, _ in _PARTS.values()), "Adds up from")
        last = len(headings) - 1
        rows = (list(self._row(who, skill)) for skill in rules.skills_of(who.sheet))
        self.fill(headings, rows, grow=(last,), left=(0, last), shrink=(0,))

    def _row(self, who: Character, skill: str) -> Iterator[Cell]:
        page = self._page
        campaign = page.campaign
        training = who.sheet.training(skill)
        yield Cell(skill, look="bold" if page.rules.trained(who.sheet, skill) else "")
        passive = f"Passive {campaign.passive(who, skill)}"
        yield Cell(signed(campaign.modifier(who, skill)), "accent", "bold", tip=passive)
        yield from self._rank(who, skill) if page.rules.rank_names else self._ranks(who, skill)
        values = (training.other or None, training.printed, training.passive or None)
        for (part, (_, about)), value in zip(_PARTS.items(), values, strict=True):
            edit = page.play_on_edit(partial(_set_part, who.id, skill, part))
            yield Cell("" if value is None else signed(value), edit=edit, tip=about)
        yield Cell(", ".join(self._sources(who, skill)), "muted")

    def _rank(self, who: Character, skill: str) -> Iterator[Cell]:
        rank = who.sheet.training(skill).rank
        edit = self._page.play_on_edit(
            lambda text: _trains(who.id, Train(skill, "rank", None if text == _NO_RANK else text))
        )
        choices = (_NO_RANK, *self._page.rules.rank_names)
        yield Cell(rank or _NO_RANK, "text" if rank else "muted", edit=edit, choices=choices, tip="Click to choose")

    def _ranks(self, who: Character, skill: str) -> Iterator[Cell]:
        """A box for the number, between a minus and a plus for the mouse."""
        page = self._page
        ranks = who.sheet.training(skill).ranks

        def set_to(value: float | None) -> Edit:
            return _trains(who.id, Train(skill, "ranks", value))

        fewer = page.play_on_click(set_to(ranks - 1 if ranks > 1 else None)) if ranks else None
        yield Cell("−", "muted", act=fewer, tip="One rank fewer")
        edit = page.play_on_edit(lambda text: set_to(read_amount(text) if text.strip() else None))
        yield Cell("" if ranks is None else amount(ranks), edit=edit)
        yield Cell("+", "muted", act=page.play_on_click(set_to((ranks or 0) + 1)), tip="One rank more")

    def _sources(self, who: Character, skill: str) -> Iterator[str]:
        rules = self._page.rules
        for part in (*rules.breakdown(who.sheet, skill), *self._page.campaign.in_force(who, skill)):
            yield f"{part.label} {signed(part.value)}"
        for bonus in rules.conditionals(who.sheet, skill):
            yield f"{signed(bonus.value)} if {bonus.when}"
        if rules.skill(skill).trained_only and not rules.trained(who.sheet, skill):
            yield "needs training"


def _trains(who: int, training: Train) -> Edit:
    return Edit((who,), (training,))


def _set_part(who: int, skill: str, part: _Part, text: str) -> Edit:
    return _trains(who, Train(skill, part, maybe_whole(text, skill)))
