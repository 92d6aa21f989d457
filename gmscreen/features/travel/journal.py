"""The ledger of the road as the GM reads it: newest first, in words and grades, with quiet hours and past days folded.

It tells when the party is lost, so none of it is for the players.
"""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from itertools import groupby
from typing import Literal, NamedTuple

from gmscreen.formatting import amount, count, day_on_the_road, signed
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.road import Hour, Mark
from gmscreen.names import listed
from gmscreen.rules.outcome import Outcome
from gmscreen.rules.travel import FAIR


class WorstCheck(NamedTuple):
    """A traveller's worst check of an hour."""

    total: int
    outcome: Outcome
    is_lifted: bool
    detail: str
    who: int
    skill: str


class JournalLine(NamedTuple):
    """A line of the journal. One of checks has `grades`, by traveller, and any other has `words`."""

    kind: Literal["checks", "deed", "note", "day"]
    label: str = ""
    words: str = ""
    tone: str = "muted"
    grades: tuple[WorstCheck | None, ...] = ()
    food: str = ""
    hour: Hour | None = None  # the row of the ledger, if it has dice to correct
    day: int = 0  # of a past day's heading
    is_open: bool = False


def columns(campaign: Campaign) -> list[Character]:
    """The party, fallen or not, and any other PC who has a check in the ledger."""
    wanted = {mark.who for hour in campaign.road.ledger for mark in hour.marks}
    wanted.update(pc.id for pc in campaign.party_with_fallen)
    return [pc for pc in campaign.pcs if pc.id in wanted]


def lines(campaign: Campaign, open_days: Set[int] = frozenset()) -> list[JournalLine]:
    """The newest day in full, and a heading for each day before it. Those in `open_days` are in full too."""
    ledger = campaign.road.ledger
    if not ledger:
        return []
    written = list(_weather_change(campaign, ledger[-1].weather, campaign.road.weather))
    days = [list(rows) for _, rows in groupby(ledger, key=lambda row: row.day)]
    for place, rows in reversed(list(enumerate(days))):
        number = rows[0].day
        is_newest = place == len(days) - 1
        if not is_newest:
            written.append(_day_heading(campaign, rows, is_open=number in open_days))
        if is_newest or number in open_days:
            written += _day(campaign, rows, days[place - 1][-1].weather if place else FAIR)
    return written


def why_stopped(campaign: Campaign) -> tuple[str, str]:
    """What there is to decide before the party goes on, and its tone. The text is empty if nothing is."""
    road = campaign.road
    last = road.ledger[-1] if road.ledger else None
    if last and last.met:
        return "Halted for an encounter.", "weak"
    if road.arrived:
        return f"The party has reached {road.journey or 'its goal'}.", "strong"
    if last and last.is_marched:
        if harmed := [mark for mark in last.marks if mark.ailment or mark.weariness]:
            names = list(dict.fromkeys(_name(campaign, mark.who) for mark in harmed))
            if len(names) > 1:
                return f"Halted: {len(names)} travellers have come to harm.", "failure"
            return f"Halted: {names[0]} {_harm(harmed[-1])}.", "failure"
        if last.used and not road.supplies and road.counts_supplies:
            return "Halted: the supplies are gone.", "failure"
    if not road.map and not campaign.day.navigated:
        return "With no map, someone must set today’s course.", "weak"
    if road.hours >= campaign.rules.travel.free_hours:
        return "The day’s march is done. More hours are forced.", "weak"
    return "", "muted"


def _name(campaign: Campaign, who: int) -> str:
    return campaign.cast[who].name if who in campaign.cast else "Someone"


def _day_heading(campaign: Campaign, rows: Sequence[Hour], *, is_open: bool) -> JournalLine:
    marched = [row for row in rows if row.is_marched]
    parts = [count(round(sum(row.miles for row in marched), 2), "mile")] if marched else []
    if any(row.lost for row in rows):
        parts.append("lost")
    if harmed := {mark.who for row in marched for mark in row.marks if mark.ailment or mark.weariness}:
        parts.append(f"{len(harmed)} harmed")
    if found := sum(row.found or 0 for row in rows):
        parts.append(f"foraged {amount(found)}")
    if met := sum(bool(row.met) for row in rows):
        parts.append(count(met, "encounter"))
    if any(row.is_night for row in rows):
        parts.append("camped")
    label = day_on_the_road(campaign.road.days_out(rows[0].day))
    return JournalLine("day", label, ", ".join(parts), day=rows[0].day, is_open=is_open)


def _day(campaign: Campaign, rows: Sequence[Hour], weather: str) -> Iterator[JournalLine]:
    """A day's lines, newest first. `weather` is what the day before ended with."""
    passages = []
    for is_quiet, run in groupby(rows, key=_quiet_stretch):
        alike = list(run)
        for part in [alike] if is_quiet else ([row] for row in alike):
            told = [_quiet_hours(part)] if is_quiet else list(_row(campaign, part[0]))
            passages.append([*told, *_weather_change(campaign, weather, part[0].weather)])
            weather = part[0].weather
    for passage in reversed(passages):
        yield from passage


def _quiet_stretch(row: Hour) -> tuple[str, bool] | None:
    """What hours with no checks must share to be folded into one line. None for any other row."""
    return (row.weather, row.lost) if row.is_marched and not row.marks else None


def _quiet_hours(rows: Sequence[Hour]) -> JournalLine:
    label = f"Hours {rows[0].hour}–{rows[-1].hour}" if len(rows) > 1 else f"Hour {rows[0].hour}"
    if rows[0].lost:
        return JournalLine("deed", label, "lost, and no nearer the goal", "failure")
    return JournalLine("deed", label, f"{count(round(sum(row.miles for row in rows), 2), 'mile')}, no checks")


def _weather_change(campaign: Campaign, before: str, after: str) -> Iterator[JournalLine]:
    if after == FAIR != before:
        yield JournalLine("note", words="The weather clears.")
    elif after != before:
        yield JournalLine("note", words=f"The weather turns: {campaign.rules.travel.weathers[after].lower()}.")


def _row(campaign: Campaign, row: Hour) -> Iterator[JournalLine]:
    hour = row if row.entry and row.marks else None
    if row.is_marched:
        grades = tuple(_grade(campaign, row, who) for who in columns(campaign))
        yield JournalLine("checks", f"Hour {row.hour}", grades=grades, food=_food(row), hour=hour)
        yield from _notes(campaign, row)
    elif row.met:
        yield JournalLine("deed", "Met", f"an encounter in hour {row.hour}", "weak", hour=row)
        yield JournalLine("note", words=row.met, tone="text")
    elif row.is_night:
        words = f"rested, {amount(row.short)} short of supplies" if row.short else "rested"
        yield JournalLine("deed", "Night", words, "failure" if row.short else "muted", food=_food(row))
    else:
        (mark,) = row.marks
        label, deed = _survival(campaign, row)
        words = f"{_name(campaign, mark.who)} {deed} ({mark.total})".replace("(-", "(−")
        yield JournalLine("deed", label, words, mark.graded(campaign.rules.outcomes).tone, food=_food(row), hour=hour)


def _survival(campaign: Campaign, row: Hour) -> tuple[str, str]:
    """The label of a row of Survival, and what its roller did."""
    if row.task == "navigate":
        return "Course", "loses the way" if row.lost else "holds the course"
    if row.task != "shelter":
        return "Forage", "finds food" if row.found else "finds nothing"
    if not row.helped:
        return "Help", "gives no shelter"
    whom = _name(campaign, row.helped[0]) if len(row.helped) == 1 else count(len(row.helped), "traveller")
    return "Help", f"shelters {whom}"


def _food(row: Hour) -> str:
    if row.found:
        return f"+{amount(row.found)}"
    return amount(-row.used) if row.used else ""


def _grade(campaign: Campaign, row: Hour, who: Character) -> WorstCheck | None:
    outcomes = campaign.rules.outcomes
    marks = [mark for mark in row.marks if mark.who == who.id]
    if not marks:
        return None
    worst = min(marks, key=lambda mark: (outcomes.index(mark.graded(outcomes)), mark.total))
    detail = "\n".join(f"{who.name}: {_check(campaign, mark)}" for mark in marks)
    return WorstCheck(worst.total, worst.graded(outcomes), worst.lift > 0, detail, who.id, worst.skill)


def _check(campaign: Campaign, mark: Mark) -> str:
    against = "" if mark.dc is None else f" against DC {mark.dc}"
    lifted = f", lifted {count(mark.lift, 'grade')} by help" if mark.lift else ""
    total = signed(mark.total).removeprefix("+")
    return f"{mark.skill} {total}{against}{lifted}. {mark.graded(campaign.rules.outcomes).label}"


def _harm(mark: Mark, *, of_several: bool = False) -> str:
    """The lasting harm of a failed check, as in “has Ague” or “are fatigued”."""
    if mark.ailment:
        return f"{'each have' if of_several else 'has'} {mark.ailment}"
    return f"{'are' if of_several else 'is'} {mark.weariness}"


def _harms(campaign: Campaign, row: Hour) -> Iterator[str]:
    """A sentence for each kind of harm, with all who came to it."""
    latest = {mark.who: mark for mark in row.marks if mark.ailment or mark.weariness}
    by_harm: dict[str, list[Mark]] = {}
    for mark in latest.values():
        by_harm.setdefault(_harm(mark), []).append(mark)
    for marks in by_harm.values():
        names = listed(_name(campaign, mark.who) for mark in marks)
        yield f"{names} {_harm(marks[0], of_several=len(marks) > 1)}."
    damage: Counter[int] = Counter()
    for mark in row.marks:
        damage[mark.who] += mark.damage
    if hurt := [f"{taken} to {_name(campaign, who)}" for who, taken in damage.items() if taken]:
        yield f"Nonlethal damage: {', '.join(hurt)}."


def _notes(campaign: Campaign, row: Hour) -> Iterator[JournalLine]:
    """What came of an hour's checks."""
    if harms := " ".join(_harms(campaign, row)):
        yield JournalLine("note", words=harms, tone="failure")
    for mark in row.marks:
        if mark.lift:
            yield JournalLine("note", words=f"Help lifts {_name(campaign, mark.who)} {count(mark.lift, 'grade')}.")
    if row.short:
        yield JournalLine("note", words=f"The supplies are {amount(row.short)} short.", tone="failure")
