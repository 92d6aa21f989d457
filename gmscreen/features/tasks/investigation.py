"""Prepared facts, and dealing them out."""

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.engine.clock import HOUR, Changed, pass_time, take_time
from gmscreen.engine.plan import Plan
from gmscreen.engine.planner import Planner
from gmscreen.engine.request import Context, Done, Request, done
from gmscreen.engine.rolling import Solo
from gmscreen.engine.throwing import Result
from gmscreen.errors import Refusal
from gmscreen.features.checks.retries import note_failures
from gmscreen.features.tasks import words as wording
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.common import Said
from gmscreen.model.changes.tasks import FactsDealt, TookDowntime
from gmscreen.model.named import named
from gmscreen.model.named_parts import put
from gmscreen.model.road import Downtime
from gmscreen.model.scene import Fact, Finding, Scene, Topic
from gmscreen.rules.ruleset import FactsEarned
from gmscreen.rules.sheet import family


def find_topic(campaign: Campaign, name: str, scene: int | None = None) -> tuple[Scene, Topic]:
    """Finds a topic by name, in any scene. One that nobody prepared is new, and belongs to this scene."""
    here = campaign.scene_or_live(scene)
    name = names.tidy(name, "A topic")
    others = campaign.scenes.values() if scene is None else ()
    for where in (here, *others):
        for topic in where.topics:
            if names.fold(topic.name) == names.fold(name):
                return where, topic
    return here, Topic(name)


def investigating(campaign: Campaign) -> list[str]:
    """The skills with which the party could investigate."""
    rules = campaign.rules
    return [skill for skill in rules.skills_of(*(pc.sheet for pc in campaign.party)) if rules.investigates(skill)]


def _with_topic(campaign: Campaign, scene: Scene, topic: Topic, instead_of: str = "") -> Campaign:
    return campaign.with_scene(replace(scene, topics=put(scene.topics, topic, instead_of)))


def _text(text: str) -> str:
    text = names.prose(text)
    if not text:
        raise Refusal("A fact needs some text.")
    return text


def _dealt(topic: Topic, finding: Finding) -> FactsDealt:
    return FactsDealt(topic.name, finding.facts, finding.told, topic.is_unfinished(finding))


class NameTopic(Request, frozen=True):
    """Adds an empty topic, or renames the one called `instead_of`."""

    name: str
    instead_of: str = ""
    scene: int | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        scene, topic = find_topic(campaign, self.instead_of or self.name, self.scene)
        topic = replace(topic, name=names.tidy(self.name, "A topic"))
        return done(_with_topic(campaign, scene, topic, self.instead_of), Action.TOPIC, subject=topic.name)


class AddFact(Request, frozen=True):
    topic: str
    true: bool
    text: str
    scene: int | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        scene, topic = find_topic(campaign, self.topic, self.scene)
        fact = Fact(_text(self.text), self.true)
        limits.at_most("facts in a topic", len(topic.facts) + 1, limits.COPIES)
        campaign = _with_topic(campaign, scene, replace(topic, facts=(*topic.facts, fact)))
        return done(campaign, Action.FACT, subject=topic.name, changes=[Said(wording.fact(fact))])


class EditFact(Request, frozen=True):
    """Rewrites a prepared fact. A text of None removes it."""

    topic: str
    place: int
    true: bool
    text: str | None
    scene: int | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        scene, topic = find_topic(campaign, self.topic, self.scene)
        facts = list(topic.facts)
        if not 0 <= self.place < len(facts):
            raise Refusal(f"{topic.name} has no such fact.")
        if self.text is None:
            told = f"Removed: {facts.pop(self.place).text}"
        else:
            facts[self.place] = replace(facts[self.place], text=_text(self.text), true=self.true)
            told = wording.fact(facts[self.place])
        campaign = _with_topic(campaign, scene, replace(topic, facts=tuple(facts)))
        return done(campaign, Action.FACT, subject=topic.name, changes=[Said(told)])


class FillBlank(Request, frozen=True):
    """Writes what the party was told. `at` is which finding and which fact; without it, the newest blank."""

    topic: str
    text: str
    at: tuple[int, int] | None = None
    scene: int | None = None
    true: bool | None = None  # what the blank must be, so that a correction never turns a lie into a truth
    over: str | None = None  # the text that it replaced, so that a correction never has it overwrite another fact

    def as_logged(self, campaign: Campaign) -> "FillBlank":
        _, topic = find_topic(campaign, self.topic, self.scene)
        number, place = self._blank(topic)
        fact = topic.findings[number].facts[place]
        return replace(self, true=fact.true, over=fact.text)

    def play(self, campaign: Campaign, context: Context) -> Done:
        scene, topic = find_topic(campaign, self.topic, self.scene)
        number, place = self._blank(topic)
        findings = list(topic.findings)
        facts = list(findings[number].facts)
        facts[place] = replace(facts[place], text=_text(self.text))
        finding = replace(findings[number], facts=tuple(facts))
        findings[number] = finding
        campaign = _with_topic(campaign, scene, replace(topic, findings=tuple(findings)))
        changes = (Said(wording.fact(facts[place])), replace(_dealt(topic, finding), listed=False))
        return done(campaign, Action.FILL_BLANK, subject=topic.name, detail=finding.who, changes=changes)

    def _blank(self, topic: Topic) -> tuple[int, int]:
        """Which finding and which fact. A correction may have moved the fact from `at`, and then its like is taken."""
        fitting = [
            (number, place)
            for number, finding in reversed(list(enumerate(topic.findings)))
            for place, fact in enumerate(finding.facts)
            if self._fits(fact, (number, place))
        ]
        if self.at is not None:
            at = self.at
            fitting.sort(key=lambda each: (each != at, each[0] != at[0]))
        if fitting:
            return fitting[0]
        kind = {None: "", True: "true ", False: "false "}[self.true]
        raise Refusal(f"{topic.name} has no {kind}blank to fill.")

    def _fits(self, fact: Fact, at: tuple[int, int]) -> bool:
        if self.true not in (None, fact.true):
            return False
        if self.at is None:
            return not fact.text
        return self.at == at if self.over is None else fact.text in ("", self.over)


class Investigate(Solo, frozen=True):
    """Spends downtime on a topic, and deals true and false facts by the outcome."""

    skill: str
    topic: str
    source: str = ""

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        rules = campaign.rules
        if not rules.investigates(self.skill):
            usual = dict.fromkeys(family(skill) for skill in rules.skills if rules.investigates(skill))
            context.forbid(f"An investigation uses {names.either(usual)}, not {self.skill}.")
        return Planner(campaign, context, self.approach).single(self.who, self.skill, secret=True)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        (result,) = results
        scene, topic = find_topic(campaign, self.topic)
        topic, drawn = _draw_facts(topic, campaign.rules.facts_earned(result.outcome))
        shuffled = tuple(drawn[place] for place in context.dice.order(len(drawn)))
        finding = Finding(result.who.name, names.prose(self.source), campaign.clock, shuffled, not self.approach.secret)
        campaign = _with_topic(campaign, scene, replace(topic, findings=(*topic.findings, finding)))
        campaign, barred = note_failures(campaign, results, self.approach.task)
        campaign, time = self._take_downtime(campaign, context)
        changes = [_dealt(topic, finding), *barred, *time]
        return done(
            campaign, Action.INVESTIGATE, [result.who], subject=topic.name, detail=finding.source, changes=changes
        )

    def is_repeatable(self, campaign: Campaign) -> bool:
        """A stray die would cost hours, and deal more facts."""
        return False

    def _take_downtime(self, campaign: Campaign, context: Context) -> Changed:
        hours = campaign.rules.downtime_hours
        if hours is None or self.approach.seconds is not None:
            return take_time(campaign, campaign.rules.skill(self.skill).time, self.approach, context.dice)
        now = campaign.clock
        period = campaign.downtime if campaign.downtime.ended == now else Downtime(now, now)
        spent = {**period.spent, self.who: period.spent.get(self.who, 0) + hours * HOUR}
        period = Downtime(period.began, period.began + max(spent.values()), spent)
        campaign, ended = pass_time(replace(campaign, downtime=period), period.ended - now)
        return Changed(campaign, [TookDowntime(named(campaign.cast[self.who]), hours), *ended])


def _draw_facts(topic: Topic, earned: FactsEarned) -> tuple[Topic, list[Fact]]:
    """The topic with its next facts marked as dealt, and those facts. A shortage is made up with blanks."""
    wanted = {True: earned.true, False: earned.false}
    facts = []
    drawn = []
    for fact in topic.facts:
        if not fact.dealt and wanted[fact.true]:
            wanted[fact.true] -= 1
            drawn.append(fact)
            fact = replace(fact, dealt=True)
        facts.append(fact)
    for truth, short in wanted.items():
        drawn += [Fact("", truth) for _ in range(short)]
    return replace(topic, facts=tuple(facts)), drawn
