"""Verbs for wounds, conditions, effects, ailments, the dying and damaged vehicles."""

from typing import get_args

from msgspec.structs import replace

from gmscreen import names
from gmscreen.engine.approach import Given
from gmscreen.features.care.ailments import AddSymptom, Afflict, Diagnose, Mend, Recover, Treat
from gmscreen.features.care.dying import DeathSave, DeathSavesToTheEnd
from gmscreen.features.care.effects import SetCondition, SetEffect
from gmscreen.features.care.first_aid import Stabilize
from gmscreen.features.care.hit_dice import HitDice, RestWithHitDice
from gmscreen.features.care.massive_damage import MassiveDamageSave
from gmscreen.features.care.perils import AddPerilSymptom, ClearPerils, SetPeril
from gmscreen.features.care.wounds import Heal, Hurt, SaveForHalf, ShortRest, SpendSurge
from gmscreen.grammar import nouns
from gmscreen.grammar.roll_words import EXTRA_DICE, Reader
from gmscreen.grammar.verb import Parsed, Verb, rolled
from gmscreen.grammar.words import Words, as_name
from gmscreen.model.character import Until
from gmscreen.rules.care import DAMAGE, KINDS
from gmscreen.rules.check import ExtraDice, RollKind
from gmscreen.rules.conditions import INITIATIVE
from gmscreen.rules.health import AilmentKind, RoadAilment, Symptom


def _kind(words: Words) -> AilmentKind:
    return words.choose(((kind, kind) for kind in (*KINDS, DAMAGE)), "kind of ailment")


def _ailment_of(words: Words, who: int) -> str:
    """Takes the name of an ailment that this character has."""
    patient = words.campaign.cast[who]
    ailments = [ailment.name for ailment in patient.health.ailments]
    return words.one_of(ailments, f"ailment of {patient.name}")


def _afflict(words: Words) -> Parsed:
    who = nouns.who(words)
    kind = _kind(words)
    name = words.name("an ailment")
    target = nouns.fixed_target(words)
    return Afflict(who, kind, name, target)


def _diagnose(words: Words) -> Parsed:
    who = nouns.one(words)
    ailment = _ailment_of(words, who)
    kind = _kind(words)
    new_name = words.name("an ailment")
    return Diagnose(who, ailment, kind, new_name)


def _peril(words: Words) -> Parsed:
    if words.accept("none"):
        return ClearPerils()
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


def _symptom(words: Words) -> Parsed:
    if words.accept("road"):
        known = words.campaign.road.ailments
        old = words.choose(((each.name, each) for each in known), "ailment of this road")
        return AddPerilSymptom(old.name, _one_symptom(words))
    who = nouns.one(words)
    return AddSymptom(who, _ailment_of(words, who), _one_symptom(words))


def _recover(words: Words) -> Parsed:
    who = nouns.one(words)
    ailment = _ailment_of(words, who)
    reader = Reader(words, [who], words.rules.roles.endurance)
    return rolled(Recover(who, ailment, approach=reader.approach), reader)


def _treat(words: Words) -> Parsed:
    who = nouns.one(words)
    patient = nouns.one(words)
    ailment = _ailment_of(words, patient)
    reader = Reader(words, [who], words.rules.roles.medicine)
    return rolled(Treat(who, patient, ailment, approach=reader.approach), reader)


def _stabilize(words: Words) -> Parsed:
    who = nouns.one(words)
    patient = nouns.one(words)
    reader = Reader(words, [who], words.rules.roles.first_aid)
    return rolled(Stabilize(who, patient, approach=reader.approach), reader)


def _mend(words: Words) -> Parsed:
    who = nouns.one(words)
    vehicle = nouns.one(words)
    reader = Reader(words, [who], words.rules.roles.repair)
    return rolled(Mend(who, vehicle, approach=reader.approach), reader)


_AMOUNT = r"\d{1,9}|\d*d[\d%]\S*"


_HIT_DICE = r"(?P<count>\d{1,3})(?:d(?P<sides>\d{1,3}))?(?:(?P<sign>[:=])(?P<given>\d{1,4}(?:,\d{1,4})*))?"
_UNTIL = rf"until:(?P<end>scene|rest|next|{nouns.SPAN})"


def _living_who(words: Words) -> nouns.Who:
    """Takes a word that names characters, where "party" includes the dying and the stable."""
    living = tuple(pc.id for pc in words.campaign.party_with_fallen if pc.health.life != "dead")
    return living if living and words.accept("party") else nouns.who(words)


def _amount(words: Words) -> str:
    return words.need(_AMOUNT, "a number or dice, like 7 or 2d6+1")[0]


def _exception(words: Words, who: nouns.Who, word: str) -> str:
    traits = (trait for each in who for trait in words.campaign.repertoire(words.campaign.cast[each]).damage_traits)
    known = [(trait.exception, trait.exception) for trait in traits if trait.exception]
    with words.marking():
        return names.pick(as_name(word), known, "exception to a resistance")


def _hurt(words: Words) -> Parsed:
    who = _living_who(words)
    amount = _amount(words)
    damage_type = ""
    marks = set()
    exceptions: tuple[str, ...] = ()
    while words.peek() and words.next not in ("save", "force"):
        if mark := words.accept("critical", "crit", "half"):
            marks.add(mark)
        elif found := words.match(r"by:(?P<exception>.+)"):
            exceptions += (_exception(words, who, found["exception"]),)
        elif damage_type:
            break
        else:
            damage_type = words.need(r"[a-z]+(?:-[a-z]+)*", "a damage type, like fire")[0].lower()
    words.offer(("critical", "half"))
    if not words.accept("save"):
        return Hurt(
            who,
            amount,
            half="half" in marks,
            damage_type=damage_type,
            critical=bool(marks - {"half"}),
            exceptions=exceptions,
        )
    if marks:
        words.refuse("Damage that allows a save is neither a critical nor already halved.")
    saves = words.rules.saves
    skill = saves[0] if len(saves) == 1 else nouns.skill(words, who)
    reader = Reader(words, who, skill)
    return rolled(
        SaveForHalf(who, skill, amount, damage_type=damage_type, exceptions=exceptions, approach=reader.approach),
        reader,
    )


def _heal(words: Words) -> Parsed:
    who = _living_who(words)
    return Heal(who, _amount(words))


def _death_save(words: Words) -> Parsed:
    who = _living_who(words)
    if words.accept("to-the-end"):
        dying = tuple(each for each in who if words.campaign.cast[each].health.dying)
        return DeathSavesToTheEnd(dying or who)
    roller = words.campaign.cast[nouns.only(words.campaign, who)]
    reader = Reader(words, sides=words.rules.life.death_save(roller.body).die)
    return rolled(DeathSave(roller.id, approach=reader.approach), reader)


def _massive_damage(words: Words) -> Parsed:
    who = _living_who(words)
    reader = Reader(words)
    return rolled(MassiveDamageSave(who, approach=reader.approach), reader)


def _second_wind(words: Words) -> Parsed:
    return SpendSurge(nouns.one(words), second_wind=True)


def _surge(words: Words) -> Parsed:
    return SpendSurge(nouns.one(words))


def _short_rest(words: Words) -> Parsed:
    spent = []
    while words.peek() and words.next != "force":
        who = nouns.who(words)
        found = words.need(_HIT_DICE, "Hit Dice, like 2, 2d8, 2d8:7,3 or 2d8=10")
        numbers = (found["given"] or "").split(",")
        given = tuple(Given(int(number), called=found["sign"] == "=") for number in numbers if number)
        spent += [HitDice(each, int(found["count"]), int(found["sides"] or 0), given) for each in who]
    return RestWithHitDice(tuple(spent)) if spent else ShortRest()


def _condition(words: Words) -> Parsed:
    who = _living_who(words)
    name = words.one_of(words.rules.conditions, "condition")
    if words.accept("off"):
        return SetCondition(who, name, on=False)
    source = nouns.one(words) if words.accept("by") else None
    return replace(_lasting(words, who, name), source=source)


def _lasting(words: Words, who: nouns.Who, name: str) -> SetCondition:
    """Takes the words that say how long a condition lasts."""
    words.offer(("until:1round", "until:next", "until:scene", "until:rest"))
    if not words.next.startswith("until:"):
        return SetCondition(who, name)
    end = words.need(_UNTIL, "until:3rounds, until:next, until:scene or until:rest")["end"].lower()
    if end == "next":
        has_name = words.peek() and names.fold(words.next) != "force"
        return SetCondition(who, name, to_next_turn_of=nouns.one(words) if has_name else who[0])
    if end in ("scene", "rest"):
        return SetCondition(who, name, until="scene" if end == "scene" else "rest")
    return SetCondition(who, name, seconds=nouns.seconds(end))


_EFFECT_ENDING = rf"until:(?P<end>scene|rest|{nouns.SPAN})"  # until:scene, until:rest or until:2h


def _effect(words: Words) -> Parsed:
    who = () if words.accept("scene") else nouns.who(words)
    name = words.name("an effect")
    if words.accept("off"):
        return SetEffect(who, name, None)
    dice = None
    if found := words.match(EXTRA_DICE):
        dice = ExtraDice(int(found["count"] or 1), int(found["sides"]), int(f"{found['sign']}1"))
    value = 0 if dice else words.whole("the effect")
    skills = []
    end = ""
    while words.peek() and words.next != "force":
        if words.next.startswith("until:"):
            found = words.need(_EFFECT_ENDING, "until:scene, until:rest or a time like until:2h")
            end = found["end"].lower()
        elif kind := words.accept(*get_args(RollKind)):
            skills.append(kind)
        elif words.accept("initiative"):
            skills.append(INITIATIVE)
        else:
            skills.append(nouns.skill(words, who))
    words.offer(names.typed(skill) for skill in words.rules.skills)
    words.offer(("until:scene", "until:rest"))

    until: Until = ""
    seconds = None
    if end == "scene":
        until = "scene"
    elif end == "rest":
        until = "rest"
    elif end:
        seconds = nouns.seconds(end)
    return SetEffect(who, name, value, tuple(dict.fromkeys(skills)), until, seconds, dice=dice)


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
    Verb(
        "effect WHO|scene NAME -2|+1d4|off [SKILL|checks|saves|attacks...] [until:scene|rest|2h]",
        "Start or end a lasting effect.",
        _effect,
    ),
    Verb(
        "hurt WHO N|DICE [TYPE] [by:EXCEPTION] [critical] [half|save SAVE]",
        "Deal damage, or roll saves for half of it.",
        _hurt,
    ),
    Verb("heal WHO N|DICE", "Heal hit points.", _heal),
    Verb(
        "death-save WHO [FACE|to-the-end]",
        "Roll for the dying, with the words of any save. In Classic it is a bare d%.",
        _death_save,
    ),
    Verb("massive-damage WHO", "Roll the save that 50 damage at once calls for, in Classic.", _massive_damage),
    Verb("second-wind WHO", "Spend a surge, once between rests.", _second_wind),
    Verb("surge WHO", "Spend a healing surge.", _surge),
    Verb("short-rest [WHO 2d8[:FACES|=SUM]]...", "Take a short rest. In Fifth, spend these Hit Dice.", _short_rest),
    Verb(
        "condition WHO NAME [by WHO] [until:3rounds|until:next [WHO]|off]",
        "Give or end a condition. With until:next it lasts to the end of the next turn.",
        _condition,
    ),
)
