"""Verbs for XP and loot."""

from gmscreen.features.spoils.experience import GiveXp, SetXp
from gmscreen.features.spoils.loot import read_loot
from gmscreen.grammar import nouns
from gmscreen.grammar.verb import Parsed, Verb
from gmscreen.grammar.words import Words


def _xp(words: Words) -> Parsed:
    words.counts_the_fallen = True
    if words.accept("set"):
        return SetXp(nouns.who(words), words.whole("the XP"))
    number = words.match(r"[+-]?\d{1,9}")
    who = nouns.who(words) if words.peek() and words.next != "force" else None
    return GiveXp(int(number[0]) if number else None, who)


def _loot(words: Words) -> Parsed:
    return read_loot(words.rest("the loot"))


VERBS = (
    Verb("xp [N] [WHO]|set WHO N", "Share XP among the PCs: the last fight’s, or so much. Or set what they have.", _xp),
    Verb("loot [N|-N] NAME", "Add to the party’s loot, or take from it.", _loot),
)
