"""Prepared facts, and dealing them out (G6)."""

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.formatting import count
from gmscreen.model.campaign import Campaign
from gmscreen.model.log import Event
from gmscreen.model.road import Downtime
from gmscreen.model.scene import Fact, Finding, Scene, Topic
from gmscreen.operations.checks import note_failures
from gmscreen.operations.clock import Passed, pass_time, take_time
from gmscreen.operations.plan import Plan
from gmscreen.operations.planning import Planner
from gmscreen.operations.request import Context, Done, Request, done
from gmscreen.operations.rolling import Result, Rolling
from gmscreen.operations.scenes import put


def find_topic(campaign: Campaign, name: str, scene: int | None = None) -> tuple[Scene, Topic]:
    """A topic outlives its scene. One that nobody prepared is new, and belongs to this scene."""
    here, name = campaign.scene_or_live(scene), names.tidy(name, "A topic")
    for where in (here, *(campaign.scenes.values() if scene is None else ())):
        for topic in where.topics:
            if names.fold(topic.name) == names.fold(name):
                return where, topic
    return here, Topic(name)


def _with_topic(campaign: Campaign, scene: Scene, topic: Topic, instead_of: str = "") -> Campaign:
    return campaign.with_scene(replace(scene, topics=put(scene.topics, topic, instead_of)))


def _text(text: str) -> str:
    if not (text := names.prose(text)):
        raise Refusal("A fact needs some text.")
    return text


def _truth(fact: Fact) -> str:
    return f"{'True' if fact.true else 'False'}: {fact.text or '(a blank for you to fill)'}"


class NameTopic(Request, frozen=True):
    """Adds an empty topic, or renames the one called `instead_of`."""

    name: str
    instead_of: str = ""
    scene: int | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        scene, topic = find_topic(campaign, self.instead_of or self.name, self.scene)
        topic = replace(topic, name=names.tidy(self.name, "A topic"))
        return done(_with_topic(campaign, scene, topic, self.instead_of), "prep", f"Topic: {topic.name}")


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
        return done(campaign, "prep", f"A fact about {topic.name}", [_truth(fact)])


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
            told = _truth(facts[self.place])
        campaign = _with_topic(campaign, scene, replace(topic, facts=tuple(facts)))
        return done(campaign, "prep", f"A fact about {topic.name}", [told])


class FillBlank(Request, frozen=True):
    """Writes what the party was told. `at` is the finding and the fact; without it, the newest blank."""

    topic: str
    text: str
    at: tuple[int, int] | None = None
    scene: int | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        scene, topic = find_topic(campaign, self.topic, self.scene)
        findings = list(topic.findings)
        places = [(n, m) for n in reversed(range(len(findings))) for m in range(len(findings[n].facts))]
        blanks = [(n, m) for n, m in places if not findings[n].facts[m].text]
        at = self.at or next(iter(blanks), None)
        if at is None or at not in places:
            raise Refusal(f"{topic.name} has no blank to fill.")
        facts = list(findings[at[0]].facts)
        facts[at[1]] = replace(facts[at[1]], text=_text(self.text))
        finding = findings[at[0]] = replace(findings[at[0]], facts=tuple(facts))
        campaign = _with_topic(campaign, scene, replace(topic, findings=tuple(findings)))
        title = f"What {finding.who} learned about {topic.name}"
        event = Event("task", title, (_truth(facts[at[1]]),), topic=topic.name, facts=finding.facts, told=finding.told)
        return Done(campaign, event)


class Investigate(Rolling, frozen=True):
    who: int
    skill: str
    topic: str
    source: str = ""

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        rules = campaign.rules
        if not rules.investigates(self.skill):
            usual = dict.fromkeys(skill.partition(" (")[0] for skill in rules.skills if rules.investigates(skill))
            context.forbid(f"An investigation uses {names.either(usual)}, not {self.skill}.")
        return Planner(campaign, context, self.approach).single(self.who, self.skill, secret=True)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        (result,), (scene, topic) = results, find_topic(campaign, self.topic)
        true, false = campaign.rules.facts_dealt(result.outcome)
        wanted, facts, dealt = {True: true, False: false}, [], []
        for fact in topic.facts:
            if not fact.dealt and wanted[fact.true]:
                wanted[fact.true] -= 1
                dealt.append(fact)
                fact = replace(fact, dealt=True)
            facts.append(fact)
        dealt += [Fact("", truth) for truth, short in wanted.items() for _ in range(short)]
        context.dice.shuffle(dealt)
        told = not self.approach.secret
        finding = Finding(result.who.name, names.prose(self.source), campaign.clock, tuple(dealt), told)
        campaign = _with_topic(campaign, scene, replace(topic, facts=tuple(facts), findings=(*topic.findings, finding)))
        campaign, barred = note_failures(campaign, results, self.approach.task)
        campaign, time = self._downtime(campaign, context)
        tally = f"{true} of {count(len(dealt), 'fact')} true" if dealt else "Nothing is learned"
        title = f"{result.who.name} investigates {topic.name}" + (f" ({finding.source})" if finding.source else "")
        changes = (tally, *map(_truth, dealt), *barred, *time)
        return Done(campaign, Event("task", title, changes, topic=topic.name, facts=finding.facts, told=told))

    def _downtime(self, campaign: Campaign, context: Context) -> Passed:
        book = campaign.rules.book
        if "hours" not in book.names("investigation") or self.approach.seconds is not None:
            return take_time(campaign, campaign.rules.skill(self.skill).time, self.approach, context.dice)
        hours, now = book.number("investigation", "hours"), campaign.clock
        period = campaign.downtime if campaign.downtime.ended == now else Downtime(now, now)
        spent = {**period.spent, self.who: period.spent.get(self.who, 0) + hours * 3600}
        period = Downtime(period.began, period.began + max(spent.values()), spent)
        campaign, ended = pass_time(replace(campaign, downtime=period), period.ended - now)
        return campaign, [f"Time: {count(hours, 'hour')} of {campaign.cast[self.who].name}’s downtime", *ended]
