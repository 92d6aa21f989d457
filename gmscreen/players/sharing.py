"""The only place where private state becomes a card. Each is made afresh, from the campaign as it is now."""

from collections.abc import Mapping
from fractions import Fraction

from msgspec.structs import replace

from gmscreen import exact
from gmscreen.engine.measure import Settled, Total
from gmscreen.engine.plan import Plan
from gmscreen.engine.request import planning
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.features.travel.march import March
from gmscreen.features.travel.odds import outlook
from gmscreen.formatting import count, percent, signed
from gmscreen.model.actions import Action, Area
from gmscreen.model.campaign import Campaign
from gmscreen.model.campaign_record import THE_PARTY
from gmscreen.model.changes.stealth import NoticedBy
from gmscreen.model.changes.tables import RowRolled
from gmscreen.model.changes.tasks import FactsDealt
from gmscreen.model.contests import CONTEST_WORDS
from gmscreen.model.draws import Role
from gmscreen.model.events import Event
from gmscreen.model.rolls import Roll
from gmscreen.model.scene import Fact, Topic
from gmscreen.model.secrecy import is_secret, unseen_ids
from gmscreen.names import listed
from gmscreen.odds import curves, rolls
from gmscreen.odds.question import Odds, Question, ask
from gmscreen.odds.spread import chances
from gmscreen.players import cards
from gmscreen.players.secrets import PublicRoll, as_known, public_campaign, public_roll, public_rolls, was_known
from gmscreen.players.texts import comments_removed, public_text
from gmscreen.prose.formatted import formatted
from gmscreen.rules.outcome import LOSE, WIN, Outcome

UNFILLED = "…"
_SECRET = "That roll is secret, so it cannot be shown to the players."


@comments_removed
def result(campaign: Campaign, event: Event) -> cards.ResultCard | cards.FactsCard:
    """The card of an event's rolls. An investigation gives its texts alone: the grade would tell how many are true."""
    if dealt := event.first_of(FactsDealt):
        if not dealt.told:
            raise Refusal(_SECRET)
        return cards.FactsCard(fact_texts(dealt.facts, dealt.unfinished))
    public = public_rolls(event, unseen_ids(campaign))
    if not public:
        raise Refusal(_SECRET)
    return cards.ResultCard(tuple(_shown(campaign, event, roll) for roll in public))


@comments_removed
def table_row(event: Event | None) -> cards.ReadingCard:
    """The words of the row that was rolled, without its table or its die. Only the GM's asking makes this card."""
    rolled = event and event.first_of(RowRolled)
    if not rolled or len(rolled.texts) != 1:
        raise Refusal("The last step came to no one row of a table, so there is none to show.")
    return cards.ReadingCard(rolled.texts[0])


def answered(campaign: Campaign, event: Event | None) -> cards.Card:
    """The card for the Show button of an action's answer: the journey or the result."""
    if event and (event.action is Action.MARCH or (event.area is Area.TRAVEL and not event.rolls)):
        return journey(campaign)
    if event is None or not (event.rolls or event.first_of(FactsDealt)):
        raise Refusal("The answer tells of no roll or journey, so there is nothing to show.")
    return result(campaign, event)


def _contest_word(campaign: Campaign, event: Event, roll: Roll, outcome: Outcome) -> str:
    words = CONTEST_WORDS.get(event.action)
    if words is None:
        return outcome.label
    if roll.role is Role.OPPONENT:
        return words.opponent_won if outcome.success else words.opponent_lost
    if outcome.success:
        return words.won
    if event.area is not Area.STEALTH or event.action is Action.SEARCH:
        return words.lost
    unseen = unseen_ids(campaign)
    watchers = {who for who in roll.lost_to if was_known(who, unseen)}
    if not watchers:
        return "In view"
    if not campaign.rules.stealth.hearing:
        return words.lost
    noticings = [each for each in event.all_of(NoticedBy) if each.hider in (None, roll.who)]
    return "Only heard" if any(watchers.issubset(each.only_heard_by) for each in noticings) else "Seen"


def fact_texts(facts: tuple[Fact, ...], unfinished: bool) -> tuple[str, ...]:
    """The texts of facts. Blanks beside prepared facts would mark the false ones, so all wait until all are written."""
    return tuple(UNFILLED if unfinished else public_text(fact.text) or UNFILLED for fact in facts)


def _shown(campaign: Campaign, event: Event, roll: Roll) -> cards.Shown:
    outcome = roll.outcome or Outcome("", "")
    if outcome in (WIN, LOSE):
        outcome = replace(outcome, label=_contest_word(campaign, event, roll, outcome))
    return cards.Shown(roll.who.name, roll.skill, roll.total, outcome.key, outcome.label, outcome.tone)


@comments_removed
def odds(campaign: Campaign, question: Question) -> cards.OddsCard | cards.CurvesCard:
    request = question.request
    if not isinstance(request, Rolling):
        measure = request.measure(campaign, question.times)
        if not isinstance(measure, Total) or measure.secret:
            raise Refusal(_SECRET)
        found = ask(campaign, request, question.times)
        return _whole(found.subject, "Total", found)
    public = public_roll(campaign, request, question.force)
    plan = public.plan
    skills = listed(dict.fromkeys(attempt.check.skill for attempt in plan.rollers))
    if plan.secret_target and request.area is Area.FIGHT:  # An enemy's curve would give its bonus away.
        plan = replace(plan, rollers=tuple(attempt for attempt in plan.rollers if attempt.who.with_party))
    if plan.secret or plan.secret_target:
        return _curves(public.campaign, plan, skills)
    if plan.rollers and isinstance(public.request.measure(public.campaign, question.times), Settled):
        raise Refusal("That roll has no target, so it has no odds to show.")
    if public.request.shown_by_roller and question.times == 1:
        return _by_roller(public, skills)
    # The subject names targets and opponents, so the card has words of its own.
    found = ask(public.campaign, public.request, question.times, question.force)
    title = public.request.title(public.campaign, question.times) or skills or campaign.rules.roles.stealth
    who = listed(dict.fromkeys(attempt.who.name for attempt in plan.rollers))
    return _whole(title, who if public.request.has_choice_of_roller else THE_PARTY, found)


def _shares(found: Mapping[Outcome, Fraction]) -> tuple[cards.Share, ...]:
    return tuple(cards.Share(each.key, exact.write(likely), each.label, each.tone) for each, likely in found.items())


def _whole(title: str, who: str, found: Odds) -> cards.OddsCard:
    subtitle = f"{percent(found.headline)} {found.event}"
    if found.meaning:
        subtitle += f". The bars are {found.meaning}."
    return cards.OddsCard(title, subtitle, (cards.Bar(who, "", _shares(found.shares), exact.write(found.headline)),))


def _by_roller(public: PublicRoll, skills: str) -> cards.OddsCard:
    campaign, request, plan = public
    order = (LOSE, WIN) if plan.contest else campaign.rules.outcomes
    bars = []
    for attempt, spread in zip(plan.rollers, rolls.outcomes(campaign.rules, plan), strict=True):
        likely = chances(spread)
        found = {outcome: likely.get(outcome, Fraction(0)) for outcome in order}
        headline = exact.write(curves.success(found))
        bars.append(cards.Bar(attempt.who.name, signed(attempt.check.modifier), _shares(found), headline))
    what = "chance to win" if plan.contest else "chance to succeed"
    if title := request.title(campaign, 1):
        return cards.OddsCard(title, f"{skills} · {what}", tuple(bars), by_roller=True)
    return cards.OddsCard(skills, what, tuple(bars), by_roller=True)


def _curves(campaign: Campaign, plan: Plan, skills: str) -> cards.CurvesCard:
    """The chance at every target. It is titled by its skill, since a secret check's name may be the secret."""
    rules = campaign.rules
    if not plan.rollers:
        raise Refusal("With its target secret, that has no roll to show.")
    lines = []
    for attempt in plan.rollers:
        along = curves.across(rules, plan, attempt).values()
        lines.append(cards.Curve(attempt.who.name, tuple(exact.write(curves.success(each)) for each in along)))
    scale = rules.target_word if rules.target_word.isupper() else rules.target_word.lower()
    return cards.CurvesCard(
        skills, f"Chance to succeed, at any {scale}", rules.target_word, tuple(rules.scale), tuple(lines)
    )


@comments_removed
def ladder(campaign: Campaign, npc: int) -> cards.LadderCard:
    who = as_known(campaign.character(npc))
    rules = campaign.rules.talk
    if who.pc:
        raise Refusal(f"{who.name} is a PC, and has no ladder.")
    if is_secret(campaign, who):
        raise Refusal(f"The players have not seen {who.name}.")
    attitude = campaign.attitude(who)
    progress = who.standing.progress
    return cards.LadderCard(
        who.name, rules.ladder, attitude, rules.cost(attitude), progress, rules.resolves_at, rules.tone(attitude)
    )


@comments_removed
def journey(campaign: Campaign) -> cards.JourneyCard:
    """The journey's card, with the miles that the party believes it has come."""
    road = campaign.road
    miles = min(road.walked, road.goal or road.walked)
    weather = campaign.rules.travel.weathers[road.weather]
    day = campaign.day.number
    return cards.JourneyCard(
        road.journey, miles, road.goal, day, road.hours, weather, road.supplies, days_out=road.days_out(day)
    )


def road_ahead(campaign: Campaign) -> cards.JourneyCard:
    """The journey's card, with the risk of marching on, for a party that believes itself on course."""
    campaign = public_campaign(campaign)
    card = journey(campaign)
    if campaign.road.arrived or not campaign.party:
        return card
    left = max(0, campaign.rules.travel.free_hours - campaign.road.hours)
    try:
        ahead = outlook(campaign, planning(force=True), March(left + 1 if left else 2))
    except Refusal:
        return card
    if left:
        risks = {f"by hour {ahead[-1].hour}": ahead[-1]}
        if ahead[-2].anyone:
            risks = {f"in {count(left, 'more hour')}": ahead[-2], **risks}
    else:
        risks = {"in 1 more hour": ahead[0], "in 2 more hours": ahead[1]}
    return replace(card, risks=tuple(cards.Risk(when, exact.write(by.anyone)) for when, by in risks.items()))


def told_about(topic: Topic) -> list[str]:
    told = [finding for finding in topic.findings if finding.told]
    return [text for finding in told for text in fact_texts(finding.facts, topic.is_unfinished(finding))]


def learned(campaign: Campaign, name: str) -> cards.FactsCard:
    """All that the party has been told about a topic, in the order it was told."""
    topics = [topic for scene in campaign.scenes.values() for topic in scene.topics if topic.name == name]
    texts = tuple(text for topic in topics for text in told_about(topic))
    if not texts:
        raise Refusal(f"The party has learned nothing about {name} yet.")
    return cards.FactsCard(texts)


def read_aloud(campaign: Campaign, scene: int | None = None, passage: int = 0) -> cards.ReadingCard:
    """The card of one passage. A scene's read-aloud text comes first, and then those marked in its notes."""
    chosen = campaign.scene_or_live(scene)
    room = formatted(chosen.read_aloud, chosen.notes)
    passages = room.passages
    if passage >= len(passages) or not passages[passage]:
        raise Refusal(f"{chosen.name} has no read-aloud text.")
    return cards.ReadingCard(passages[passage], tuple(cards.Stretch(*words) for words in room.styled(passage)))


def next_reading(campaign: Campaign, shown: cards.Card) -> cards.ReadingCard:
    """The passage after the one on show, or else the first."""
    passages = formatted(campaign.scene.read_aloud, campaign.scene.notes).passages
    texts = list(dict.fromkeys(filter(None, passages)))
    if not texts:
        return read_aloud(campaign)
    place = 0
    if isinstance(shown, cards.ReadingCard) and shown.text in texts:
        place = (texts.index(shown.text) + 1) % len(texts)
    return read_aloud(campaign, passage=passages.index(texts[place]))
