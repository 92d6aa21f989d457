"""Choosing a journey's table of encounters, and its chance."""

from gmscreen.features.tables.finding import all_tables
from gmscreen.features.travel.encounters import SetEncounters, read_chance
from gmscreen.model.campaign import Campaign
from gmscreen.model.random_tables import WATCH_HOURS, Encounters

from ..widgets.form import Form
from ..widgets.page import Page
from ..widgets.text import Text

_PERIODS = ((f"Each watch of {WATCH_HOURS} hours", "watch"), ("Once a day", "day"))
_ABOUT = "The march rolls for it in secret, and stops when something is met."
_NO_TABLES = "No scene or note has a table with a die yet. Write one with a column headed d6, or import an adventure."


class EncounterFields:
    """A form's rows for the table, the chance and how often. With no table to choose, it says how to get one."""

    def __init__(self, form: Form, campaign: Campaign, old: Encounters | None) -> None:
        self._tables = {f"{table.name} ({scene.name})": (scene.id, table) for scene, table in all_tables(campaign)}
        chosen = ""
        if old:
            wanted = (old.scene, old.table.name)
            same = (text for text, (scene, table) in self._tables.items() if (scene, table.name) == wanted)
            chosen = next(same, old.table.name)
            self._tables.setdefault(chosen, (old.scene, old.table))
        if self._tables:
            self._table = form.pick("Encounters", [("None", ""), *((text, text) for text in self._tables)], chosen)
            self._chance = form.line("Chance", old.odds if old else "1 in 6", "such as 1 in 6, or 15%")
            self._every = form.pick("How often", _PERIODS, old.every if old else "watch")
        else:
            form.add("Encounters", Text(_NO_TABLES, "muted", wrap=True))

    def value(self) -> Encounters | None:
        if not self._tables or not self._table.value:
            return None
        scene, table = self._tables[self._table.value]
        chance, sides = read_chance(self._chance.text())
        return Encounters(table, scene, chance, sides, self._every.value)


def set_encounters(page: Page) -> None:
    old = page.campaign.road.encounters
    if old is None and not any(all_tables(page.campaign)):
        page.notice.tell(_NO_TABLES, tone="text")
        return
    form = Form(page.session, "Encounters on this journey", _ABOUT)
    fields = EncounterFields(form, page.campaign, old)
    form.plays(page, "Set", lambda: SetEncounters(fields.value()))
