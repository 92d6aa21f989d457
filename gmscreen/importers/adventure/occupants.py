"""Who is in a room. A count is believed only of a known kind of creature, or in a list of creatures."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import groupby

from gmscreen import limits, names
from gmscreen.importers.adventure.counts import COUNT, count_of, is_playable
from gmscreen.importers.adventure.inline import unmarked
from gmscreen.importers.adventure.rosters import ENCOUNTER, rostered
from gmscreen.importers.adventure.vocabulary import CREATURES
from gmscreen.importers.plurals import singular
from gmscreen.model.adventure import Occupants
from gmscreen.model.imported import loose_name

_WORD = r"[^\W\d_][\w’'-]{0,30}"
_NAME = rf"(?P<name>{_WORD}(?: {_WORD}){{0,4}})"
_BOOK = r"(?:see )?(?:the )?(?:Monster Manual|MM|Bestiary|Monster Vault)\b"
_IN_PROSE = re.compile(rf"(?<![\w+/–#$.,-]){COUNT}(?: \(\d\d?\))?(?: ?[x×])? (?={_NAME})")
_BOLD_ONE = re.compile(rf"\b(?:[Aa]n?|lone|single) \*\*{_NAME}\*\*")
# “two guards, a **Pikeman** and an **Archer**” are two creatures, and not four.
_NAMED_PAIR = re.compile(
    rf"\b[Tt]wo {_NAME}[,:] an? \*\*(?P<first>[^*\n]{{1,40}})\*\* and an? \*\*(?P<second>[^*\n]{{1,40}})\*\*"
)
_ONE = re.compile(rf"\b(?:[Aa]n?|[Aa]nother) (?={_NAME})")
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
    rf" and (?:(?:its|his|her) )?(?:{COUNT}|an?) (?:{_WORD} ){{1,3}}(?:{_PRESENT_VERBS}|occupy|are here)\b"
)
_SUPPOSED_STATES = frozenset(("woken", "alerted", "disturbed", "captured", "charmed", "summoned", "typical"))
_LONGEST_LONE_NAME = 3  # words
_UNKNOWN_ATTACKERS = re.compile(
    r"(?P<name>(?:[a-z-]{3,20} ){0,2}?[a-z-]{3,20}s) (?:(?:attack|ambush|lurk|prowl|lair|skulk|patrol|lie in wait)\b"
    rf"|\((?:(?:CR|AC|hp)\b|{_BOOK}))",
    re.IGNORECASE,
)
_PERSON = re.compile(
    r"(?:^|(?<=[.,] ))(?P<name>[A-Z][a-z’']{2,20}) the (?P<kind>[a-z]{3,20})(?=,| is | sits | stands )"
)
_LISTED = (
    re.compile(rf"{_NAME} ?(?:\([x×]?{COUNT}\))(?:[:.,;]| [(–—-]|$)"),
    re.compile(rf"{_NAME} [x×] ?{COUNT}\b"),
    re.compile(rf"{COUNT}(?::| ?[x×])? {_NAME}(?:[.,;]?$| \(|:)"),
)
_RATED = re.compile(rf"{_NAME} \((?:Level|CR) [\d/]+[^:\n]{{0,40}}\)(?::(?P<tokens>[^\w-]*))?")
_FIGURES_FOLLOW = re.compile(r"\)\W{1,3}(?:AC|HP)\b")  # as in the first line of a short stat block
_FIGHT_TITLE = re.compile(r"\d ?XP\b|\b(?:EL|CR) ?\d|\b(?i:ambush|encounter|fight|battle)\b")
# “an animated armor (MM p. 19)”, and “a carpet (rug of smothering, MM p. 20)”.
_CITED = (
    re.compile(rf"\b(?:[Aa]n?|[Oo]ne) (?P<name>{_WORD}(?: {_WORD}){{0,2}}) \((?:{_BOOK}|CR \d)"),
    re.compile(rf"\((?P<name>{_WORD}(?: {_WORD}){{0,2}}), {_BOOK}"),
)
_LIST_LABEL = re.compile(
    r"(?:creatures?|monsters?|enemies|foes|opponents|occupants|inhabitants|npcs?|challenges|combatants"
    r"|encounter|combat|adversaries|defenders)(?:[:.]\s*|$)"
    r"|.{0,120}\b(?:creatures|monsters|enemies|foes|attack(?:ed by)?|guarded by|fights?)\b[^.:]{0,30}:$",
    re.IGNORECASE,
)
_GOODS_LABEL = re.compile(r"\b(?:treasure|loot|rewards?|items|gear|equipment|contains?|holds?|finds?|supplies)\b", re.I)
_ONE_LISTED = re.compile(rf"(?:[Aa]n? )?{_NAME}(?: \([^()]{{1,60}}\))?\.?")
# Rows that count 1, 2, 3 are a table to roll on, and say nothing of who is there.
_TABLE_ROWS = re.compile(r"^\W{0,4}1\b.*\n+\W{0,4}2\b.*\n+\W{0,4}3\b.*(?:\n+\W{0,4}\d.*)*|^\|.*", re.MULTILINE)
_NOT_PRESENT = re.compile(
    r"\b(?:add|remove|replace|summons?|killed|slew|lost|(?:remains|bodies|corpses|bones|statues?|carvings?|heads|tracks)"
    r" of|depict\w+|level|area|room|page|DC|CR|EL|AC|day|round|than|least|within|per|every|each|for|the|other|if|no) $"
    r"|(?:n['’]t|\bnot) \w+ by $",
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
_PASSING_STATES = re.compile(
    r"^(?:(?:regular|wounded|sleeping|hungry|bored|drunk|angry|armed|hidden|more|lone|single|solitary|additional"
    r"|extra|greedy|nervous|frightened|terrified|tired|starving|surviving|remaining) )+",
    re.I,
)
# Words for how a creature looks, and for a creature whose kind the party cannot tell.
_LOOKS = re.compile(r"(?:(?:massive|enormous|big|little|small|large|huge|hulking|ugly|fat|filthy|pale|scrawny) )+")
_VAGUE = frozenset(
    ("beast", "brute", "horror", "warrior", "guard", "guardian", "sentry", "soldier", "spirit", "servant")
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
_NOBODY_WORDS = """
    dead animals plants players characters heroes pcs adventurers none npcs nobody someone everyone everything nothing
    she there what
"""
_NOBODY = frozenset(_NOBODY_WORDS.split()) | _NOT_IN_A_NAME | {"this", "treasure", "it"}


def find_occupants(
    notes: str, known: Collection[str] = (), room: str = "", read_aloud: str = ""
) -> tuple[Occupants, ...]:
    """The creatures and people in a room's text. The first count of a creature stands.

    `known` holds the names of the kinds in the adventure, the campaign and the library.
    A roster is believed before the prose, and the GM's notes before a passage, which tells only how things look.
    """
    kinds = _loose_names(frozenset(known))
    found: dict[str, Occupants] = {}
    for group in rostered(notes):
        earlier = found.get(names.fold(group.name), Occupants(group.name, 0))
        found[names.fold(group.name)] = _tidied(earlier.name, earlier.count + group.count)
    roster = list(found.values())
    lines = _NAMED_PAIR.sub(lambda pair: _named_apart(pair, known), ENCOUNTER.sub("", notes)).split("\n")
    quoted = [line for line in lines if line.startswith(">")]
    for group in _mentions("\n".join(line for line in lines if not line.startswith(">")), kinds, room):
        key = names.fold(group.name)
        # “A kobold keeps watch” does not count the room, as “six kobolds” after it does.
        is_fuller = key in found and found[key].count == 1 < group.count
        is_new = not any(_is_same(group, earlier) for earlier in found.values())
        if (is_new or is_fuller) and not _describes(group, roster):
            found[key] = _tidied(group.name, group.count)
    noted = list(found.values())
    for group in _mentions("\n".join([*quoted, "", read_aloud]), kinds, room):
        if not any(_is_same(group, earlier) for earlier in found.values()) and not _describes(group, noted):
            found[names.fold(group.name)] = _tidied(group.name, group.count)
    return tuple(group for key, group in found.items() if key and is_playable(group.count))


def counted_in_lists(notes: str) -> list[Occupants]:
    """What the lists in a text count, apart from goods. It may be creatures, even where nothing shows that it is."""
    lines = [_bare(marked) for marked in _TABLE_ROWS.sub("", ENCOUNTER.sub("", notes)).split("\n")]
    listed = (line for run, may_be_foes in _runs(filter(None, lines)) if may_be_foes for line in run)
    return [entry for line in listed if (entry := _listed(line, (), in_list=True))]


def _runs(lines: Iterable[str]) -> Iterator[tuple[list[str], bool]]:
    """The lines in runs that are counted names or are not, each with whether it counts something other than goods."""
    lead = ""
    for is_counted, group in groupby(lines, key=_is_counted_name):
        run = list(group)
        yield run, is_counted and not _GOODS_LABEL.search(lead) and not any(map(_has_goods, run))
        lead = "" if run[-1].endswith(".") else run[-1][-80:].rpartition(". ")[2]


@lru_cache(maxsize=2)  # Every room of an adventure asks for the same.
def _loose_names(known: frozenset[str]) -> frozenset[str]:
    return frozenset(loose_name(re.split(r"[,(]", name)[0]) for name in known) | frozenset(map(loose_name, known))


def _named_apart(pair: re.Match[str], known: Collection[str]) -> str:
    """The words for a pair of creatures, as their two kinds in full. They are unchanged unless both are known."""
    kinds = [_full_name(pair[which], known) for which in ("first", "second")]
    if not all(kinds) or kinds[0] == kinds[1] or not _is_creature(pair["name"], ()):
        return pair[0]
    return " and ".join(f"a **{kind}**" for kind in kinds)


def _full_name(name: str, known: Collection[str]) -> str:
    """The kind that has this name, or the only one whose name ends in it."""
    key = names.fold(name)
    kinds = {kind for kind in map(names.fold, known) if f" {kind}".endswith(f" {key}")}
    if key in kinds:
        return name
    return f"{kinds.pop().removesuffix(key).title()}{name}" if len(kinds) == 1 else ""


def _tidied(name: str, count: int) -> Occupants:
    name = name.lower() if name.isupper() else name
    return Occupants(name[:1].upper() + name[1 : limits.NAME], count)


def _is_same(later: Occupants, earlier: Occupants) -> bool:
    """“Two rats” or “two fat rats” after “six dire rats” are some of the same."""
    key = names.fold(later.name)
    earlier_key = names.fold(earlier.name)
    if later.count > earlier.count:
        return key == earlier_key
    if (looks := _LOOKS.match(key)) and not _LOOKS.match(earlier_key):
        key = key[looks.end() :]
    return f" {earlier_key}".endswith(f" {key}") or (later.count == 1 and earlier_key.startswith(f"{key} "))


def _describes(seen: Occupants, noted: list[Occupants]) -> bool:
    """Whether “two warty frogs” or “two brutes” are creatures that a surer part of the text names otherwise."""
    sort = names.fold(seen.name).rpartition(" ")[2]
    return any(sort in names.fold(each.name).split() or (sort in _VAGUE and seen.count == each.count) for each in noted)


def _mentions(markdown: str, known: Collection[str], room: str) -> Iterator[Occupants]:
    in_list = False
    lines = [marked for marked in _TABLE_ROWS.sub("", markdown).split("\n") if _bare(marked)]
    for marked, is_among_creatures in zip(lines, _among_creatures(lines, known, room), strict=True):
        line = _bare(marked)
        if label := _LIST_LABEL.match(line):
            in_list = True
            if line.endswith(":"):
                yield from _in_prose(line, known, room)
            line = line[label.end() :]
        parts = re.split(r", (?:and )?| and ", line)
        is_entry = in_list and bool(label or marked.lstrip("> ").startswith(("- ", "* ", "+ ", "•")))
        entries = [_listed(part, known, in_list) or (_one_listed(part, known) if is_entry else None) for part in parts]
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
                    yield Occupants(bold["name"]) if loose_name(bold["name"]) in known else _group(bold["name"], 1)


def _one_listed(entry: str, known: Collection[str]) -> Occupants | None:
    """An entry of a list of creatures that has no count, such as “a grung” or “Hobgoblin”."""
    found = _ONE_LISTED.fullmatch(entry)
    if found is None or not _NOBODY.isdisjoint(found["name"].lower().replace(" of ", " ").split()):
        return None
    name = found["name"]
    is_creature = _is_creature(name, known) or (found.start("name") > 0 and len(name.split()) <= 2)
    return _group(name, 1) if is_creature and singular(name) == name and not _has_goods(name) else None


def _has_goods(line: str) -> bool:
    """Whether it names goods, or ends in a thing as “orc skulls” does and “bone devils” does not."""
    words = [singular(word) for word in re.findall(r"[^\W\d_]{2,}", line.lower())]
    return not _GOODS.isdisjoint(words) or not _THINGS.isdisjoint(words[-1:])


def _bare(marked: str) -> str:
    return unmarked(marked).strip().lstrip("#>-+• ")


def _among_creatures(lines: list[str], known: Collection[str], room: str) -> Iterator[bool]:
    """For each line, whether it is in a run of counted names that has a known creature, or stands in a fight's room."""
    is_fight = _FIGHT_TITLE.search(room) is not None
    for run, may_be_foes in _runs(map(_bare, lines)):
        has_creature = _is_counted_name(run[0]) and any(_listed(line, known, in_list=False) for line in run)
        for line in run:
            yield (is_fight and may_be_foes) or (
                has_creature and _GOODS.isdisjoint(map(singular, line.lower().split()))
            )


def _is_counted_name(line: str) -> bool:
    return any(pattern.fullmatch(line) for pattern in _LISTED)


def _is_creature(name: str, known: Collection[str]) -> bool:
    if name.endswith(("'s", "’s")):
        return False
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
            return _group(entry["name"], count_of(entry["count"]))
    rated = _RATED.match(line)
    if (
        rated
        and not _FIGURES_FOLLOW.search(line, rated.end("name"))
        and (in_list or _is_creature(rated["name"], known))
    ):
        # Some texts show a counter for each creature.
        tokens = sum("♔" <= token <= "♟" for token in rated["tokens"] or "")
        return _group(rated["name"], tokens or 1)
    return None


def _group(name: str, count: int) -> Occupants:
    name = _PASSING_STATES.sub("", name)
    return Occupants(singular(name) if count > 1 else name, count)


def _in_prose(line: str, known: Collection[str], room: str) -> Iterator[Occupants]:
    group_end = None  # of the last creatures found, which “and a wolf” may follow
    for mention in sorted([*_IN_PROSE.finditer(line), *_ONE.finditer(line)], key=lambda found: found.start()):
        if _NOT_PRESENT.search(line[max(0, mention.start() - 20) : mention.start()]):
            continue
        is_one = mention.re is _ONE
        count = 1 if is_one else count_of(mention["count"])
        name = _creature_at_start(mention["name"].split(), count, known)
        if not name and count > 1:
            name = _unknown_attackers(line, mention.end())
        end = mention.end() + len(name)
        if not name or (is_one and not _is_there(line, mention.start(), end, group_end)):
            continue
        place = _WHOLE_PLACE.match(line, end)
        is_elsewhere = place is not None and place["place"].lower() not in room.lower()
        if not is_elsewhere and not _DEAD.match(line, end):
            group_end = end
            yield _group(name, count)
    for cited in (found for pattern in _CITED for found in pattern.finditer(line)):
        is_name = _NOT_IN_A_NAME.intersection(cited["name"].lower().split()) <= {"of", "stone"}
        if is_name and not _NOT_PRESENT.search(line[max(0, cited.start() - 20) : cited.start()]):
            yield _group(singular(cited["name"]), 1)
    for person in _PERSON.finditer(line):
        if person["kind"] in CREATURES and person["name"].lower() not in _NOT_IN_A_NAME:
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
    if found is None or not _NOBODY.isdisjoint(found["name"].lower().split()) or _has_goods(found["name"]):
        return ""
    return found["name"]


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
