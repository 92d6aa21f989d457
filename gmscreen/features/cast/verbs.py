"""Verbs for adding, changing and removing characters."""

from gmscreen import names
from gmscreen.errors import Refusal
from gmscreen.features.cast.field_words import fields
from gmscreen.features.cast.kinds import AddCreatures
from gmscreen.features.cast.roster import AddCharacter, Duplicate, Edit, Remove, Rename, Reseat
from gmscreen.grammar import nouns
from gmscreen.grammar.verb import Parsed, Verb
from gmscreen.grammar.words import Words, as_name
from gmscreen.model.kinds import Kind


def _pc(words: Words) -> Parsed:
    return _add(words, pc=True)


def _npc(words: Words) -> Parsed:
    return _add(words, pc=False)


def _add(words: Words, *, pc: bool) -> Parsed:
    name = words.name("a character")
    found = words.match(nouns.TIMES)
    copies = int(found["times"]) if found else None
    return AddCharacter(name, pc, fields(words), copies)


def _add_creatures(words: Words) -> Parsed:
    if not words.peek():
        words.offer(names.typed(name) for name, _ in _kinds(words))
    name = as_name(words.take("a kind of creature"))
    start = words.span[0]
    while words.peek() and words.next != "force" and not words.ahead().match(nouns.TIMES):
        name += f" {as_name(words.take('a name'))}"
    words.span = (start, words.span[1])
    with words.marking():
        kind = _kind_called(words, name)
    found = words.match(nouns.TIMES)
    return AddCreatures(kind, int(found["times"]) if found else 1, takes_waiting=True)


def _kinds(words: Words) -> list[tuple[str, Kind]]:
    """The library's kinds and the campaign's, each with its name. The campaign's copy hides the library's."""
    kinds = (*(words.library.kinds() if words.library else ()), *words.campaign.kinds.values())
    return [(kind.name, kind) for kind in {names.fold(kind.name): kind for kind in kinds}.values()]


def _kind_called(words: Words, name: str) -> Kind:
    """The kind of this name, or that this plain name means, or else the only one whose name starts so."""
    held = {names.fold(kind.name): kind for kind in words.campaign.kinds.values()}
    if names.fold(name) in held:
        return held[names.fold(name)]
    if words.library and (meant := words.library.kind(name)):
        follows_the_table = names.fold(name).startswith("plain foe")  # which may have been edited since the last one
        return meant if follows_the_table else held.get(names.fold(meant.name), meant)
    if names.fold(name).startswith("plain foe"):
        raise Refusal("A plain foe needs a level from 1 to 30, as in: add plain foe 3")
    kinds = dict(_kinds(words))
    options = [(each, each) for each in kinds]
    if not names.matches(name, options):
        problem = words.library.problem() if words.library else ""
        raise Refusal(f"The library has no creature called “{name}”. {problem or '“npc” makes a blank one.'}")
    return kinds[names.pick(name, options, "creature")]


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
    Verb("add KIND [x3]", "Add creatures from the library to this scene.", _add_creatures),
    Verb("set WHO FIELD...", "Change a sheet, or anything tracked on it.", _set),
    Verb("rename WHO NAME", "Give a new name.", _rename),
    Verb("duplicate WHO", "Copy a character.", _duplicate),
    Verb("seat WHO before WHO|last", "Change the seating order.", _seat),
    Verb("remove WHO", "Take characters out of the campaign.", _remove),
)
