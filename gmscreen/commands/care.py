"""Verbs for ailments, the dying and damaged vehicles."""

from gmscreen.commands import nouns
from gmscreen.commands.approach import Reader
from gmscreen.commands.verb import Meaning, Verb, rolled
from gmscreen.commands.words import Words, as_name
from gmscreen.operations.care import AddSymptom, Afflict, Diagnose, Mend, Recover, Stabilize, Treat
from gmscreen.operations.road import AddPerilSymptom, SetPeril, SetRoad
from gmscreen.rules.care import DAMAGE, KINDS
from gmscreen.rules.health import AilmentKind, RoadAilment, Symptom


def _kind(words: Words) -> AilmentKind:
    return words.choose(((kind, kind) for kind in (*KINDS, DAMAGE)), "kind of ailment")


def _ailment_of(words: Words, who: int) -> str:
    """Takes the name of an ailment that this character has."""
    patient = words.campaign.cast[who]
    ailments = [ailment.name for ailment in patient.health.ailments]
    return words.one_of(ailments, f"ailment of {patient.name}")


def _afflict(words: Words) -> Meaning:
    who = nouns.who(words)
    kind = _kind(words)
    name = words.name("an ailment")
    target = nouns.fixed_target(words)
    return Afflict(who, kind, name, target)


def _diagnose(words: Words) -> Meaning:
    who = nouns.one(words)
    ailment = _ailment_of(words, who)
    kind = _kind(words)
    new_name = words.name("an ailment")
    return Diagnose(who, ailment, kind, new_name)


def _peril(words: Words) -> Meaning:
    if words.accept("none"):
        return SetRoad(ailments=())
    kind = _kind(words)
    return SetPeril(RoadAilment(words.name("an ailment"), kind))


def _one_symptom(words: Words) -> Symptom:
    stage = words.whole("the stage")
    text = as_name(words.take("a text"))
    value = words.match(r"[+-]\d{1,9}")
    skills = []
    while value and (skill := words.try_one_of(words.rules.skills, "skill", unless=("force",))):
        skills.append(skill)
    return Symptom(stage, text, int(value[0]) if value else 0, tuple(skills))


def _symptom(words: Words) -> Meaning:
    if words.accept("road"):
        known = words.campaign.road.ailments
        old = words.choose(((each.name, each) for each in known), "ailment of this road")
        return AddPerilSymptom(old.name, _one_symptom(words))
    who = nouns.one(words)
    return AddSymptom(who, _ailment_of(words, who), _one_symptom(words))


def _recover(words: Words) -> Meaning:
    who = nouns.one(words)
    ailment = _ailment_of(words, who)
    reader = Reader(words, [who], words.rules.roles.endurance)
    return rolled(Recover(who, ailment, approach=reader.approach), reader)


def _treat(words: Words) -> Meaning:
    who = nouns.one(words)
    patient = nouns.one(words)
    ailment = _ailment_of(words, patient)
    reader = Reader(words, [who], words.rules.roles.medicine)
    return rolled(Treat(who, patient, ailment, approach=reader.approach), reader)


def _stabilize(words: Words) -> Meaning:
    who = nouns.one(words)
    patient = nouns.one(words)
    reader = Reader(words, [who], words.rules.roles.first_aid)
    return rolled(Stabilize(who, patient, approach=reader.approach), reader)


def _mend(words: Words) -> Meaning:
    who = nouns.one(words)
    vehicle = nouns.one(words)
    reader = Reader(words, [who], words.rules.roles.repair)
    return rolled(Mend(who, vehicle, approach=reader.approach), reader)


VERBS = (
    Verb(
        "afflict WHO disease|injury|poison|damage NAME [TARGET]", "Start an ailment, or a vehicle's damage.", _afflict
    ),
    Verb("diagnose WHO AILMENT KIND NAME", "Name an ailment caught on the road.", _diagnose),
    Verb("peril KIND NAME|none", "List an ailment that a failed hour may bring, or empty the list.", _peril),
    Verb("symptom WHO|road AILMENT STAGE TEXT [-2 [SKILL…]]", "Give a stage a text and an effect.", _symptom),
    Verb("recover WHO NAME", "Roll Endurance against an ailment.", _recover),
    Verb("treat WHO PATIENT NAME", "Roll Medicine on an ailment.", _treat),
    Verb("stabilize WHO PATIENT", "Tend the dying: Medicine, or Repair for a construct.", _stabilize),
    Verb("mend WHO VEHICLE", "Roll Repair on a vehicle under attack.", _mend),
)
