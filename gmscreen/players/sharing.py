"""The only place where private state becomes a card."""

from fractions import Fraction

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.formatting import percent, signed
from gmscreen.model.campaign import Campaign
from gmscreen.model.log import Event
from gmscreen.names import listed
from gmscreen.odds import curves, plans
from gmscreen.odds.question import Question, ask, asking
from gmscreen.odds.spread import chances
from gmscreen.operations.attitude import Talk
from gmscreen.operations.challenges import TryChallenge
from gmscreen.operations.checks import RollCheck, RollDice
from gmscreen.operations.plan import Plan
from gmscreen.operations.rolling import Rolling
from gmscreen.operations.stealth import Search
from gmscreen.operations.travel import March
from gmscreen.players import cards
from gmscreen.rules.check import LOSE, WIN

UNFILLED = "…"


def result(event: Event) -> cards.Result | cards.Facts:
    """An investigation gives its texts alone: the grade would tell how many are true."""
    if event.facts is not None and event.told:
        return cards.Facts(tuple(fact.text or UNFILLED for fact in event.facts))
    shown = tuple(cards.Shown(r.who, r.skill, r.total, r.outcome.lower()) for r in event.rolls if not r.secret)
    if event.secret or event.facts is not None or not shown:
        raise Refusal("That roll is secret, so it cannot be shown to the players.")
    return cards.Result(shown)


def odds(campaign: Campaign, question: Question) -> cards.Odds | cards.Curves:
    request, campaign = question.request, _without_unseen(campaign, question)
    if isinstance(request, Rolling):
        plan = request.plan(campaign, asking(question.force))
        prepared = request.prepared if isinstance(request, RollCheck) else None
        skills = listed(dict.fromkeys(attempt.check.skill for attempt in plan.rollers))
        if plan.secret:
            return _curves(campaign, plan, prepared.name if prepared else skills)
        if plan.rollers and question.times == 1 and isinstance(request, RollCheck):
            what = "chance to win" if plan.contest else "chance to succeed"
            return cards.Odds(
                *((prepared.name, f"{skills} · {what}") if prepared else (skills, what)), _bars(campaign, plan)
            )
        who = listed(dict.fromkeys(attempt.who.name for attempt in plan.rollers))
    elif isinstance(request, RollDice) and request.secret:
        raise Refusal("That roll is secret, so it cannot be shown to the players.")
    # The subject names targets and opponents, so the card has words of its own.
    found = ask(campaign, request, question.times, question.force)
    bars = ""
    match request:
        case Talk():
            title, bars = f"Talking to {campaign.cast[request.npc].name}", "the attitude afterwards"
        case March():
            title, who, bars = found.subject, "The party", "how many fail"
        case TryChallenge():
            title = request.faced(campaign).name
        case Search():
            title = f"Searching for {campaign.cast[request.hider].name}"
        case RollDice():
            title, who = found.subject, "Total"
        case _:
            title, bars = skills or "Stealth", "how many succeed" * ("0" in found.chances)
    shares = tuple(cards.Share(outcome, str(likely)) for outcome, likely in found.chances.items())
    subtitle = f"{percent(found.headline)} {found.event}" + f". The bars are {bars}." * bool(bars)
    return cards.Odds(title, subtitle, (cards.Bar(who, "", shares, str(found.headline)),))


def _without_unseen(campaign: Campaign, question: Question) -> Campaign:
    """A percentage that counted an NPC whom the players have not met would give it away."""
    unseen = {who.id for who in campaign.cast.values() if who.unseen}
    scene = replace(campaign.scene, cast=tuple(who for who in campaign.scene.cast if who not in unseen))
    public = replace(campaign.with_scene(scene), cast={k: who for k, who in campaign.cast.items() if k not in unseen})
    if unseen and isinstance(question.request, Rolling):
        question.request.plan(campaign, asking(question.force))
        try:
            question.request.plan(public, asking(question.force))
        except Refusal:
            raise Refusal("Those odds are about an NPC whom the players have not seen.") from None
    return public


def _bars(campaign: Campaign, plan: Plan) -> tuple[cards.Bar, ...]:
    order, bars = (LOSE, WIN) if plan.contest else campaign.rules.outcomes, []
    for attempt, spread in zip(plan.rollers, plans.outcomes(campaign.rules, plan), strict=True):
        found = chances(spread)
        shares = tuple(cards.Share(outcome, str(found.get(outcome, Fraction(0)))) for outcome in order)
        bars.append(cards.Bar(attempt.who.name, signed(attempt.check.modifier), shares, str(curves.success(found))))
    return tuple(bars)


def _curves(campaign: Campaign, plan: Plan, title: str) -> cards.Curves:
    rules, lines = campaign.rules, []
    if not plan.rollers:
        raise Refusal("With its target secret, that has no roll to show.")
    for attempt in plan.rollers:
        along = curves.across(rules, plan, attempt).values()
        lines.append(cards.Curve(attempt.who.name, tuple(str(curves.success(outcomes)) for outcomes in along)))
    subtitle = f"Chance to succeed, at any {rules.target_word.replace('Level', 'level')}"
    return cards.Curves(title, subtitle, rules.target_word, tuple(rules.scale), tuple(lines))


def ladder(campaign: Campaign, npc: int) -> cards.Ladder:
    who, rules = campaign.character(npc), campaign.rules.attitude
    if who.pc:
        raise Refusal(f"{who.name} is a PC, and has no ladder.")
    if who.unseen:
        raise Refusal(f"The players have not seen {who.name}.")
    attitude = campaign.attitude(who)
    return cards.Ladder(
        who.name, rules.ladder, attitude, rules.cost(attitude), who.standing.progress, rules.resolves_at
    )


def journey(campaign: Campaign) -> cards.Journey:
    road = campaign.road
    miles, weather = min(road.walked, road.goal or road.walked), campaign.rules.travel.weathers[road.weather]
    return cards.Journey(road.journey, miles, road.goal, campaign.day.number, road.hours, weather, road.supplies)


def learned(campaign: Campaign, topic: str) -> cards.Facts:
    """All that the party has been told about a topic, in the order it was told."""
    findings = [f for scene in campaign.scenes.values() for t in scene.topics if t.name == topic for f in t.findings]
    if not (texts := tuple(fact.text or UNFILLED for finding in findings if finding.told for fact in finding.facts)):
        raise Refusal(f"The party has learned nothing about {topic} yet.")
    return cards.Facts(texts)


def read_aloud(campaign: Campaign, scene: int | None = None) -> cards.Reading:
    chosen = campaign.scene_or_live(scene)
    if not chosen.read_aloud:
        raise Refusal(f"{chosen.name} has no read-aloud text.")
    return cards.Reading(chosen.read_aloud)
