"""The saves that come due by themselves: to keep concentrating after damage, and to end an effect as a turn ends."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import ClassVar, Self

from msgspec.structs import replace

from gmscreen import names
from gmscreen.engine.clock import end_effects, stop_concentrating
from gmscreen.engine.measure import Known, Measure
from gmscreen.engine.plan import Plan
from gmscreen.engine.planner import Planner
from gmscreen.engine.request import Context, Done, Request, done, planning
from gmscreen.engine.rolling import Solo
from gmscreen.engine.throwing import Result
from gmscreen.errors import Refusal
from gmscreen.features.care.ongoing import plan_ending_save
from gmscreen.model.actions import Action, Area
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.fight import SaveDue
from gmscreen.model.character import Character, Concentration, Effect, EndingSave
from gmscreen.model.events import Event
from gmscreen.odds import rolls
from gmscreen.odds.spread import chances
from gmscreen.rules.outcome import FAILURE, SUCCESS


class DueSave(Solo, frozen=True):
    """A save that one character owes, and that nobody else can make."""

    area: ClassVar[Area] = Area.FIGHT
    once: ClassVar[bool] = True

    def for_selection(self, campaign: Campaign, selected: Sequence[Character]) -> Self | None:
        return None

    def is_known_to_players(self, campaign: Campaign) -> bool:
        return campaign.character(self.who).pc

    def short_title(self, campaign: Campaign) -> str:
        """The title as it fits on a button."""
        return self.title(campaign, 1)


def _concentration_of(who: Character) -> Concentration:
    if who.concentration is None:
        raise Refusal(f"{who.name} is not concentrating.")
    return who.concentration


class KeepConcentration(DueSave, frozen=True):
    """The oldest save that damage has made due. With none due, it needs a DC of the GM's."""

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        who = campaign.character(self.who)
        due = _concentration_of(who).saves_due
        skill = campaign.skill_for("Concentration")
        if skill is None or not (due or self.approach.target):
            raise Refusal(f"No save is due for {who.name}’s concentration. For another cause, give it a DC.")
        planner = Planner(campaign, context, self.approach, involuntary=True)
        return planner.single(who.id, skill, campaign.rules.flat_target(due[0]) if due else None)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        who = campaign.cast[self.who]
        held = _concentration_of(who)
        if not results[0].outcome.success:
            campaign, ended = stop_concentrating(campaign, who.id)
            return done(campaign, Action.CONCENTRATE, [who], subject=held.spell, changes=ended)
        campaign = campaign.with_characters(replace(who, concentration=replace(held, saves_due=held.saves_due[1:])))
        return done(campaign, Action.CONCENTRATE, [who], subject=held.spell)

    def title(self, campaign: Campaign, times: int) -> str:
        return "Concentration"


class EndConcentration(Request, frozen=True):
    who: int

    def play(self, campaign: Campaign, context: Context) -> Done:
        who = campaign.character(self.who)
        spell = _concentration_of(who).spell
        campaign, ended = stop_concentrating(campaign, who.id)
        return done(campaign, Action.END_CONCENTRATION, [who], subject=spell, changes=ended)


class SaveToEnd(DueSave, frozen=True):
    """The save that ends the effect of this name. It may be made before it is due, as when a power grants one."""

    effect: str

    def _effect(self, who: Character) -> tuple[Effect, EndingSave]:
        namesakes = (each for each in who.effects if names.fold(each.name) == names.fold(self.effect))
        found = [(each, each.save) for each in namesakes if each.save]
        if not found:
            raise Refusal(f"{who.name} has no effect called {self.effect} that a save ends.")
        return max(found, key=lambda pair: pair[1].is_due)

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        who = campaign.character(self.who)
        _, save = self._effect(who)
        return plan_ending_save(campaign, who, save, self.approach, context)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        who = campaign.cast[self.who]
        _, save = self._effect(who)
        subject = names.listed(effects_by_save(who)[save])
        if results[0].outcome.success:
            campaign, ended = end_effects(campaign, lambda each: each.save == save, (), [who])
            return done(campaign, Action.SAVE_TO_END, [who], subject=subject, changes=ended)
        made = replace(save, is_due=False)
        effects = tuple(replace(each, save=made) if each.save == save else each for each in who.effects)
        campaign = campaign.with_characters(replace(who, effects=effects))
        return done(campaign, Action.SAVE_TO_END, [who], subject=subject)

    def title(self, campaign: Campaign, times: int) -> str:
        who = campaign.cast.get(self.who)
        ended = (each for each in (effects_by_save(who).values() if who else ()) if self.effect in each)
        return f"Save to end {names.listed(next(ended, [self.effect]))}"

    def short_title(self, campaign: Campaign) -> str:
        who = campaign.character(self.who)
        ended = effects_by_save(who)[self._effect(who)[1]]
        return f"Save ({len(ended)} effects)" if len(ended) > 1 else self.title(campaign, 1)

    def measure(self, campaign: Campaign, times: int) -> Measure:
        """A plain d20 fails or succeeds, even under rules that grade their checks."""
        if times > 1 or self._effect(campaign.character(self.who))[1].skill:
            return Solo.measure(self, campaign, times)
        (ways,) = rolls.outcomes(campaign.rules, self.plan(campaign, planning(force=True)))
        found = chances(ways)
        return Known(
            self.title(campaign, 1), {each: found.get(each, Fraction(0)) for each in (FAILURE, SUCCESS)}, "ends"
        )


def effects_by_save(who: Character) -> dict[EndingSave, list[str]]:
    """The names of the effects that each save ends. All that one power left on a character ends with one save."""
    found: dict[EndingSave, list[str]] = {}
    for effect in who.effects:
        if effect.save and effect.name not in found.setdefault(effect.save, []):
            found[effect.save].append(effect.name)
    return found


def due_saves(campaign: Campaign, after: Event | None = None) -> Iterator[DueSave]:
    """The saves that those present owe. Whoever `after` calls on comes before anyone who was passed over earlier."""
    called = {due.who.id for due in after.all_of(SaveDue)} if after else set()
    for who in sorted(campaign.present, key=lambda each: each.id not in called):
        if who.health.life == "dead":
            continue
        if who.concentration and who.concentration.saves_due:
            yield KeepConcentration(who.id)
        due = {effect.save: effect.name for effect in reversed(who.effects) if effect.save and effect.save.is_due}
        yield from (SaveToEnd(who.id, name) for name in reversed(due.values()))
