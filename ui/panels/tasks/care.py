"""Ailments, the dying and vehicles."""

from collections.abc import Iterator
from functools import partial

from gmscreen.model.character import Ailment, Character
from gmscreen.model.log import Event
from gmscreen.operations.care import Mend, Recover, Stabilize, Treat
from gmscreen.operations.cast import Edit
from gmscreen.operations.fields import Flag
from gmscreen.rules.ruleset import RuleSet

from ...forms.health import afflict
from ...widgets import ailments
from ...widgets.buttons import Chip, pop_menu
from ...widgets.cells import Cell
from .tab import Tab, Task


class CareTab(Tab):
    title, subject = "Care", "care"

    @classmethod
    def applies(cls, rules: RuleSet) -> bool:
        return rules.care is not None

    def concerns(self, event: Event) -> bool:
        return event.kind == "care" or (event.kind == "travel" and any(w.health.ailments for w in self.campaign.party))

    def fill(self) -> None:
        tracks = [[*cells, *self._remedies(who, ailment)] for who, ailment, cells in ailments.tracks(self.page)]
        rows = [*self._emergencies(), *tracks]
        self.say("" if rows else "Nobody is ill, hurt or dying.")
        self.grid.fill((*ailments.HEADINGS, "", ""), rows, grow=(1,), left=(0, 1))
        self.buttons.fill(
            (
                Chip("+ Ailment", partial(afflict, self.page)),
                Chip("Dying…", partial(self._mark, "dying")),
                Chip("Second Wind used…", partial(self._mark, "winded")),
            )
        )

    def _mark(self, field: str) -> None:
        marked = ((who, getattr(who.health, field)) for who in self.campaign.present if not who.vehicle)
        pop_menu(self, (Chip(w.name, self.page.does(Edit((w.id,), (Flag(field, not on),))), on) for w, on in marked))

    def _remedies(self, who: Character, ailment: Ailment) -> Iterator[Cell]:
        key, name = (who.id, ailment.name), ailment.name
        yield self.offer("Recover", Task((*key, 0), "Roll Endurance", lambda *_: Recover(who.id, name), anyone=False))
        if who.vehicle:
            yield self._mend(who, key)
        else:
            yield self.offer("Treat", Task(key, "Roll Medicine", lambda healer, _: Treat(healer, who.id, name)))

    def _mend(self, vehicle: Character, key: tuple[object, ...]) -> Cell:
        return self.offer("Mend", Task(key, "Roll Repair", lambda who, _: Mend(who, vehicle.id)))

    def _emergencies(self) -> Iterator[list[Cell]]:
        for who in self.campaign.present:
            name, gap = Cell(who.name, look="bold"), [Cell()] * 3
            if who.health.dying:
                skill = "Repair" if who.construct else "Medicine"
                task = Task((who.id,), f"Roll {skill}", partial(_stabilize, who.id))
                yield [name, Cell("Dying", "failure"), *gap, self.offer("Stabilise", task)]
            elif who.vehicle and not who.health.ailments:
                yield [name, Cell("An undamaged vehicle", "muted"), *gap, self._mend(who, (who.id,))]


def _stabilize(patient: int, who: int, _: str) -> Stabilize:
    return Stabilize(who, patient)
