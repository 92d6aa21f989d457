"""Who is in a room. A count is believed only of a known kind of creature, or in a list of creatures."""

import re
from collections.abc import Collection, Iterator
from itertools import groupby

from gmscreen import limits, names
from gmscreen.importers.adventure.inline import unmarked
from gmscreen.importers.adventure.vocabulary import CREATURES
from gmscreen.importers.plurals import singular
from gmscreen.model.adventure import Occupants
from gmscreen.model.imported import loose_name

_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: number for number, word in enumerate(_NUMBER_WORDS.split(), 1)}
_NUMBERS |= {"a pair of": 2, "a couple of": 2, "a trio of": 3, "half a dozen": 6, "a dozen": 12, "twenty": 20}
_COUNT = rf"(?P<count>[1-9]\d?|(?i:{'|'.join(_NUMBERS)}))"
_WORD = r"[^\W\d_][\w’'-]{0,30}"
_NAME = rf"(?P<name>{_WORD}(?: {_WORD}){{0,4}})"
_IN_PROSE = re.compile(rf"(?<![\w+/–#$.,-]){_COUNT}(?: \(\d\d?\))?(?: ?[x×])? (?={_NAME})")
_BOLD_ONE = re.compile(rf"\b(?:[Aa]n?|lone|single) \*\*{_NAME}\*\*")
_PERSON = re.compile(
    r"(?:^|(?<=[.,] ))(?P<name>[A-Z][a-z’']{2,20}) the (?P<kind>[a-z]{3,20})(?=,| is | sits | stands )"
)
_LISTED = (
    re.compile(rf"{_NAME} ?(?:\([x×]?{_COUNT}\))(?:[:.,;]| [(–—-]|$)"),
    re.compile(rf"{_NAME} [x×] ?{_COUNT}\b"),
    re.compile(rf"{_COUNT}(?::| ?[x×])? {_NAME}(?:[.,;]?$| \(|:)"),
)
_RATED = re.compile(rf"{_NAME} \((?:Level|CR) [\d/]+[^:\n]{{0,40}}\)(?::(?P<tokens>[^\w-]*))?")
_LIST_LABEL = re.compile(
    r"(?:creatures?|monsters?|enemies|foes|opponents|occupants|inhabitants|npcs?|challenges|combatants)(?::\s*|$)",
    re.IGNORECASE,
)
# Rows that count 1, 2, 3 are a table to roll on, and say nothing of who is there.
_TABLE_ROWS = re.compile(r"^\W{0,4}1\b.*\n+\W{0,4}2\b.*\n+\W{0,4}3\b.*(?:\n+\W{0,4}\d.*)*|^\|.*", re.MULTILINE)
_NOT_PRESENT = re.compile(
    r"\b(?:add|remove|replace|summons?|killed|slew|lost|(?:remains|bodies|corpses|bones|statues?|carvings?|heads|tracks)"
    r" of|depict\w+|level|area|room|page|DC|CR|EL|AC|day|round|than|least|within|per|every|each|for|the|other|if|no) $",
    re.IGNORECASE,
)
_STOP_WORDS = """
    a an the of and or to in on at by for from with is are was were has have had who that which if as per more other
    these those their his her its feet foot ft squares square miles rounds round minutes hours days years times gp sp
    damage dead slain stuffed carved painted toy stone wooden hp points will can may when while where
    after against behind below beneath beside besides before beyond inside meanwhile near once past then unlike
"""
_NOT_IN_A_NAME = frozenset(_STOP_WORDS.split())
_THING_WORDS = """
    corpse body skull head statue statuette figurine bone skin pelt egg tooth teeth cage mask carcass uniform
    costume post room tower hole trap nest web cloak robe lair den camp track carving idol claw scale banner shield
    sword dagger arrow spear helmet coin door
"""
_THINGS = frozenset(_THING_WORDS.split())
_GOODS_WORDS = """
    barrel bed bolt book bottle box chair chest crate flask gem gold key piece potion ration ring sack scroll silver
    table torch vial wand
"""
_GOODS = frozenset(_GOODS_WORDS.split())
_PASSING_STATES = re.compile(r"^(?:(?:regular|wounded|sleeping|hungry|bored|drunk|angry|armed|hidden|more) )+", re.I)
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
_NOBODY_WORDS = "dead animals plants players characters npcs nobody someone everyone everything nothing she there what"
_NOBODY = frozenset(_NOBODY_WORDS.split()) | _NOT_IN_A_NAME | {"this", "treasure", "it"}


def find_occupants(markdown: str, known: Collection[str] = (), room: str = "") -> tuple[Occupants, ...]:
    """The creatures and people in a room's text. The first count of a creature stands.

    `known` holds the folded names of the adventure's own stat blocks.
    """
    found: dict[str, Occupants] = {}
    for group in _mentions(markdown, set(map(loose_name, known)), room):
        name = group.name[0].upper() + group.name[1 : limits.NAME]
        key = names.fold(name)
        # “Two rats” after “six dire rats” are some of the same.
        if key and not any(f" {earlier}".endswith(f" {key}") for earlier in found):
            found[key] = Occupants(name, group.count)
    return tuple(found.values())


def _mentions(markdown: str, known: Collection[str], room: str) -> Iterator[Occupants]:
    in_list = False
    lines = [marked for marked in _TABLE_ROWS.sub("", markdown).split("\n") if _bare(marked)]
    for marked, is_among_creatures in zip(lines, _among_creatures(lines, known), strict=True):
        line = _bare(marked)
        if label := _LIST_LABEL.match(line):
            in_list = True
            line = line[label.end() :]
        entries = [_listed(entry, known, in_list) for entry in re.split(r", (?:and )?| and ", line)]
        if all(entries):
            yield from filter(None, entries)
        elif entry := _listed(line, known, is_among_creatures or (in_list and not label)):
            yield entry
        elif line:
            in_list = False
            yield from _in_prose(line, known, room)
            yield from _met_here(line, is_heading=marked.startswith("#"))
            for bold in _BOLD_ONE.finditer(marked):
                if _is_creature(bold["name"], known):
                    yield Occupants(bold["name"])


def _bare(marked: str) -> str:
    return unmarked(marked).strip().lstrip("#>-+ ")


def _among_creatures(lines: list[str], known: Collection[str]) -> Iterator[bool]:
    """For each line, whether it is in a run of counted names, one of which is a known kind of creature."""
    for is_run, group in groupby(map(_bare, lines), key=_is_counted_name):
        run = list(group)
        has_creature = is_run and any(_listed(line, known, in_list=False) for line in run)
        for line in run:
            yield has_creature and _GOODS.isdisjoint(map(singular, line.lower().split()))


def _is_counted_name(line: str) -> bool:
    return any(pattern.fullmatch(line) for pattern in _LISTED)


def _count(text: str) -> int:
    return _NUMBERS.get(text.lower()) or int(text)


def _is_creature(name: str, known: Collection[str]) -> bool:
    one = names.fold(singular(name))
    return loose_name(one) in known or one.partition(" of ")[0].rpartition(" ")[2] in CREATURES


def _listed(line: str, known: Collection[str], in_list: bool) -> Occupants | None:
    """A line that is an entry of a list, such as “Guards (4):” or “2: Cultist”."""
    for pattern in _LISTED:
        entry = pattern.match(line)
        if entry is None:
            continue
        words = entry["name"].lower().split()
        is_name = _NOT_IN_A_NAME.intersection(words) <= {"of", "stone"} and singular(words[-1]) not in _THINGS
        is_sentence = entry["count"].isalpha() and line.endswith(".")
        if is_name and not is_sentence and (in_list or _is_creature(entry["name"], known)):
            return _group(entry["name"], _count(entry["count"]))
    rated = _RATED.match(line)
    if rated and (in_list or _is_creature(rated["name"], known)):
        # Some texts show a counter for each creature.
        tokens = sum("♔" <= token <= "♟" for token in rated["tokens"] or "")
        return _group(rated["name"], tokens or 1)
    return None


def _group(name: str, count: int) -> Occupants:
    name = _PASSING_STATES.sub("", name)
    return Occupants(singular(name) if count > 1 else name, count)


def _in_prose(line: str, known: Collection[str], room: str) -> Iterator[Occupants]:
    for mention in _IN_PROSE.finditer(line):
        if _NOT_PRESENT.search(line[max(0, mention.start() - 20) : mention.start()]):
            continue
        count = _count(mention["count"])
        name = _creature_at_start(mention["name"].split(), count, known)
        end = mention.end() + len(name)
        place = _WHOLE_PLACE.match(line, end)
        is_elsewhere = place is not None and place["place"].lower() not in room.lower()
        if name and not is_elsewhere and not _DEAD.match(line, end):
            yield _group(name, count)
    for person in _PERSON.finditer(line):
        if person["kind"] in CREATURES and person["name"].lower() not in _NOT_IN_A_NAME:
            yield Occupants(person["name"])


def _met_here(line: str, is_heading: bool) -> Iterator[Occupants]:
    """The named people whom a heading or a sentence says that the party meets in this room."""
    people = [found["name"] for found in _FOUND_HERE.finditer(line)]
    for sentence in re.split(r"(?<=[.!?]) ", line):
        if is_heading or _OF_THIS_ROOM.search(sentence):
            people += [name for met in _MET.finditer(sentence) for name in met.groups() if name]
    for name in people:
        if _NOBODY.isdisjoint(name.lower().split()) and not _is_creature(name, ()):
            yield Occupants(name)


def _creature_at_start(words: list[str], count: int, known: Collection[str]) -> str:
    """The creature that the words after a count name, as “dire rats” in “dire rats sift the rubbish”."""
    name = ""
    for length, word in enumerate(words, 1):
        phrase = " ".join(words[:length])
        if name and singular(word).lower() in _THINGS:
            return ""  # “two orc corpses”
        is_material = word.lower() == "stone" and words[length:][:1] in (["giants"], ["golems"], ["giant"], ["golem"])
        if word.lower() in _NOT_IN_A_NAME and not is_material:
            break
        is_plural = singular(word) != word
        if _is_creature(phrase, known):
            # A plural ends the name. In “one goblin guards the door” it is the verb.
            if is_plural:
                return name if count == 1 else phrase
            if count == 1 or word.lower().endswith(("folk", "drow", "gar", "spawn", "infantry", "sahuagin")):
                name = phrase
            elif singular(" ".join(words[length : length + 1])).lower() in _THINGS:
                return ""
        elif is_plural or name:
            break
    return name
