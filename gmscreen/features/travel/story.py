"""The recap of a stretch of marching and camping."""

from gmscreen.formatting import count
from gmscreen.model.actions import Action, Area
from gmscreen.model.changes import travel
from gmscreen.model.changes.common import Notice
from gmscreen.model.changes.tables import RowRolled
from gmscreen.model.events import Event
from gmscreen.model.named import Named
from gmscreen.names import listed
from gmscreen.wording.chapter import Chapter
from gmscreen.wording.threads import Thread, Weight, names


class Leg(Thread):
    weight = Weight.VITAL

    def __init__(self) -> None:
        self._reached = ""
        self._has_marched = False
        self._miles = 0.0
        self._miles_lost = 0.0
        self._nights = 0
        self._used = 0.0
        self._foraged = 0.0
        self._ran_short = False
        self._met: list[str] = []
        self._worn: dict[int, travel.Worn] = {}
        self._slept_on: set[int] = set()  # those who have rested since they were last worn
        self._ill: dict[str, list[Named]] = {}  # by ailment

    def add(self, event: Event) -> None:
        self._has_marched |= event.action is Action.MARCH
        if event.action in (Action.REST, Action.CAMP):
            self._nights += 1
            self._slept_on.update(self._worn)
        for change in event.changes:
            match change:
                case travel.Walked(miles, lost):
                    self._miles += miles
                    self._miles_lost += miles if lost else 0
                case travel.Arrived(place):
                    self._reached = place
                    self.is_over = True
                case travel.SuppliesUsed(days):
                    self._used += days
                case travel.Foraged(days):
                    self._foraged += days
                case Notice("ran short"):
                    self._ran_short = True
                case RowRolled(texts=(text,)):
                    self._met.append(text.partition(". ")[0].rstrip("."))
                case travel.Worn(who):
                    self._worn[who.id] = change
                    self._slept_on.discard(who.id)
                case travel.FellIll(who, ailment):
                    self._ill.setdefault(ailment, []).append(who)

    def sentences(self) -> list[str]:
        told = []
        if deeds := self._deeds():
            told.append(f"The party {listed(deeds)}")
        if self._miles_lost:
            told.append(f"It was lost for {count(round(self._miles_lost, 2), 'mile')}")
        if self._met:
            told.append(f"On the way: {'; '.join(self._met)}")
        if self._ran_short:
            told.append("The supplies ran out" if self._used else "It had no supplies")
        wear: dict[tuple[str, bool], list[Named]] = {}
        for worn in self._worn.values():
            wear.setdefault((worn.weariness, worn.who.id in self._slept_on), []).append(worn.who)
        for (weariness, has_rested), those in wear.items():
            told.append(
                f"{names(those)} went to rest {weariness}" if has_rested else f"It left {names(those)} {weariness}"
            )
        for ailment, those in self._ill.items():
            told.append(
                f"{names(those)} came down with {ailment}" if ailment else f"{names(those)} fell ill or got hurt"
            )
        return told

    def _deeds(self) -> list[str]:
        deeds = []
        # An older entry counts the last hour's miles whole, so those of a journey that has ended may overshoot.
        if self._miles and not self._reached:
            deeds.append(f"marched {count(round(self._miles, 2), 'mile')}")
        elif self._has_marched:
            deeds.append("marched")
        if self._nights:
            deeds.append(f"rested {count(self._nights, 'night')}")
        if self._foraged:
            deeds.append(f"foraged {count(round(self._foraged, 2), 'person-day')} of supplies")
        # What is logged is what was needed, which is more than there was if they ran short.
        if self._used and not self._ran_short:
            deeds.append(f"used {count(round(self._used, 2), 'person-day')} of supplies")
        if self._reached:
            deeds.append(f"reached {self._reached}")
        return deeds


def tell(chapter: Chapter, event: Event) -> None:
    """Add an event of travel to the leg in progress."""
    if event.area is Area.TRAVEL:
        chapter.thread("leg", Leg).add(event)
