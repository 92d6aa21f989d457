"""The live scene's choices, side by side: building them from the loaded roll, and playing one."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gmscreen.advice.choices import NamedPlan, course, kept, kept_step, proviso, step_titles
from gmscreen.advice.proposals import proposals
from gmscreen.engine.clock import HOUR, MINUTE
from gmscreen.engine.request import Request
from gmscreen.errors import Refusal
from gmscreen.features.scenes.choices import AddChoice, EditChoice, SetChoices
from gmscreen.features.scenes.time import Wait
from gmscreen.features.travel.rest import Rest
from gmscreen.formatting import exactly, percent
from gmscreen.model.campaign import Campaign
from gmscreen.model.scene import Choice
from gmscreen.odds.plans import PlanOdds, plan_odds
from gmscreen.odds.question import Question
from gmscreen.players import cards
from gmscreen.players.choices import choices, of_the_scene, option

from ... import theme
from ...widgets.arranging import column
from ...widgets.buttons import Act, Chip, Chips, pop_menu
from ...widgets.cells import Cell, cross, pill, press
from ...widgets.fields import Field
from ...widgets.grid import Grid, untitled
from ...widgets.page import Page
from ...widgets.text import Text
from ...widgets.ways_past import show_ways_chip
from ...widgets.working import WORKING, Worker

_HOW_TO = "Set up a roll and add it, or have the obvious choices proposed."
_PAUSES = {"Wait 10 minutes": Wait(10 * MINUTE), "Wait an hour": Wait(HOUR), "A long rest": Rest()}


class _Worked(NamedTuple):
    titles: list[str]
    odds: PlanOdds | Refusal
    public: cards.ChoiceOption | None = None
    steps: Sequence[Question] = ()


def _work_out(campaign: Campaign, typed: Sequence[NamedPlan]) -> list[_Worked]:
    found = []
    wanted: Sequence[NamedPlan | Choice] = typed or campaign.scene.choices
    for choice in wanted:
        titles = []
        try:
            plan = course(campaign, choice) if isinstance(choice, Choice) else choice
            titles = step_titles(campaign, plan.steps)
            found.append(_Worked(titles, plan_odds(campaign, plan.steps), option(campaign, plan), plan.steps))
        except Refusal as refusal:
            found.append(_Worked(titles, refusal))
    return found


def _what_players_see(worked: _Worked, true: Fraction) -> str:
    """Nothing, if it is the truth."""
    if worked.public is None:
        return "Secret: the players are not shown this"
    if not worked.public.chance:
        return "Its target is secret: the players see “?”"
    if Fraction(worked.public.chance) != true:
        return f"A secret is left out: the players see {percent(Fraction(worked.public.chance))}"
    return ""


def _loss(chance: Fraction) -> str:
    """Such as “−35%”. A bound, such as “<1%”, takes no sign."""
    text = percent(chance) if chance else ""
    return f"−{text}" if text[:1].isdigit() else text


class ChoicesView(QWidget):
    taken = Signal()  # A choice is being played.

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self._chosen = -1  # the choice that a step is added to
        self._worked: list[_Worked] = []
        self.typed: tuple[NamedPlan, ...] = ()  # plans from the command bar, which the scene does not keep
        self._worked_for: tuple[Campaign, tuple[NamedPlan, ...]] | None = None
        self._worker = Worker(self)
        self._dilemma = Field("The question", "What do you do?")
        self._note = Text(tone="muted", wrap=True)
        self._grid = Grid("Choices", fills=True)
        self.buttons = Chips(look="quiet", gap=0)
        self.setLayout(column(self._dilemma, self._note, (self._grid, 1), self.buttons, gap=3))

    @property
    def _choices(self) -> tuple[Choice, ...]:
        return self._page.campaign.scene.choices

    def card(self) -> cards.ChoicesCard:
        return choices(self._page.campaign, self.typed) if self.typed else of_the_scene(self._page.campaign)

    def take_keyboard(self) -> None:
        """On the first button that can be used."""
        next(button for button in self.buttons.parts if button.isEnabled()).setFocus()

    def fill(self) -> None:
        campaign = self._page.campaign
        has_roll = self._page.session.roll is not None
        self._dilemma.put(campaign.scene.dilemma, lambda text: self._page.play(SetChoices(None, text)))
        self._dilemma.setVisible(bool(self._choices) and not self.typed)
        self.buttons.setVisible(not self.typed)
        self.buttons.fill(
            (
                Chip(
                    "Add as a choice",
                    self.add_choice if has_roll else None,
                    tip="Make the loaded roll one of the choices",
                ),
                Chip(
                    "Add as a step",
                    self.add_step if has_roll and self._choices else None,
                    tip="Add the loaded roll to the choice that is marked ▸",
                ),
                Chip("Propose…", self.propose, tip="The obvious choices here, pauses, and clearing them"),
            )
        )
        work = partial(_work_out, campaign, self.typed)
        if self._is_current:
            self._worker.drop()
            self._show(self._worked)
        elif not self._worker.run(work, partial(self._take, campaign, self.typed), self._refused):
            self._say(WORKING)
            self._grid.fill(untitled(5), [])

    @property
    def _is_current(self) -> bool:
        asked = self._worked_for
        return asked is not None and asked[0] is self._page.campaign and asked[1] == self.typed

    def _take(self, campaign: Campaign, typed: tuple[NamedPlan, ...], worked: list[_Worked]) -> None:
        self._worked_for = (campaign, typed)
        self._worked = worked
        if self._is_current:
            self._show(worked)

    def _refused(self, refusal: Refusal) -> None:
        self._say(str(refusal))

    def _say(self, note: str) -> None:
        self._note.put(note)
        self._note.setVisible(bool(note))

    def _show(self, worked: Sequence[_Worked]) -> None:
        self._say("" if worked else _HOW_TO)
        rows = [row for place, each in enumerate(worked) for row in self._rows(place, each)]
        self._grid.fill(untitled(5), rows, grow=(1,), left=(1,))

    def _handles(self, place: int, name: str) -> tuple[Cell, Cell, Cell]:
        """A choice's mark, title and cross. A typed plan is changed in its line."""
        if self.typed:
            return Cell(), Cell(name, look="bold", tip=name), Cell()
        is_chosen = place == self._chosen_place()
        mark = Cell("▸" if is_chosen else "·", "accent", act=partial(self._choose, place), tip="Add steps to this one")
        title = Cell(name, look="bold", edit=partial(self._rename, place), tip=f"{name}. Click to rename it.")
        return mark, title, cross(self._page.play_on_click(EditChoice(place, self._choices[place], remove=True)))

    def _rows(self, place: int, worked: _Worked) -> Iterator[list[Cell]]:
        choice = self.typed[place] if self.typed else self._choices[place]
        odds = worked.odds
        mark, title, remove = self._handles(place, choice.name or ", then ".join(worked.titles))
        if isinstance(odds, Refusal):
            yield [mark, title, pill("Refused", "muted", tip=str(odds)), Cell(), remove]
            yield [Cell(), Cell(str(odds), "failure", tip=str(odds), span=4)]
            return
        chance = pill(percent(odds.done), theme.chance_tone(float(odds.done)), tip=exactly(odds.done))
        yield [mark, title, chance, press("Play", partial(self._play, worked.steps)), remove]
        if choice.name and len(choice.steps) == 1:
            yield [Cell(), Cell(worked.titles[0], "muted", span=4)]
        for number, (step, wrong) in enumerate(zip(worked.titles, odds.wrong, strict=True)):
            if len(choice.steps) > 1:
                fails = Cell(_loss(wrong), "failure", tip="It goes wrong here")
                yield [Cell(), Cell(f"{number + 1}. {step}", "muted"), fails, Cell(), self._step_remover(place, number)]
        if supposed := proviso(self._page.campaign, worked.steps):
            yield [Cell(), Cell(supposed.capitalize(), "muted", "italic", span=4)]
        if secret := _what_players_see(worked, odds.done):
            yield [Cell(), Cell(secret, "weak", "italic", tip=secret, span=4)]

    def _step_remover(self, place: int, number: int) -> Cell:
        if self.typed:
            return Cell()
        return cross(
            self._page.play_on_click(EditChoice(place, self._choices[place], spare_step=number)), "Remove this step"
        )

    def _chosen_place(self) -> int:
        return self._chosen if 0 <= self._chosen < len(self._choices) else len(self._choices) - 1

    def _choose(self, place: int) -> None:
        self._chosen = place
        self.fill()

    def _rename(self, place: int, name: str) -> None:
        self._page.play(EditChoice(place, self._choices[place], name=name))

    def add_choice(self) -> None:
        if roll := self._page.session.roll:
            self._chosen = len(self._choices)
            self._page.play(AddChoice(kept("", [roll])))

    def add_step(self, step: Request | None = None) -> None:
        step = step or self._page.session.roll
        if step:
            place = self._chosen_place()
            self._page.play(EditChoice(place, self._choices[place], new_step=kept_step(step)))

    def propose(self) -> None:
        page = self._page
        found = proposals(page.campaign, page.session.roll)
        chips: list[Chip | None] = [
            Chip(each.text, page.play_on_click(SetChoices(each.choices, each.question))) for each in found
        ]
        chips.append(show_ways_chip(page))
        chips += [None, *(Chip(f"Add a step: {text}", self._pause(step)) for text, step in _PAUSES.items())]
        chips += [None, Chip("Clear the choices", page.play_on_click(SetChoices(())) if self._choices else None)]
        pop_menu(self.buttons, chips)

    def _pause(self, step: Request) -> Act | None:
        return partial(self.add_step, step) if self._choices else None

    def _play(self, steps: Sequence[Question]) -> None:
        def play() -> None:
            self._page.session.play_plan(steps)
            self.taken.emit()

        self._page.attempt(play)
