"""Ailments, the dying and vehicles."""

from collections.abc import Callable, Iterator
from functools import partial

from gmscreen.engine.rolling import Rolling
from gmscreen.features.care.ailments import Mend, Recover, Treat, care_rules
from gmscreen.features.care.first_aid import Stabilize, healers, healing_skill
from gmscreen.features.cast.fields import Flag
from gmscreen.features.cast.roster import Edit
from gmscreen.formatting import signed
from gmscreen.model.actions import Area
from gmscreen.model.character import Character
from gmscreen.model.events import Event
from gmscreen.rules.health import WINDED, Ailment
from gmscreen.rules.ruleset import RuleSet

from ...forms.health import afflict
from ...widgets import ailments
from ...widgets.buttons import Chip, pop_menu
from ...widgets.cells import Cell, press
from ...widgets.nicknames import nicknames_of
from .tab import Tab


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
        rows = list(self._emergencies())
        for who, ailment, (patient, name, stage, _) in ailments.tracks(self.page):
            rows.append([patient, name, stage, self._recovery(who, ailment), self._treatment(who, ailment)])
        self.say("" if rows else "Nobody is ill, hurt or dying.")
        self.grid.fill(("Who", "Ailment", "Stage", "", ""), rows, grow=(1,), left=(0, 1))
        self.buttons.fill(
            (
                Chip("+ Ailment", partial(afflict, self.page)),
                Chip("Healer…", self._offer_healers, tip="Who treats and stabilises, whenever she can"),
                Chip("Dying…", partial(self._mark, "dying", lambda who: who.health.dying)),
                Chip("Second Wind used…", partial(self._mark, WINDED, lambda who: bool(who.health.count(WINDED)))),
            )
        )

    def _offer_healers(self) -> None:
        session = self.page.session
        skill = self.campaign.rules.roles.medicine
        able = healers(self.campaign, skill)
        chosen = session.roles.healer(self.campaign, skill)
        chips = []
        for who in able:
            text = f"{who.name} {signed(self.campaign.modifier(who, skill))}"
            if not self.campaign.rules.trained(who.sheet, skill):
                text += ", can only stabilise"
            chips.append(Chip(text, partial(session.assign, "healer", who.id), who == chosen))
        pop_menu(self, chips or [Chip("Nobody is able", None)])

    def _mark(self, flag: str, is_set: Callable[[Character], bool]) -> None:
        """Opens a menu that sets or clears a flag for anyone here."""
        chips = []
        for who in self.campaign.present:
            if not who.vehicle:
                flip = self.page.does(Edit((who.id,), (Flag(flag, not is_set(who)),)))
                chips.append(Chip(who.name, flip, is_set(who)))
        pop_menu(self, chips)

    def _loading(self, text: str, roll: Rolling, tip: str) -> Cell:
        return press(text, self.page.loads(roll, self.subject), self.page.session.holds(roll), tip)

    def _tending(self, text: str, healer: Character | None, roll: Callable[[int], Rolling], lack: str) -> Cell:
        """A cell that loads the healer's roll or, if nobody is able, says what they `lack`."""
        if healer is None:
            return Cell("No healer", "muted", tip=lack)
        return self._loading(text, roll(healer.id), f"{healer.name} rolls")

    def _recovery(self, who: Character, ailment: Ailment) -> Cell:
        if not care_rules(self.campaign).may_recover(ailment):
            return Cell("—", "muted", tip="This stage allows no recovery check")
        if ailment.due:
            return self._loading("Check due", Recover(who.id, ailment.name), "Roll to recover")
        return self._loading("Recover", Recover(who.id, ailment.name), "No check is due before a long rest")

    def _treatment(self, who: Character, ailment: Ailment) -> Cell:
        if who.vehicle:
            return self._mend(who)
        rules = self.campaign.rules
        skill = rules.roles.medicine
        treat = partial(Treat, patient=who.id, ailment=ailment.name)
        text = "Treated" if ailment.treated else "Treat"
        return self._tending(
            text, self.page.session.roles.physician(self.campaign), treat, f"Nobody who can act is trained in {skill}"
        )

    def _mend(self, vehicle: Character) -> Cell:
        able = healers(self.campaign, self.campaign.rules.roles.repair)
        if not able:
            return Cell()
        # Mending is for whoever is best at Repair, and not for the healer.
        return self._loading("Mend", Mend(able[0].id, vehicle.id), f"{able[0].name} rolls")

    def _emergencies(self) -> Iterator[list[Cell]]:
        short_names = nicknames_of(self.campaign.present)
        for who in self.campaign.present:
            name = Cell(short_names[who.id], look="bold", tip=who.name)
            if who.health.dying:
                healer = self.page.session.roles.healer(self.campaign, healing_skill(self.campaign, who))
                stabilise = self._tending("Stabilise", healer, partial(Stabilize, patient=who.id), "Nobody can act")
                yield [name, Cell("Dying", "failure"), Cell(), Cell(), stabilise]
            elif who.vehicle and not who.health.ailments:
                yield [name, Cell("Undamaged", "muted"), Cell(), Cell(), self._mend(who)]
