"""The road in words."""

from gmscreen.formatting import amount, count, signed
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import travel as changes
from gmscreen.model.events import Event
from gmscreen.wording.common import names
from gmscreen.wording.verdicts import Verdict


def sentence(change: changes.TravelChange) -> str:
    match change:
        case changes.Walked(miles, lost):
            return f"{count(miles, 'mile')}, but lost" if lost else count(miles, "mile")
        case changes.SuppliesUsed(days, left):
            used = f"supplies {amount(-days)}"
            return used if left is None else f"{used}, {amount(left)} left"
        case changes.Worn(who, damage, weariness):
            return f"{who.name} takes {damage} nonlethal and is {weariness}"
        case changes.FellIll(who):
            return f"{who.name} falls ill or is hurt"
        case changes.Arrived(place):
            return f"The party reaches {place}"
        case changes.StoppedEarly(hours, of):
            return f"Stopped after {hours} of {of} hours"
        case changes.ChecksDue(skill, checks):
            return f"{skill} checks due: {', '.join(f'{due.who.name} ({due.ailment})' for due in checks)}"
        case changes.Course(lost=True):
            return "Lost: marching brings the goal no nearer"
        case changes.Course(_, has_map):
            return "On course, with the map" if has_map else "On course"
        case changes.Lifted(who, skill, grades):
            return f"{who.name}’s {skill} this hour is lifted {count(grades, 'grade')}"
        case changes.Sheltered(travellers, bonus):
            return f"{signed(bonus)} on weather saves for {names(travellers)}"
        case changes.Foraged(days):
            return f"Finds {count(days, 'day')} of supplies" if days else "Finds nothing"


def verdict(campaign: Campaign, event: Event, plain: Verdict) -> Verdict:
    return plain
