"""The creatures and people that a room's sentences say are there, and not only compared, recalled or supposed."""

import re
from collections.abc import Collection, Iterator

from gmscreen.importers.adventure.counts import COUNT, count_of
from gmscreen.importers.adventure.creature_names import (
    NAME,
    NOBODY,
    NOT_IN_A_NAME,
    THINGS,
    WORD,
    group_of,
    has_goods,
    is_creature,
)
from gmscreen.importers.adventure.vocabulary import CREATURES
from gmscreen.importers.plurals import singular
from gmscreen.model.adventure import Occupants
from gmscreen.model.imported import loose_name

_BOOK = r"(?:see )?(?:the )?(?:Monster Manual|MM|Bestiary|Monster Vault)\b"


_IN_PROSE = re.compile(rf"(?<![\w+/–#$.,-]){COUNT}(?: \(\d\d?\))?(?: ?[x×])? (?={NAME})")


_ONE = re.compile(rf"\b(?:[Aa]n?|[Aa]nother) (?={NAME})")


# What stands before or after one creature, if it is really there.
_INTRODUCES = re.compile(
    r"(?:\b(?:there is|there['’]s|here is|inside is|within is|home (?:to|of)|lair of"
    r"|(?:room|cave|cell|chamber|pit|cage) (?:holds|contains|houses)"
    r"|(?:guarded|occupied|inhabited|watched|manned|(?:is|are) (?:led|attacked|ambushed)) by)"
    r"|\b(?:party|characters|heroes|PCs) (?:finds?|meets?|faces?|encounters?)) $"
    r"|(?-i:[A-Z])\w+ \($",
    re.IGNORECASE,
)


_PRESENT_VERBS = (
    r"(?:ambush|attack|block|camp|cling|cower|crouch|doze|dwell|feed|guard|hang|haunt|hide|hover|hunt|inhabit|lair|leap"
    r"|live|lounge|lurk|nest|occupie|pace|patrol|perch|prowl|rest|roost|sit|skulk|sleep|slumber|squat|stand|swim|wait"
    r"|watch|burst|emerge|rise|keep|gnaw)"
)


_IS_PRESENT = re.compile(
    rf"(?: \([^()]{{1,60}}\))?(?:,? (?:named|called) [A-Z][\w’'-]+,?)? (?:\w+ly )?(?:{_PRESENT_VERBS}e?s\b"
    r"|lies in wait|has made (?:its|his|her) |is (?:\w+ly )?(?:here|inside|asleep|hidden|chained|\w{2,}ing)\b)"
)


_STARTS_CLAUSE = re.compile(r"(?:^|[.!?:,;] |\b(?:and|where|while|but) )[“\"]?$")


_UNSURE = re.compile(r"\b(?:if|unless|should|might|would|could|chance|whenever|once|ago|rumou?rs?|says?|like)\b", re.I)


_JOINED = re.compile(r"(?: \([^()]{1,60}\))?(?:,|,? and|,? plus|,? with|,? (?:led|accompanied) by) ")


_ENDS_NAME = re.compile(r"[.,;:!)]|$| (?:\(|(?:and|who|that|which|with|in|on|at|named|called|here|\w+ing|\w+ed)\b)")


_AND_OTHERS = re.compile(
    rf" and (?:(?:its|his|her) )?(?:{COUNT}|an?) (?:{WORD} ){{1,3}}(?:{_PRESENT_VERBS}|occupy|are here)\b"
)


_SUPPOSED_STATES = frozenset(("woken", "alerted", "disturbed", "captured", "charmed", "summoned", "typical"))


_NO_NAME = frozenset(("here", "some", "several", "holds", "contains", "houses", "finds", "meets", "faces", "area"))


_LONGEST_LONE_NAME = 3  # words


_UNKNOWN_ATTACKERS = re.compile(
    r"(?P<name>(?:[a-z-]{3,20} ){0,2}?[a-z-]{3,20}s) (?:(?:attack|ambush|lurk|prowl|lair|skulk|patrol|lie in wait)\b"
    rf"|\((?:(?:CR|AC|hp)\b|{_BOOK}))",
    re.IGNORECASE,
)


# Walls stand and lamps hang, but only creatures do these.
_LIVING_VERBS = (
    r"(?:ambush|attack|cower|crouch|doze|dwell|guard|haunt|hunt|inhabit|lair|live|lounge|lurk|nest|patrol|prowl|roost"
    r"|skulk|sleep|slumber|swim)"
)


_UNKNOWN_DWELLERS = re.compile(
    rf"(?P<name>(?:[a-z-]{{3,20}} ){{0,2}}?[a-z-]{{3,20}}s) {_LIVING_VERBS}(?= (?!of\b|rooms?\b|posts?\b))", re.I
)


# “Quipper (2) swim here”. A number in brackets may also be a room's key, so more must show that it is a count.
_COUNT_AFTER = re.compile(rf"(?P<name>{WORD}(?: {WORD}){{0,2}}) \([x×]?{COUNT}\)")
_ACTS = re.compile(rf" (?:\w+ly )?(?:{_PRESENT_VERBS}(?:e?s)?|(?:is|are) (?:here|\w{{2,}}ing))\b")
_LIVES = re.compile(rf" (?:\w+ly )?{_LIVING_VERBS}(?:e?s)?\b")


_PERSON = re.compile(
    r"(?:^|(?<=[.,] ))(?P<name>[A-Z][a-z’']{2,20}) the (?P<kind>[a-z]{3,20})(?=,| is | sits | stands )"
)


# “an animated armor (MM p. 19)”, and “a carpet (rug of smothering, MM p. 20)”.
_CITED = (
    re.compile(rf"\b(?:[Aa]n?|[Oo]ne) (?P<name>{WORD}(?: {WORD}){{0,2}}) \((?:{_BOOK}|CR \d)"),
    re.compile(rf"\((?P<name>{WORD}(?: {WORD}){{0,2}}), {_BOOK}"),
)


_NOT_PRESENT = re.compile(
    r"\b(?:add|remove|replace|summons?|killed|slew|lost|(?:remains|bodies|corpses|bones|statues?|carvings?|heads|tracks)"
    r" of|depict\w+|level|area|room|page|DC|CR|EL|AC|day|round|than|least|within|per|every|each|for|the|other|if|no) $"
    r"|(?:n['’]t|\bnot) \w+ by $",
    re.IGNORECASE,
)


_DEAD = re.compile(r" ?(?:lies? dead|are dead|died|were killed|, (?:all |both |long )?dead|[^.]{0,30} to death)")


# “… and 10 maids in the manor” counts those of the whole place.
_WHOLE_PLACE = re.compile(
    r"(?:(?:,| and|, and) \w{1,12}(?: \w{1,20}){1,2}){0,4} (?:(?:live|work|serve) )?(?:in|throughout|across|all over)"
    r" (?:the|this) (?:whole |entire )?(?P<place>manor|mansion|castle|fortress|palace|estate|household|dungeon|complex"
    r"|village|town|city|region|tribe)\b(?=[.,;:!)]|$)",
    re.IGNORECASE,
)


_PROPER = r"[A-Z][a-z]{2,20}(?: [A-Z][a-z]{2,20})?(?![\w’'])"


_MET = re.compile(
    r"\b(?:(?:[Ii]nteract(?:ing)?|[Tt]alk(?:ing)?|speak|[Ss]peaking|exchange words) (?:with|to)|meets?|Meeting)"
    rf" (?P<first>{_PROPER})(?: and (?P<second>{_PROPER}))?"
)


_FOUND_HERE = re.compile(
    rf"(?:^|(?<=[.!?] ))(?P<name>{_PROPER}) (?:is|waits|sits|stands|works|sleeps|can be found)"
    r"(?: usually| often| always)? here\b"
)


_OF_THIS_ROOM = re.compile(r"\b(?:here|this is (?:the (?:place|room) )?where)\b", re.IGNORECASE)


def in_sentences(line: str, known: Collection[str], room: str) -> Iterator[Occupants]:
    group_end = None  # of the last creatures found, which “and a wolf” may follow
    for mention in sorted([*_IN_PROSE.finditer(line), *_ONE.finditer(line)], key=lambda found: found.start()):
        if _NOT_PRESENT.search(line[max(0, mention.start() - 20) : mention.start()]):
            continue
        is_one = mention.re is _ONE
        count = 1 if is_one else count_of(mention["count"])
        name = _creature_at_start(mention["name"].split(), count, known)
        if not name and count > 1:
            name = _unknown_attackers(line, mention.end()) or _unknown_dwellers(line, mention)
        end = mention.end() + len(name)
        if not name or (is_one and not _is_there(line, mention.start(), end, group_end)):
            continue
        place = _WHOLE_PLACE.match(line, end)
        is_elsewhere = place is not None and place["place"].lower() not in room.lower()
        if not is_elsewhere and not _DEAD.match(line, end):
            group_end = end
            yield group_of(name, count)
    yield from _counted_after(line, known)
    for cited in (found for pattern in _CITED for found in pattern.finditer(line)):
        is_name = NOT_IN_A_NAME.intersection(cited["name"].lower().split()) <= {"of", "stone"}
        if is_name and not _NOT_PRESENT.search(line[max(0, cited.start() - 20) : cited.start()]):
            yield group_of(singular(cited["name"]), 1)
    for person in _PERSON.finditer(line):
        if person["kind"] in CREATURES and person["name"].lower() not in NOT_IN_A_NAME:
            yield Occupants(person["name"])


def _is_there(line: str, start: int, end: int, group_end: int | None) -> bool:
    """Whether “a kobold”, from `start` to `end`, is in the room. Most such words only compare, recall or suppose."""
    name_words = line[start:end].lower().split()[1:]
    before = re.split(r"(?<=[.!?]) (?=.)", line[max(0, start - 200) : start] + "a")[-1][:-1]
    is_no_name = len(name_words) > _LONGEST_LONE_NAME or count_of(name_words[0]) or name_words[0] in _SUPPOSED_STATES
    if is_no_name or _UNSURE.search(before):
        return False
    ends_name = _ENDS_NAME.match(line, end) is not None
    if ends_name and (_INTRODUCES.search(before) or (group_end and _JOINED.fullmatch(line, group_end, start))):
        return True
    leads_group = _AND_OTHERS.match(line, end)
    return bool(_STARTS_CLAUSE.search(before) and (_IS_PRESENT.match(line, end) or leads_group))


def _unknown_attackers(line: str, start: int) -> str:
    """The name in “three grungs lurk here”, where only what they do shows that they are creatures."""
    found = _UNKNOWN_ATTACKERS.match(line, start)
    if found is None or not NOBODY.isdisjoint(found["name"].lower().split()) or has_goods(found["name"]):
        return ""
    return found["name"]


def _unknown_dwellers(line: str, count: re.Match[str]) -> str:
    """The name in “four snarks guard the door”."""
    found = _UNKNOWN_DWELLERS.match(line, count.end())
    if found is None or _is_supposed(line, count.start()) or not _may_be_creature(found["name"]):
        return ""
    return found["name"]


def _counted_after(line: str, known: Collection[str]) -> Iterator[Occupants]:
    for found in _COUNT_AFTER.finditer(line):
        words = found["name"].split()
        tails = (" ".join(words[start:]) for start in range(len(words)))
        name = next((tail for tail in tails if _may_be_creature(tail)), "")
        start = found.end("name") - len(name)
        if not name or _is_supposed(line, start):
            continue
        if is_creature(name, known):
            is_there = _ACTS.match(line, found.end()) or _INTRODUCES.search(line[max(0, start - 40) : start])
        else:
            is_there = _LIVES.match(line, found.end())
        if is_there:
            yield group_of(name, count_of(found["count"]))


def _may_be_creature(name: str) -> bool:
    words = name.lower().split()
    if any(singular(word) != word for word in words[:-1]):
        return False
    return NOBODY.isdisjoint(words) and _NO_NAME.isdisjoint(words) and not has_goods(name)


def _is_supposed(line: str, start: int) -> bool:
    """Whether the sentence so far has a word such as “if” or “might”."""
    return _UNSURE.search(re.split(r"[.!?] ", line[max(0, start - 200) : start])[-1]) is not None


def met_here(line: str, is_heading: bool) -> Iterator[Occupants]:
    """The named people whom a heading or a sentence says that the party meets in this room."""
    people = [found["name"] for found in _FOUND_HERE.finditer(line)]
    for sentence in re.split(r"(?<=[.!?]) ", line):
        if is_heading or _OF_THIS_ROOM.search(sentence):
            people += [name for met in _MET.finditer(sentence) for name in met.groups() if name]
    for name in people:
        if NOBODY.isdisjoint(name.lower().split()) and not is_creature(name, ()):
            yield Occupants(name)


def _is_unchanged_plural(words: list[str], length: int, known: Collection[str]) -> bool:
    """Whether the first words are a kind's whole name in capitals, as in “two Marsh Longtooth and a wolf”."""
    phrase = " ".join(words[:length])
    is_whole = all(word.lower() in NOT_IN_A_NAME for word in words[length : length + 1])
    return length > 1 and is_whole and phrase.istitle() and loose_name(phrase) in known


def _creature_at_start(words: list[str], count: int, known: Collection[str]) -> str:
    """The creature that the words after a count name, as “dire rats” in “dire rats sift the rubbish”."""
    name = ""
    for length, word in enumerate(words, 1):
        phrase = " ".join(words[:length])
        if name and singular(word).lower() in THINGS:
            return ""  # “two orc corpses”
        is_material = word.lower() == "stone" and words[length:][:1] in (["giants"], ["golems"], ["giant"], ["golem"])
        if word.lower() in NOT_IN_A_NAME and not is_material:
            break
        is_plural = singular(word) != word
        if is_creature(phrase, known):
            # A plural ends the name. In “one goblin guards the door” it is the verb.
            if is_plural:
                return name if count == 1 else phrase
            if count == 1 or word.lower().endswith(("folk", "drow", "gar", "spawn", "infantry", "sahuagin")):
                name = phrase
            elif _is_unchanged_plural(words, length, known):
                return phrase
            elif singular(" ".join(words[length : length + 1])).lower() in THINGS:
                return ""
        elif is_plural or name:
            break
    return name
