"""How things stand, for the GM who sits down again."""

from collections.abc import Iterable, Iterator, Sequence

from gmscreen.formatting import amount, count, day_and_time
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.talk import AttitudeMoved, AttitudeSet, FearEnded
from gmscreen.model.character import Character
from gmscreen.model.log import Line
from gmscreen.model.status import chips
from gmscreen.names import listed
from gmscreen.reports.evenings import last_evening, worth_telling
from gmscreen.wording.verdicts import Verdict

_MOST_LINES = 600  # the card is made while the window opens, so it reads little of the log
_SOON = 24 * 3600


def card(campaign: Campaign, newest_first: Iterable[Line]) -> Verdict | None:
    """The “Last time” card, or None if nothing has been played."""
    played = worth_telling(last_evening(newest_first, _MOST_LINES))
    if not played:
        return None
    parts = {
        "Conditions": list(conditions(campaign, campaign.party_with_fallen)),
        "Attitudes": _changed_attitudes(campaign, played),
        "Due": list(due(campaign)),
    }
    told = [f"{label}: {' · '.join(texts)}." for label, texts in parts.items() if texts]
    return Verdict(f"Last time: {campaign.scene.name}", told=(f"{whereabouts(campaign)}.", *told))


def whereabouts(campaign: Campaign) -> str:
    """The time, the supplies and any journey under way."""
    road = campaign.road
    parts = [day_and_time(campaign.clock)]
    if road.supplies or road.journey:
        parts.append(_supplies(campaign))
    if road.journey and not road.arrived:
        parts.append(f"{road.journey}: {amount(road.miles)} of {count(road.goal, 'mile')}")
    if road.lost:
        parts.append("lost")
    return " · ".join(parts)


def _supplies(campaign: Campaign) -> str:
    supplies = campaign.road.supplies
    told = f"{count(supplies, 'person-day')} of supplies"
    eaters = sum(pc.health.life != "dead" for pc in campaign.party_with_fallen)
    nightly = campaign.rules.travel.meal * eaters
    if eaters > 1 and 0 < nightly <= supplies:
        return f"{told} ({count(int(supplies // nightly), 'day')} for {eaters})"
    return told


def conditions(campaign: Campaign, characters: Iterable[Character]) -> Iterator[str]:
    for who in characters:
        if state := ", ".join(chips(campaign, who)):
            yield f"{who.name} ({state})"


def due(campaign: Campaign) -> Iterator[str]:
    """Recovery checks, and the effects that end within a day."""
    if ailing := [pc.name for pc in campaign.party if any(ailment.due for ailment in pc.health.ailments)]:
        yield f"a recovery check for {listed(ailing)}"
    effects = [*campaign.scene.effects, *(effect for who in campaign.present for effect in who.effects)]
    endings = {(effect.ends, effect.name) for effect in effects if effect.ends is not None}
    for ends, name in sorted(endings):
        if ends - campaign.clock <= _SOON:
            yield f"{name} ends {day_and_time(ends)}"


def _changed_attitudes(campaign: Campaign, played: Sequence[Line]) -> list[str]:
    at_first: dict[int, str] = {}
    for line in played:
        for change in line.entry.event.changes:
            if isinstance(change, AttitudeMoved | AttitudeSet):
                at_first.setdefault(change.npc.id, change.before)
            elif isinstance(change, FearEnded):
                at_first.setdefault(change.npc.id, "afraid")
    npcs = [campaign.cast[who] for who in at_first if who in campaign.cast]
    changed = [npc for npc in npcs if campaign.attitude(npc) != at_first[npc.id]]
    return [f"{npc.name} {at_first[npc.id]} → {campaign.attitude(npc)}" for npc in changed]
