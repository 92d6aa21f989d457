"""What the roller offers in its row of options and in its menus."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from ...widgets.buttons import Chip, MenuItem, Submenu, pop_menu
from ...widgets.chooser import ChooserItem
from ...widgets.page import Panel
from ...widgets.text import short
from .choosers import Choosers
from .options import RollOptions

if TYPE_CHECKING:
    from .powers import PowerOptions


class OptionLists(NamedTuple):
    """The loaded roll's options, as each place lists them. `overruled` has a chip while a ban is set aside."""

    panel: Panel
    options: RollOptions
    power: "PowerOptions | None"
    overruled: Sequence[Chip]
    ways_to_type_dice: Sequence[Chip]

    def for_the_row(self) -> list[Chip]:
        options = self.options
        in_use = [*options.in_use(), *self.overruled]
        if len(in_use) > 2:
            about = "\n".join(chip.text for chip in in_use)
            offer = partial(pop_menu, self.panel, in_use)
            in_use = [Chip(f"{len(in_use)} options", offer, True, about, "chevron-down")]
        rest = [chip._replace(text=short(chip.text, 22)) for chip in in_use]
        # What is peculiar to this roll comes first, so that it is never hidden for lack of room.
        peculiar = (*self._power_switches(), *options.conditional_bonuses())
        own = [chip._replace(text=short(chip.text, 16)) for chip in peculiar]
        return [*own, *options.switches(), *rest, *options.with_others()]

    def for_the_button(self) -> list[MenuItem]:
        """All of them, for when their row is taken."""
        overruled = (chip._replace(icon="") for chip in self.overruled)
        return [*self._usual(), *overruled, None, *self._rarer()]

    def for_the_menu(self) -> list[MenuItem]:
        return [*self._rarer(), Submenu("Options", self._usual())]

    def _power_switches(self) -> list[Chip]:
        return list(self.power.switches()) if self.power else []

    def _usual(self) -> list[Chip]:
        return [*self._power_switches(), *self.options.switches(), *self.options.in_use()]

    def _rarer(self) -> Iterator[MenuItem]:
        if self.power:
            yield from self.power.menu()
        yield from self.options.rarer()
        yield Submenu("Real dice", self.ways_to_type_dice)


def other_rolls(panel: Panel, choosers: Choosers) -> Iterator[MenuItem]:
    """The part of the menu that is not about the loaded roll."""
    yield Submenu("Set up a roll", list(_ways_to_set_up(panel, choosers)))
    yield _passives(panel, choosers)
    about = "Such as 2d6+1. They can be typed in the dice box too."
    yield Chip("Free dice…", partial(_open_free_dice, panel), tip=about)


def _ways_to_set_up(panel: Panel, choosers: Choosers) -> Iterator[MenuItem]:
    """What the choosers offer, for the keyboard and the search box."""
    has_rollers = bool(panel.session.ids)
    yield Chip("A plain skill check", panel.lead if has_rollers else None, tip="Put the loaded roll away")
    yield Submenu("Who rolls", _chips(choosers.people()))
    yield Submenu("Roll a skill or save", _chips(choosers.skills()))
    yield Submenu("Prepared, party and recent checks", _chips(choosers.ready_checks()))
    yield Submenu("Difficulty", list(choosers.target_presets()) if has_rollers else ())


def _passives(panel: Panel, choosers: Choosers) -> Submenu:
    """The party's passive scores, best first, in the loaded check's skill and in the senses."""
    skills = dict.fromkeys((panel.session.check.skill, *panel.rules.passives))
    lines: list[MenuItem] = []
    for skill in skills if panel.campaign.party else ():
        if skill not in panel.rules.saves:
            scores = sorted((-panel.campaign.passive(pc, skill), pc.name) for pc in panel.campaign.party)
            text = ", ".join(f"{short(name, 14)} {-score}" for score, name in scores)
            lines.append(Chip(f"Passive {skill}: {text}", partial(choosers.choose_skill, skill)))
    return Submenu("The party’s passive scores", lines)


def _open_free_dice(panel: Panel) -> None:
    from ...forms.dice import DiceForm

    DiceForm(panel)


def _chips(choices: Iterator[ChooserItem]) -> list[Chip]:
    return [Chip(choice.text, choice.act) for choice in choices]
