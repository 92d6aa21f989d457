"""The road in words."""

from msgspec.structs import replace

from gmscreen.features.care import words as care
from gmscreen.features.tables import words as tables
from gmscreen.formatting import amount, count, signed
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import travel as changes
from gmscreen.model.changes.care import Staged
from gmscreen.model.changes.common import Notice, Warned
from gmscreen.model.changes.tables import RowRolled
from gmscreen.model.events import Event
from gmscreen.model.named import Named, all_named
from gmscreen.names import listed
from gmscreen.rules.health import Health
from gmscreen.rules.outcome import Tone
from gmscreen.wording import verdicts
from gmscreen.wording.common import names
from gmscreen.wording.verdicts import Tile, Verdict

TITLES = {
    Action.MARCH: "March: {subject}",
    Action.REST: "Long rest",
    Action.CAMP: "Camp",
    Action.JOURNEY: "Journey: {subject}, {detail}",
    Action.SET_ROAD: "{subject}",
    Action.NAVIGATE: "{who} navigates",
    Action.SHELTER: "{who} shelters {whom}{detail}",
    Action.FORAGE: "{who} forages",
}


_LOST = "Marching brings the goal no nearer, and only you know"
_HALTS = {
    "day done": "The day’s march is done",
    "supplies out": "The supplies are gone",
    "no course": "The day’s course is not set",
}


def sentence(change: changes.TravelChange) -> str:
    match change:
        case changes.Walked(miles, lost):
            return f"{count(miles, 'mile')}, but lost" if lost else count(miles, "mile")
        case changes.SuppliesUsed(days, left):
            used = f"supplies {amount(-days)}" if days else "no supplies used"
            return used if left is None else f"{used}, {amount(left)} left"
        case changes.Worn(who, damage, weariness):
            return f"{who.name} takes {damage} nonlethal and is {weariness}" if damage else f"{who.name} is {weariness}"
        case changes.FellIll(who, ailment):
            return f"{who.name} now has {ailment}" if ailment else f"{who.name} falls ill or is hurt"
        case changes.Halted(reason):
            return _HALTS[reason]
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
        case changes.Refreshed():
            return _refreshed(change)


def _refreshed(change: changes.Refreshed) -> str:
    gains = []
    if change.woke:
        gains.append("wakes")
    if change.healed:
        gains.append(f"heals {change.healed}")
    if change.weariness != change.was_weary:
        gains.append(f"is now {change.weariness}" if change.weariness else f"is no longer {change.was_weary}")
    return f"{change.who.name} {listed(gains)}"


def verdict(campaign: Campaign, event: Event, plain: Verdict) -> Verdict:
    if event.action is Action.MARCH:
        return _march(campaign, event, plain)
    if event.action is Action.CAMP:
        return _camp(campaign, event, plain)
    if course := event.first_of(changes.Course):
        if course.lost:
            return replace(plain, headline="Lost", tone="failure", told=_instead(plain, course, _LOST))
        return replace(plain, headline=sentence(course), tone="strong", told=_instead(plain, course))
    if foraged := event.first_of(changes.Foraged):
        return replace(plain, headline=sentence(foraged), told=_instead(plain, foraged))
    if event.action is Action.SHELTER:
        helped = event.first_of(changes.Lifted) or event.first_of(changes.Sheltered)
        return replace(plain, headline="Sheltered" if helped else "No shelter")
    return plain


def _instead(plain: Verdict, change: changes.TravelChange, *texts: str) -> tuple[str, ...]:
    """What is told, with other words or none for a change that has become the headline."""
    return (*texts, *(text for text in plain.told if text != sentence(change)))


def _march(campaign: Campaign, event: Event, plain: Verdict) -> Verdict:
    """The verdict on a march: why it stopped, and one tile for each traveller."""
    marchers = tuple(dict.fromkeys(roll.who for roll in event.rollers)) or all_named(campaign.party)
    targets = list(dict.fromkeys(roll.target for roll in event.rollers))
    if len(targets) > 2:
        targets = [f"{targets[0]} to {targets[-1]}"]
    summed = replace(
        plain,
        figure="",
        sum=" · ".join((plain.title, *(targets or ["no checks"]))),
        tiles=tuple(_marcher(campaign, event, who) for who in marchers),
    )
    if met := event.first_of(RowRolled):
        others = (text for text in plain.told if text != tables.sentence(met))
        return replace(summed, headline="An encounter", tone="weak", told=(tables.sentence(met), *others))
    if arrived := event.first_of(changes.Arrived):
        return replace(summed, headline=sentence(arrived), tone="strong", told=_instead(plain, arrived))
    if ill := event.all_of(changes.FellIll):
        if len(ill) == 1:
            return replace(summed, headline=sentence(ill[0]), tone="failure", told=_instead(plain, ill[0]))
        on_tiles = [sentence(each) for each in ill]
        told = tuple(text for text in plain.told if text not in on_tiles)
        return replace(summed, headline=f"{len(ill)} fall ill or are hurt", tone="failure", told=told)
    wear = event.all_of(changes.Worn)
    if tired := [worn for worn in wear if worn.worse]:
        headline = f"{tired[0].who.name} is {tired[0].weariness}" if len(tired) == 1 else f"{len(tired)} are worn down"
        on_tiles = [sentence(worn) for worn in wear]
        told = tuple(text for text in plain.told if text not in on_tiles)
        return replace(summed, headline=headline, tone="failure", told=told)
    walked = event.first_of(changes.Walked)
    went_badly = (walked and walked.lost) or event.first_of(Warned) or Notice("ran short") in event.changes
    tone: Tone = "weak" if went_badly else "moderate"
    if halted := event.first_of(changes.Halted):
        tone = "failure" if halted.reason == "supplies out" else tone
        return replace(summed, headline=sentence(halted), tone=tone, told=_instead(plain, halted))
    return replace(summed, headline="On the road", tone=tone)


def _unharmed(campaign: Campaign, who: Named, figure: str, detail: str) -> Tile:
    """The tile of a traveller whom this march did no harm. One who is weary or ailing anyway is not called fine."""
    health = campaign.cast[who.id].health if who.id in campaign.cast else Health()
    troubles = (campaign.rules.health.weariness(health), *(ailment.name for ailment in health.ailments))
    if now := ", ".join(filter(None, troubles)):
        return Tile(who.name, figure, "No worse", "strong", f"{detail}. Now: {now}")
    return Tile(who.name, figure, "Fine", "strong", detail)


def _marcher(campaign: Campaign, event: Event, who: Named) -> Tile:
    """A traveller's tile, which shows the lowest total rolled."""
    rolls = [roll for roll in event.rollers if roll.who.id == who.id]
    if not rolls:
        return _unharmed(campaign, who, "", "No check was needed")
    lowest = min(rolls, key=lambda roll: roll.total)
    totals = ", ".join(verdicts.figure(roll.total) for roll in rolls)
    tile = Tile(who.name, verdicts.figure(lowest.total), "Fine", "strong", f"{who.name}: {totals}")
    for ill in event.all_of(changes.FellIll):
        if ill.who.id == who.id:
            return replace(tile, word=ill.ailment or "Ailing", tone="failure")
    for worn in event.all_of(changes.Worn):
        if worn.who.id == who.id:
            word = worn.weariness.capitalize() + (f", takes {worn.damage}" if worn.damage else "")
            detail = f"{tile.detail}. {sentence(worn)}"
            return replace(tile, word=word, tone="failure", detail=detail)
    if any(roll.outcome and roll.outcome.tone in ("failure", "weak") for roll in rolls):
        return replace(tile, word="Strained", tone="weak")
    return _unharmed(campaign, who, tile.figure, tile.detail)


def _camp(campaign: Campaign, event: Event, plain: Verdict) -> Verdict:
    """A tile for the forager, and one for each recovery check. The rolls are in the order of those changes."""
    rolled = [change for change in event.changes if isinstance(change, changes.Foraged | Staged)]
    tiles = []
    for roll, change in zip(event.rollers, rolled, strict=True):
        tile = verdicts.tile(roll)
        if isinstance(change, Staged):
            word, tone = care.progress(change)
            detail = f"{care.sentence(change)}. {tile.detail}"
            tiles.append(replace(tile, word=f"{word}: {change.ailment}", tone=tone, detail=detail))
        else:
            tiles.append(replace(tile, word=f"Food +{amount(change.days)}" if change.days else "Finds nothing"))
    on_tiles = [care.sentence(change) for change in event.all_of(Staged)]
    on_tiles.append(sentence(changes.Foraged(0)))
    told = tuple(text for text in plain.told if text not in on_tiles)
    if Notice("ran short") in event.changes:
        return Verdict("A hungry camp", "failure", told=told, tiles=tuple(tiles))
    headline = "Fed from the packs, and rested" if changes.Foraged(0) in event.changes else "Fed and rested"
    return Verdict(headline, "moderate", told=told, tiles=tuple(tiles))
