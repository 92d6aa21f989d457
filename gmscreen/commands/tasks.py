"""Verbs for checks, care, investigation, challenges and the senses."""

from typing import cast

from gmscreen import names
from gmscreen.commands import nouns
from gmscreen.commands.approach import Reader
from gmscreen.commands.trackers import by
from gmscreen.commands.verb import Meaning, Repeated, Verb, rolled
from gmscreen.commands.words import Words
from gmscreen.operations.care import Afflict, Diagnose, Kind, Mend, Recover, Stabilize, Treat
from gmscreen.operations.challenges import SetChallenge, TryChallenge
from gmscreen.operations.checks import Compare, RollCheck, RollDice
from gmscreen.operations.investigation import AddFact, FillBlank, Investigate
from gmscreen.operations.senses import Ask, CastRitual, Conceal, Detect, NewConversation
from gmscreen.rules.care import DAMAGE, KINDS
from gmscreen.rules.dice import expression


def check(words: Words) -> Meaning:
    who = nouns.who(words)
    skill = nouns.skill(words, who)
    reader = Reader(words, who, skill)
    return rolled(RollCheck(who, skill, approach=reader.approach), reader)


def _try(words: Words) -> Meaning:
    who, prepared = nouns.who(words), words.campaign.scene.prepared
    chosen = prepared[words.choose(((each.name, place) for place, each in enumerate(prepared)), "prepared check")]
    best = max(
        chosen.skills, key=lambda skill: sum(words.campaign.modifier(words.campaign.cast[w], skill) for w in who)
    )
    skill = words.try_one_of(chosen.skills, "skill", unless=("adv", "dis", "aid", "open")) or best
    reader = Reader(words, who, skill)
    return rolled(RollCheck(who, skill, chosen, approach=reader.approach), reader)


def _roll(words: Words) -> Meaning:
    parts, secret, times = list[str](), False, None
    start = words.span[1]
    while words.peek() or not parts:
        if words.accept("secret"):
            secret = True
        elif found := words.match(r"[x×](\d{1,9})"):
            times = int(found[1])
        else:
            parts.append(words.take("a dice expression"))
    words.span = start + 1, words.span[1]
    with words.marking():
        request = RollDice(expression(" ".join(parts)).text, secret)
    return request if times is None else Repeated(request, times)


def _kind(words: Words) -> Kind:
    return cast(Kind, words.one_of((*KINDS, DAMAGE), "kind of ailment"))


def _ailment(words: Words, of: int) -> str:
    who = words.campaign.cast[of]
    return words.one_of((ailment.name for ailment in who.health.ailments), f"ailment of {who.name}")


def _recover(words: Words) -> Meaning:
    who = nouns.one(words)
    ailment, reader = _ailment(words, who), Reader(words, [who], "Endurance")
    return rolled(Recover(who, ailment, approach=reader.approach), reader)


def _treat(words: Words) -> Meaning:
    who, patient = nouns.one(words), nouns.one(words)
    ailment, reader = _ailment(words, patient), Reader(words, [who], "Medicine")
    return rolled(Treat(who, patient, ailment, approach=reader.approach), reader)


def _diagnose(words: Words) -> Meaning:
    who = nouns.one(words)
    return Diagnose(who, _ailment(words, who), _kind(words), words.name("an ailment"))


def _topic(words: Words, *, by_prefix: bool) -> str:
    known = [topic.name for scene in words.campaign.scenes.values() for topic in scene.topics]
    words.offer(map(names.typed, known))
    return (words.try_one_of(known, "topic") if by_prefix else "") or words.name("a topic")


def _fact(words: Words) -> Meaning:
    topic, true = _topic(words, by_prefix=False), words.one_of(("true", "false"), "truth") == "true"
    return AddFact(topic, true, words.rest("the fact"))


def _investigate(words: Words) -> Meaning:
    who = nouns.one(words)
    skill, topic = nouns.skill(words, [who]), _topic(words, by_prefix=True)
    reader = Reader(words, [who], skill)
    source, reader.source = reader.source, ""
    return rolled(Investigate(who, skill, topic, source, approach=reader.approach), reader)


def _challenge(words: Words) -> Meaning:
    name, needs = words.name("a challenge"), words.whole("the successes needed")
    shared, target = words.accept("shared"), nouns.fixed_target(words)
    return SetChallenge(name, needs, bool(shared or words.accept("shared")), target)


def _attempt(words: Words) -> Meaning:
    who = nouns.who(words)
    challenge = words.one_of((each.name for each in words.campaign.scene.challenges), "challenge in this scene")
    skill = nouns.skill(words, who)
    reader = Reader(words, who, skill)
    return rolled(TryChallenge(who, challenge, skill, approach=reader.approach), reader)


def _ask(words: Words) -> Meaning:
    who = nouns.one(words)
    skill = words.try_one_of(words.rules.questions, "skill") or nouns.skill(words)
    words.offer(f"q{number}" for number, _ in enumerate(words.rules.questions.get(skill, ()), 1))
    question, reader = int(words.need(r"q(\d{1,9})", "a question, like q2")[1]), Reader(words, [who], skill)
    return rolled(Ask(who, skill, question, approach=reader.approach), reader)


def _conceal(words: Words) -> Meaning:
    return Conceal(words.name("a hidden thing"), int(words.need(r"dc(\d{1,9})", "one DC, like dc15")[1]))


CHECKS = (
    Verb("roll 4d6kh3+2", "Roll free dice.", _roll),
    Verb("try WHO CHECK [SKILL]", "Roll a prepared check of this scene.", _try),
    Verb("compare WHO ABILITY", "A contest without luck.", lambda words: Compare(nouns.who(words), nouns.skill(words))),
)
CARE = (
    Verb(
        "afflict WHO disease|injury|poison|damage NAME [TARGET]",
        "Start an ailment, or a vehicle's damage.",
        lambda words: Afflict(nouns.who(words), _kind(words), words.name("an ailment"), nouns.fixed_target(words)),
    ),
    Verb("diagnose WHO AILMENT KIND NAME", "Name an ailment caught on the road.", _diagnose),
    Verb("recover WHO NAME", "Roll Endurance against an ailment.", _recover),
    Verb("treat WHO PATIENT NAME", "Roll Medicine on an ailment.", _treat),
    Verb(
        "stabilize WHO PATIENT",
        "Tend the dying: Medicine, or Repair for a construct.",
        by(Stabilize, "Medicine", nouns.one),
    ),
    Verb("mend WHO VEHICLE", "Roll Repair on a vehicle under attack.", by(Mend, "Repair", nouns.one)),
)
TASKS = (
    Verb("fact TOPIC true|false TEXT", "Prepare a fact.", _fact),
    Verb("investigate WHO SKILL TOPIC [from:SOURCE]", "Spend downtime on a topic, and deal facts.", _investigate),
    Verb(
        "fill TOPIC TEXT",
        "Write a fact that was dealt blank.",
        lambda w: FillBlank(_topic(w, by_prefix=True), w.rest("the fact")),
    ),
    Verb("challenge NAME N [shared] [TARGET]", "Set up a lock, trap or contraption.", _challenge),
    Verb("attempt WHO NAME SKILL", "Roll towards a challenge.", _attempt),
    Verb("conceal NAME dc15", "Hide a thing in this scene.", _conceal),
    Verb("ask WHO insight|perception q2", "Roll for a set question.", _ask),
    Verb("conversation", "Begin a new conversation, with fresh Insight questions.", lambda words: NewConversation()),
    Verb("detect WHO", "Roll Arcana to detect magic.", by(Detect, "Arcana")),
    Verb("ritual WHO", "Roll Arcana for a ritual, which needs training.", by(CastRitual, "Arcana")),
)
