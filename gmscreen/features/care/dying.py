"""Death saves, and the chance of surviving them."""

from fractions import Fraction
from operator import itemgetter
from typing import ClassVar

from msgspec.structs import replace

from gmscreen import names
from gmscreen.engine.approach import Approach
from gmscreen.engine.clock import MINUTE, Changed
from gmscreen.engine.measure import Known, Measure
from gmscreen.engine.plan import Attempt, Plan, deal, with_extra_faces
from gmscreen.engine.planner import Planner
from gmscreen.engine.request import Context, Done, Offer, Request, characters, done, planning
from gmscreen.engine.rolling import Solo
from gmscreen.engine.throwing import Result
from gmscreen.errors import Forbidden, Refusal
from gmscreen.features.care.body import with_body
from gmscreen.features.care.prognosis import Prognosis
from gmscreen.model.actions import Action, Area
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import Said
from gmscreen.model.character import Character
from gmscreen.model.draws import Role
from gmscreen.model.rolls import Roll
from gmscreen.odds import rolls
from gmscreen.odds.spread import chances, mapped
from gmscreen.rules.life import DEATH_SAVE
from gmscreen.rules.outcome import Outcome

DIES = Outcome("dies", "Dies", success=False, tone="failure")
LIVES = Outcome("lives", "Lives", success=True, tone="strong")


_LEFT_FOR = 5 * MINUTE  # fifty rounds
_MOST_ROLLS = 200  # for one character at once, since a house rule can make a save that never settles anything


def _attempt(campaign: Campaign, who: Character, approach: Approach, context: Context) -> Attempt:
    """One death save, with no dice dealt yet."""
    life = campaign.rules.life
    check = life.death_save(who.body)
    if not life.death_save_is_a_save:
        if approach.unthrown() != Approach(secret=approach.secret):
            raise Refusal(f"The d{check.die} of the dying takes no modifiers, advantage or extra dice.")
        return Attempt(who, check)
    if approach.helpers or approach.opponents:
        raise Refusal("A death save has no helpers or opponents.")
    planner = Planner(campaign, context, approach)
    planner.no_target("the rules set it")
    attempt = planner.attempt(who, DEATH_SAVE, None)
    save = attempt.check
    check = replace(check, situation=save.situation, advantage=save.advantage, extras=save.extras, edge=save.edge)
    return replace(attempt, check=check)


def _outcomes(attempt: Attempt) -> dict[Outcome, Fraction]:
    """The chance of each outcome of one roll."""
    if attempt.called is not None and attempt.called in attempt.check.natural_outcomes:
        return {attempt.check.natural_outcomes[attempt.called]: Fraction(1)}
    return chances(mapped(rolls.unopposed(Plan(), attempt), itemgetter(1)))


def prognosis_of(campaign: Campaign, who: Character) -> Prognosis:
    return Prognosis(campaign, who, _outcomes(_attempt(campaign, who, Approach(), planning())))


class DeathSave(Solo, frozen=True):
    area: ClassVar[Area] = Area.FIGHT

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        who = campaign.character(self.who)
        if not who.health.dying:
            raise Refusal(f"{who.name} is not dying.")
        rollers = deal([_attempt(campaign, who, self.approach, context)], self.approach.given, self.approach.named)
        rollers = with_extra_faces(rollers, self.approach.extra_faces)
        return Plan(rollers, secret=not who.pc if self.approach.secret is None else self.approach.secret)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        who = campaign.cast[self.who]
        body = campaign.rules.life.after_death_save(who.body, results[0].outcome)
        campaign, changes = with_body(campaign, who, body)
        if (fight := campaign.scene.fight) and who.id in fight.owe_death_saves:
            others = tuple(each for each in fight.owe_death_saves if each != who.id)
            campaign = campaign.with_scene(replace(campaign.scene, fight=replace(fight, owe_death_saves=others)))
        return done(campaign, Action.DEATH_SAVE, [who], changes=changes)

    def chances_of_this_roll(self, campaign: Campaign, plan: Plan) -> dict[Outcome, Fraction]:
        """The chances of the one die, the worst outcome first."""
        who = campaign.character(self.who)
        attempt = _attempt(campaign, who, self.approach.unthrown(), planning(force=True))
        found: dict[Outcome, Fraction] = {}
        for outcome, chance in _outcomes(attempt).items():
            if campaign.rules.life.after_death_save(who.body, outcome).health.life == "dead":
                outcome = DIES
            found[outcome] = found.get(outcome, 0) + chance
        return {outcome: found[outcome] for outcome in sorted(found, key=lambda outcome: outcome.success)}

    def title(self, campaign: Campaign, times: int) -> str:
        return DEATH_SAVE

    def measure(self, campaign: Campaign, times: int) -> Measure:
        """The chance of living if left alone to the end. The dice and words of this roll count for it alone."""
        (attempt,) = self.plan(campaign, planning(force=True)).rollers
        dies = prognosis_of(campaign, attempt.who).chance_of_dying(attempt.who.body, _outcomes(attempt))
        return Known(f"{attempt.who.name}, left alone", {DIES: dies, LIVES: 1 - dies}, "lives")

    def is_repeatable(self, campaign: Campaign) -> bool:
        """In a fight there is one a turn."""
        return campaign.scene.fight is None


class DeathSavesToTheEnd(Request, frozen=True):
    """The app rolls death saves for each of these characters until it is no longer dying."""

    who: tuple[int, ...]

    def play(self, campaign: Campaign, context: Context) -> Done:
        dying = characters(campaign, self.who)
        thrown: list[Roll] = []
        changes: list[Change] = []
        for who in dying:
            later = campaign
            for _ in range(_MOST_ROLLS):
                later, event = DeathSave(who.id).play(later, context)
                thrown += event.rolls
                if not later.cast[who.id].health.dying:
                    break
            changes += with_body(campaign, who, later.cast[who.id].body).changes
            campaign = later
        campaign, event = done(campaign, Action.DEATH_SAVE, dying, changes=changes)
        return Done(campaign, replace(event, rolls=tuple(thrown), secret=all(roll.secret for roll in thrown)))


def settle_dying_enemies(before: Campaign, campaign: Campaign, context: Context) -> Changed:
    """Rolls to the end for each NPC whose wounds have left it dying for minutes, with no fight to give it turns.

    One who is only marked as dying, such as a messenger in a scene to come, waits for the party.
    """
    told: list[Change] = []
    if campaign.clock - before.clock < _LEFT_FOR:
        return Changed(campaign, told)
    life = campaign.rules.life
    for who in campaign.cast.values():
        body = who.body
        was_dying = who.id in before.cast and before.cast[who.id].health.dying
        if who.with_party or not (was_dying and who.health.dying) or campaign.scene_of(who).fight:
            continue
        if body.hit_points is None or body.hit_points > 0:
            continue
        for place in range(_MOST_ROLLS):
            check = life.death_save(body)
            (face,) = context.dice.roll(Role.TIME, who.id, f"{DEATH_SAVE} {place}", check.die)
            body = life.after_death_save(body, check.grade(face, face))
            if not body.health.dying:
                fate = "has died" if body.health.life == "dead" else "has pulled through"
                told.append(Said(f"{who.name}, left dying, {fate}"))
                break
        campaign = with_body(campaign, who, body).campaign
    return Changed(campaign, told)


def forbid_resting(campaign: Campaign, context: Context) -> None:
    """Forbids a rest while a PC here is dying, and offers to roll the saves that would settle it."""
    dying = [pc for pc in campaign.party_with_fallen if pc.health.dying]
    if not dying:
        return
    called = names.listed(pc.name for pc in dying)
    line = f"death-save {','.join(names.typed(pc.name) for pc in dying)} to-the-end"
    try:
        context.forbid(f"Nobody can rest with {called} dying. Roll the saves first: {line}")
    except Forbidden as forbidden:
        forbidden.remedy = Offer("Roll the saves to the end", DeathSavesToTheEnd(tuple(pc.id for pc in dying)))
        raise
