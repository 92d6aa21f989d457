"""The verbs that give a character a power, and use one."""

from typing import Any

from msgspec.structs import replace

from gmscreen.engine.approach import Approach, Given
from gmscreen.engine.request import planning
from gmscreen.features.fight import aiming, power_dice
from gmscreen.features.fight.own_powers import GivePower, RemovePower
from gmscreen.features.fight.powers import UsePower
from gmscreen.features.fight.spells import CastSpell
from gmscreen.grammar import nouns
from gmscreen.grammar.roll_words import NUMBERS, Reader, given_dice
from gmscreen.grammar.verb import Parsed, Verb, rolled
from gmscreen.grammar.words import Words
from gmscreen.model.character import Character
from gmscreen.model.powers import Inflicted, Multiattack, Power, PowerSave, Spell, Uses
from gmscreen.rules.damage import DamagePart
from gmscreen.rules.ruleset import ABILITY_WORDS

_DICE = r"\d{1,9}|\d*d[\d%]\S*"
_TYPE = r"[a-z]+(?:-[a-z]+)*"
_MARKS = ("ranged", "touch", "half", "area", "legendary", "save-ends", "force")


def _power(words: Words) -> Parsed:
    who = nouns.who(words)
    name = words.name("a power")
    if words.accept("none"):
        return RemovePower(who, name)
    if bonus := words.match(r"[+-]\d{1,9}"):
        defences = [(each.lower(), each) for each in words.rules.defences] + [("touch", "touch")]
        defence = dict(defences).get(words.accept(*dict(defences)), "AC")
        power = Power(name, attack=int(bonus[0]), defence=defence)
    else:
        power = Power(name, save=_save(words, who), is_area=True)
    times = 1
    while words.peek() and words.next != "force":
        if found := words.match(nouns.TIMES):
            times = int(found["times"])
        else:
            power = replace(power, **_detail(words, power))
    words.offer(_MARKS)
    return GivePower(who, power, times)


def _save(words: Words, who: nouns.Who) -> PowerSave:
    ability = words.accept(*ABILITY_WORDS) if words.next in ABILITY_WORDS else ""
    skill = ability or nouns.skill(words, who)
    dc = int(words.need(r"dc(\d{1,9})", "a DC, like dc13")[1])
    return PowerSave(ABILITY_WORDS.get(skill.lower().removesuffix(" save"), skill.lower()), dc)


def _detail(words: Words, power: Power) -> dict[str, Any]:
    """Takes one detail of a power, and gives the fields that it sets."""
    conditions = {name.replace(" ", "-"): name for name in words.rules.conditions}
    if dice := words.match(_DICE):
        is_typed = words.next not in (*_MARKS, *conditions) and words.match(_TYPE)
        part = DamagePart(dice[0].lower(), is_typed[0].lower() if is_typed else "")
        return {"damage": (*power.damage, part)}
    if condition := words.accept(*conditions):
        inflicted = Inflicted(conditions[condition], save_ends=bool(words.accept("save-ends")))
        return {"inflicts": (*power.inflicts, inflicted)}
    if found := words.match(r"crit(\d{1,9})(?:x(\d{1,9}))?"):
        return {"threat": int(found[1]), "multiplier": int(found[2] or 0)}
    if found := words.match(r"recharge(\d{1,9})"):
        return {"uses": Uses("recharge", recharge=int(found[1]))}
    if found := words.match(r"(\d{1,9})/(day|rest|encounter)"):
        per: Any = found[2].lower()
        return {"uses": Uses(per, int(found[1]))}
    marks: dict[str, dict[str, Any]] = {
        "ranged": {"ranged": True},
        "touch": {"defence": "touch"},
        "half": {"save": replace(power.save, half=True)} if power.save else {"half_on_miss": True},
        "area": {"is_area": True},
        "legendary": {"section": "legendary"},
    }
    word = words.take("a detail")
    if word.lower() not in marks:
        words.refuse(f"“{word}” is not dice, a condition or a number of uses.")
    return marks[word.lower()]


def victims_of(words: Words) -> nouns.Who:
    """Takes `on WHO`, if it is there. "party" takes in the dying and the stable."""
    if not words.accept("on"):
        return ()
    living = tuple(pc.id for pc in words.campaign.party_with_fallen if pc.health.life != "dead")
    return living if living and words.accept("party") else nouns.who(words)


def _use(words: Words) -> Parsed:
    campaign = words.campaign
    first, *others = nouns.who(words)
    user = campaign.character(first)
    repertoire = campaign.repertoire(user)
    known: dict[str, Power | Multiattack] = {each.name: each for each in reversed(repertoire.multiattacks)}
    known |= {each.name: each for each in repertoire.powers if each.name not in known or aiming.is_rolled(each)}
    chosen = known[words.one_of(known, f"power of {user.name}")]
    for other in map(campaign.character, others):
        theirs = campaign.repertoire(other)
        if chosen not in (*theirs.powers, *theirs.multiattacks):
            words.refuse(f"{other.name} does not have the same {chosen.name} as {user.name}.")
    if isinstance(chosen, Power) and not others and (spell := _spell_of(words, user, chosen)):
        figures = spell_figures(words)
        return rest_of_casting(words, CastSpell(user.id, spell, victims_of(words), paid_with=chosen, **figures))
    victims = victims_of(words)
    if isinstance(chosen, Multiattack):
        roll = replace(aiming.multiattack_roll(campaign, user, chosen, None), victims=victims)
    else:
        roll = aiming.power_roll(campaign, user, chosen, victims)
    roll, reader = with_roll_words(words, replace(roll, others=tuple(others)))
    return rolled(roll, reader)


def _spell_of(words: Words, user: Character, power: Power) -> Spell | None:
    """The spell that a power consists of, if the library has it."""
    return words.library.spell(power.makes) if words.library and aiming.casts(words.campaign, user, power) else None


def spell_figures(words: Words) -> dict[str, Any]:
    """Takes `slot4`, `dc15`, `attack+5` and `level7` wherever they stand, as fields of `CastSpell`."""
    figures = {}
    for found in words.pull(r"(slot|dc|level)(\d{1,9})|(attack)([+-]\d{1,9})"):
        word = (found[1] or found[3]).lower()
        figures["caster_level" if word == "level" else word] = int(found[2] or found[4])
    return figures


def rest_of_casting(words: Words, cast: CastSpell) -> Parsed:
    roll, reader = with_roll_words(words, cast.power_roll(words.campaign))
    cast = replace(
        cast, switches=roll.switches, exceptions=roll.exceptions, critical=roll.critical, approach=roll.approach
    )
    return rolled(cast, reader)


def with_roll_words(words: Words, roll: UsePower) -> tuple[UsePower, Reader]:
    """Reads the rest of a line that uses a power: the words of any roll, its switches, and `damage N...`."""
    campaign = words.campaign
    switches = roll.possible_switches()
    exceptions = roll.possible_exceptions(campaign)
    reader = Reader(words, own=[*switches, *exceptions, "critical"], until="damage")
    roll = replace(
        roll,
        switches=tuple(each for each in switches if each in reader.chosen),
        exceptions=tuple(each for each in exceptions if each in reader.chosen),
        critical="critical" in reader.chosen,
        approach=reader.approach,
    )
    approach = _with_confirmation(words, roll)
    if words.accept("damage"):
        approach = replace(approach, loose={**approach.loose, **_damage_totals(words, roll)})
    return replace(roll, approach=approach), reader


def _with_confirmation(words: Words, roll: UsePower) -> Approach:
    """Under rules that confirm a threat, the number after a lone attack's threatening face is its second roll."""
    approach = roll.approach
    given = approach.given
    if words.rules.critical_multiplier == 1 or not roll.rolls_attack or len(given) < 2:
        return approach
    blow, *more = roll.blows(words.campaign)
    dice = roll.unthrown().plan(words.campaign, planning(force=True)).rollers[0].check.dice
    if more or dice != 1 or given[0].called or not blow.threatens(given[0].value):
        return approach
    loose = {power_dice.key(0, power_dice.CONFIRMATION): given[1:2]}
    return replace(approach, given=(given[0], *given[2:]), loose=loose)


def _damage_totals(words: Words, roll: UsePower) -> dict[int, tuple[Given, ...]]:
    """Takes each part's total, or its faces with commas between them. A part that is a plain number may be left out."""
    throws = {blow.throw: blow for blow in roll.blows(words.campaign)}
    slots = [slot for blow in throws.values() for slot in roll.slots(words.campaign, blow)]
    numbers = [words.need(NUMBERS, "the total of the damage")[0]]
    while found := words.match(NUMBERS):
        numbers.append(found[0])
    keys = [slot.at for slot in slots if slot.dice.terms or len(numbers) == len(slots)]
    if roll.power.heals and not slots:
        keys = [0]
    if len(numbers) > len(keys):
        words.refuse(f"{roll.power.name} takes {len(keys)} totals of damage at most; {len(numbers)} given.")
    totals = (given_dice(number if "," in number else f"={number.removeprefix('=')}") for number in numbers)
    return dict(zip(keys, totals, strict=False))


VERBS = (
    Verb(
        "power WHO NAME +5 [DEFENCE] [ranged]|SAVE dc13 [half] [DICE [TYPE]...] [CONDITION] [x2] [crit19] [USES]|none",
        "Give a character an attack, or a power that asks for a save. USES is recharge5, 2/day or legendary.",
        _power,
    ),
    Verb("use WHO POWER [on WHO] [FACE...] [damage N...]", "Use a power: its d20s, damage and conditions.", _use),
)
