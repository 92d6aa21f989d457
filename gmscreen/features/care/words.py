"""Wounds and their care in words."""

from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.formatting import count
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import care as changes
from gmscreen.model.changes.common import Said
from gmscreen.model.events import Event
from gmscreen.model.status import death_saves
from gmscreen.rules.outcome import Tone
from gmscreen.wording import verdicts
from gmscreen.wording.verdicts import Tile, Verdict, figure

TITLES = {
    Action.AFFLICT: "{whom}: {subject}",
    Action.DIAGNOSE: "{whom}’s {subject} is {detail}",
    Action.RECOVER: "{who} fights {subject}",
    Action.TREAT: "{who} treats {whom}’s {subject}",
    Action.STABILIZE: "{who} tries to stabilise {whom}",
    Action.MEND: "{who} mends {whom}",
    Action.HURT: "{who} <takes|take> {subject}",
    Action.SAVE_FOR_HALF: "{who} <saves|save> against {subject}",
    Action.HEAL: "{who} <heals|heal> {subject}",
    Action.DEATH_SAVE: "{who} <fights|fight> for life",
    Action.SECOND_WIND: "{who} uses Second Wind",
    Action.SURGE: "{who} spends a surge",
    Action.SHORT_REST: "Short rest",
    Action.CONDITION: "{who}: {subject}",
    Action.EFFECT: "{whom}{subject}: {detail}",
}


def sentence(change: changes.CareChange) -> str:
    match change:
        case changes.Staged():
            return f"{_stage(change)}: {change.symptom}" if change.symptom else _stage(change)
        case changes.AdvantageWaits(who, skill, levels, own):
            leaning = "advantage" if levels > 0 else "disadvantage"
            if own:
                return f"{who.name}’s own {skill} check has {leaning}"
            return f"{leaning.capitalize()} on {who.name}’s next {skill} check"
        case changes.SecondWind(who, available):
            return f"{who.name} may use Second Wind" if available else "Second Wind is already used"
        case changes.DeathSaves(who, failures, successes) if successes:
            return f"Death saves of {who.name}: {death_saves(successes, failures)}"
        case changes.DeathSaves(who, failures):
            return f"{who.name} has failed {count(failures, 'death save')}"
        case changes.Wounds():
            return f"{change.who.name}: {_standing(change)}"


def _stage(change: changes.Staged) -> str:
    if change.after == change.before:
        return f"{change.ailment} holds at stage {change.after}"
    if change.after == 0:
        return f"{change.ailment} is {progress(change).word.lower()}"
    return f"{change.ailment}: stage {change.before} → {change.after}"


class Prognosis(NamedTuple):
    word: str
    tone: Tone


def progress(change: changes.Staged) -> Prognosis:
    """How an ailment went, in a word."""
    if change.after == 0:
        return Prognosis("Repaired" if change.of_a_vehicle else "Cured", "strong")
    if change.after == change.before:
        return Prognosis("No better", "weak")
    return Prognosis("Better", "moderate") if change.after < change.before else Prognosis("Worse", "failure")


def verdict(campaign: Campaign, event: Event, plain: Verdict) -> Verdict:
    wounds = event.all_of(changes.Wounds)
    if len(wounds) > 1:
        tiles = tuple(_victim_tile(event, each) for each in wounds)
        reasons = tuple(said.text for said in event.all_of(Said))
        return replace(plain, tone=plain.tone if event.rollers else _tone(wounds[0]), told=reasons, tiles=tiles)
    if wounds:
        return _one_wounded(event, wounds[0], plain)
    if not event.rollers:
        return plain
    if staged := event.first_of(changes.Staged):
        word, tone = progress(staged)
        return replace(plain, headline=word, tone=tone)
    if event.action is Action.STABILIZE:
        patient = campaign.cast.get(event.whom[0].id)
        failed = "is still dying" if patient and patient.health.dying else "is no better"
        state = "is stable" if event.rollers[0].succeeded else failed
        return replace(plain, headline=f"{event.whom[0].name} {state}")
    if waits := event.first_of(changes.AdvantageWaits):
        return replace(plain, headline="It helps" if waits.levels > 0 else "It does harm")
    return replace(plain, headline="No change", told=tuple(text for text in plain.told if text != "No change"))


def _victim_tile(event: Event, wounds: changes.Wounds) -> Tile:
    """One victim's tile. If the victim rolled a save, the tile has its outcome and its colour."""
    save = next((roll for roll in event.rollers if roll.who.id == wounds.who.id), None)
    if save is None:
        return Tile(wounds.who.name, _signed(wounds), _standing(wounds), _tone(wounds))
    rolled = verdicts.tile(save)
    word = f"{'Saves' if save.succeeded else 'Fails'}: {_standing(wounds)}"
    return replace(rolled, figure=_signed(wounds), word=word)


def _standing(wounds: changes.Wounds) -> str:
    parts = [f"{figure(wounds.left)} of {wounds.most}" if wounds.left is not None else f"{wounds.taken} damage in all"]
    if wounds.left is None and not wounds.taken:
        parts = []
    if wounds.nonlethal:
        parts.append(f"{wounds.nonlethal} nonlethal")
    if wounds.life == "up" and wounds.left is not None and wounds.nonlethal > wounds.left:
        return ", ".join([*parts, "knocked out"])
    if wounds.life != "up" or wounds.was != "up" or not parts:
        parts.append(wounds.life)
    return ", ".join(parts)


def _tone(wounds: changes.Wounds) -> Tone:
    is_better = wounds.change > 0 or (wounds.was == "dying" and wounds.life in ("up", "stable"))
    if is_better:
        return "strong"
    return "failure" if wounds.change or wounds.life != "up" else "neutral"


def _signed(wounds: changes.Wounds) -> str:
    return f"+{wounds.change}" if wounds.change > 0 else figure(wounds.change)


def _what_became_of_it(event: Event, wounds: changes.Wounds) -> str:
    """The end of a title whose amount is not the change in hit points, such as “, reduced to 10”."""
    amount = event.subject.partition(" ")[0]
    change = abs(wounds.change)
    if event.action not in (Action.HURT, Action.HEAL) or not amount.isdecimal() or int(amount) == change:
        return ""
    if event.action is Action.HEAL:
        return f" and regains {change}"
    return f", {'reduced' if change < int(amount) else 'raised'} to {change}"


def _one_wounded(event: Event, wounds: changes.Wounds, plain: Verdict) -> Verdict:
    found = plain
    if not event.rollers:
        title = plain.title + _what_became_of_it(event, wounds)
        found = replace(found, headline=title, title=title, figure=_signed(wounds), tone=_tone(wounds))
    if wounds.life != wounds.was:
        return replace(found, headline=f"{wounds.who.name} is {wounds.life}", tone=_tone(wounds))
    if event.rollers and event.rollers[0].outcome:
        return replace(found, headline=event.rollers[0].outcome.label)
    return found
