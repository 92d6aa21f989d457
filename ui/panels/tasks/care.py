"""Ailments, the dying and vehicles."""

from collections.abc import Callable, Iterator
from functools import partial

from gmscreen.model.actions import Area
from gmscreen.model.character import Character
from gmscreen.model.events import Event
from gmscreen.operations.care import Mend, Recover, Stabilize, Treat
from gmscreen.operations.cast import Edit
from gmscreen.operations.fields import Flag
from gmscreen.rules.health import WINDED, Ailment
from gmscreen.rules.ruleset import RuleSet

from ...forms.health import afflict
from ...widgets import ailments
from ...widgets.buttons import Chip, pop_menu
from ...widgets.cells import Cell
from .tab import Tab, Task


class CareTab(Tab):
    title = "Care"
    subject = "care"

    @classmethod
    def applies(cls, rules: RuleSet) -> bool:
        return rules.care is not None

    def label(self) -> str:
        due = sum(ailment.due for pc in self.campaign.party for ailment in pc.health.ailments)
        return f"{self.title} ({due} due)" if due else self.title

    def concerns(self, event: Event) -> bool:
        if event.area is Area.TRAVEL:
            return any(pc.health.ailments for pc in self.campaign.party)
        return event.area is Area.CARE

    def fill(self) -> None:
        tracks = [[*cells, *self._remedies(who, ailment)] for who, ailment, cells in ailments.tracks(self.page)]
        rows = [*self._emergencies(), *tracks]
        self.say("" if rows else "Nobody is ill, hurt or dying.")
        self.grid.fill((*ailments.HEADINGS, "", ""), rows, grow=(1,), left=(0, 1))
        self.buttons.fill(
            (
                Chip("+ Ailment", partial(afflict, self.page)),
                Chip("Dying…", partial(self._mark, "dying", lambda who: who.health.dying)),
                Chip("Second Wind used…", partial(self._mark, WINDED, lambda who: bool(who.health.count(WINDED)))),
            )
        )

    def _mark(self, flag: str, is_set: Callable[[Character], bool]) -> None:
        """Opens a menu that sets or clears a flag for anyone here."""
        chips = []
        for who in self.campaign.present:
            if not who.vehicle:
                flip = self.page.does(Edit((who.id,), (Flag(flag, not is_set(who)),)))
                chips.append(Chip(who.name, flip, is_set(who)))
        pop_menu(self, chips)

    def _remedies(self, who: Character, ailment: Ailment) -> Iterator[Cell]:
        key = (who.id, ailment.name)
        name = ailment.name
        roles = self.campaign.rules.roles
        recover = Task((*key, "recover"), f"Roll {roles.endurance}", lambda *_: Recover(who.id, name), anyone=False)
        yield self.offer("Recover", recover)
        if who.vehicle:
            yield self._mend(who, key)
        else:
            yield self.offer(
                "Treat", Task(key, f"Roll {roles.medicine}", lambda healer, _: Treat(healer, who.id, name))
            )

    def _mend(self, vehicle: Character, key: tuple[object, ...]) -> Cell:
        return self.offer(
            "Mend", Task(key, f"Roll {self.campaign.rules.roles.repair}", lambda who, _: Mend(who, vehicle.id))
        )

    def _emergencies(self) -> Iterator[list[Cell]]:
        for who in self.campaign.present:
            name = Cell(who.name, look="bold")
            gap = [Cell(), Cell(), Cell()]
            if who.health.dying:
                roles = self.campaign.rules.roles
                skill = roles.repair if who.construct else roles.medicine
                task = Task((who.id,), f"Roll {skill}", partial(_stabilize, who.id))
                yield [name, Cell("Dying", "failure"), *gap, self.offer("Stabilise", task)]
            elif who.vehicle and not who.health.ailments:
                yield [name, Cell("An undamaged vehicle", "muted"), *gap, self._mend(who, (who.id,))]


def _stabilize(patient: int, who: int, _: str) -> Stabilize:
    return Stabilize(who, patient)
