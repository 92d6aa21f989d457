"""Verbs for adding, changing and removing characters."""

from gmscreen.features.cast.field_words import fields
from gmscreen.features.cast.roster import AddCharacter, Duplicate, Edit, Remove, Rename, Reseat
from gmscreen.grammar import nouns
from gmscreen.grammar.verb import Parsed, Verb
from gmscreen.grammar.words import Words


def _pc(words: Words) -> Parsed:
    return _add(words, pc=True)


def _npc(words: Words) -> Parsed:
    return _add(words, pc=False)


def _add(words: Words, *, pc: bool) -> Parsed:
    name = words.name("a character")
    found = words.match(nouns.TIMES)
    copies = int(found["times"]) if found else None
    return AddCharacter(name, pc, fields(words), copies)


def _set(words: Words) -> Parsed:
    who = nouns.who(words)
    return Edit(who, fields(words, who))


def _rename(words: Words) -> Parsed:
    who = nouns.one(words)
    return Rename(who, words.name("a character"))


def _duplicate(words: Words) -> Parsed:
    return Duplicate(nouns.one(words))


def _seat(words: Words) -> Parsed:
    who = nouns.one(words)
    place = words.one_of(("before", "last"), "place")
    before = nouns.one(words) if place == "before" else None
    return Reseat(who, before)


def _remove(words: Words) -> Parsed:
    return Remove(nouns.who(words))


VERBS = (
    Verb("pc NAME [FIELD...]", "Add a player character.", _pc),
    Verb("npc NAME [x3] [FIELD...]", "Add NPCs to this scene.", _npc),
    Verb("set WHO FIELD...", "Change a sheet, or anything tracked on it.", _set),
    Verb("rename WHO NAME", "Give a new name.", _rename),
    Verb("duplicate WHO", "Copy a character.", _duplicate),
    Verb("seat WHO before WHO|last", "Change the seating order.", _seat),
    Verb("remove WHO", "Take characters out of the campaign.", _remove),
)
