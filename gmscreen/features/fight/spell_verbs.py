"""Verbs for spells, concentration and counted uses."""

from gmscreen.engine.approach import Approach
from gmscreen.features.fight.due_saves import EndConcentration, KeepConcentration, SaveToEnd
from gmscreen.features.fight.power_verbs import rest_of_casting, spell_figures, victims_of
from gmscreen.features.fight.recharging import Recharge, SetUses, rechargeable
from gmscreen.features.fight.spells import CastSpell, paying_for
from gmscreen.features.fight.uses import tallies
from gmscreen.grammar import nouns
from gmscreen.grammar.roll_words import NUMBERS, Reader, given_dice
from gmscreen.grammar.verb import Parsed, Verb, rolled
from gmscreen.grammar.words import Words
from gmscreen.model.powers import Spell


def _spell(words: Words) -> Spell:
    spells = {spell.name: spell for spell in words.library.spells()} if words.library else {}
    if not spells:
        words.refuse("The library has no spells for these rules. Import some first.")
    return spells[words.one_of(spells, "spell")]


def _cast(words: Words) -> Parsed:
    who = words.campaign.cast[nouns.one(words)]
    figures = spell_figures(words)
    spell = _spell(words)
    payer = paying_for(words.campaign, who, spell)
    return rest_of_casting(words, CastSpell(who.id, spell, victims_of(words), paid_with=payer, **figures))


def _recharge(words: Words) -> Parsed:
    who = words.campaign.cast[nouns.one(words)]
    power = words.one_of((power.name for power in rechargeable(words.campaign, who)), "power that recharges")
    face = words.match(NUMBERS)
    return Recharge(who.id, power, approach=Approach(loose={0: given_dice(face[0])} if face else {}))


def _uses(words: Words) -> Parsed:
    who = words.campaign.cast[nouns.one(words)]
    counter = words.one_of((tally.name for tally in tallies(words.campaign, who)), "counter")
    return SetUses(who.id, counter, words.whole("the uses left"))


def _concentration(words: Words) -> Parsed:
    who = nouns.one(words)
    if words.accept("end"):
        return EndConcentration(who)
    reader = Reader(words, [who], words.campaign.skill_for("Concentration") or "")
    return rolled(KeepConcentration(who, approach=reader.approach), reader)


def _shake_off(words: Words) -> Parsed:
    who = words.campaign.cast[nouns.one(words)]
    effect = words.one_of(dict.fromkeys(each.name for each in who.effects if each.save), "effect that a save ends")
    reader = Reader(words, [who.id])
    return rolled(SaveToEnd(who.id, effect, approach=reader.approach), reader)


VERBS = (
    Verb(
        "cast WHO SPELL [on WHO] [slot4] [dc15] [attack+5] [level7] [FACE...] [damage N...]",
        "Cast a spell of the library. The figures that are not given are the caster's.",
        _cast,
    ),
    Verb(
        "concentration WHO [FACE]|end", "Roll the save that damage has made due, or let the spell end.", _concentration
    ),
    Verb("shake-off WHO EFFECT [FACE]", "Roll the save that ends an effect.", _shake_off),
    Verb("recharge WHO POWER [FACE]", "Roll the d6 for a spent power.", _recharge),
    Verb("uses WHO COUNTER N", "Set how many uses, slots or legendary actions are left.", _uses),
)
