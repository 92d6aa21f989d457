"""Who is in a room. A count is believed only of a known kind of creature, or in a list of creatures."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import groupby

from gmscreen import limits, names
from gmscreen.features.scenes.opponents import FIGHT_TITLE
from gmscreen.importers.adventure.counts import COUNT, count_of, is_playable
from gmscreen.importers.adventure.creature_names import (
    GOODS,
    NAME,
    NOBODY,
    NOT_IN_A_NAME,
    THINGS,
    group_of,
    has_goods,
    is_creature,
)
from gmscreen.importers.adventure.inline import unmarked
from gmscreen.importers.adventure.rosters import ENCOUNTER, rostered
from gmscreen.importers.adventure.sentences import in_sentences, met_here
from gmscreen.importers.plurals import singular
from gmscreen.model.adventure import Occupants
from gmscreen.model.imported import loose_name

_BOLD_ONE = re.compile(rf"\b(?:[Aa]n?|lone|single) \*\*{NAME}\*\*")
# “two guards, a **Pikeman** and an **Archer**” are two creatures, and not four.
_NAMED_PAIR = re.compile(
    rf"\b[Tt]wo {NAME}[,:] an? \*\*(?P<first>[^*\n]{{1,40}})\*\* and an? \*\*(?P<second>[^*\n]{{1,40}})\*\*"
)
_LISTED = (
    re.compile(rf"{NAME} ?(?:\([x×]?{COUNT}\))(?:[:.,;]| [(–—-]|$)"),
    re.compile(rf"{NAME} [x×] ?{COUNT}\b"),
    re.compile(rf"{COUNT}(?::| ?[x×])? {NAME}(?:[.,;]?$| \(|:)"),
)
_RATED = re.compile(rf"{NAME} \((?:Level|CR) [\d/]+[^:\n]{{0,40}}\)(?::(?P<tokens>[^\w-]*))?")
_FIGURES_FOLLOW = re.compile(r"\)\W{1,3}(?:AC|HP)\b")  # as in the first line of a short stat block
_LIST_LABEL = re.compile(
    r"(?:creatures?|monsters?|enemies|foes|opponents|occupants|inhabitants|npcs?|challenges|combatants"
    r"|encounter|combat|adversaries|defenders)(?:[:.]\s*|$)"
    r"|.{0,120}\b(?:creatures|monsters|enemies|foes|attack(?:ed by)?|guarded by|fights?)\b[^.:]{0,30}:$",
    re.IGNORECASE,
)
_GOODS_LABEL = re.compile(r"\b(?:treasure|loot|rewards?|items|gear|equipment|contains?|holds?|finds?|supplies)\b", re.I)
_ONE_LISTED = re.compile(rf"(?:[Aa]n? )?{NAME}(?: \([^()]{{1,60}}\))?\.?")
# Rows that count 1, 2, 3 are a table to roll on, and say nothing of who is there.
_TABLE_ROWS = re.compile(r"^\W{0,4}1\b.*\n+\W{0,4}2\b.*\n+\W{0,4}3\b.*(?:\n+\W{0,4}\d.*)*|^\|.*", re.MULTILINE)
# Words for how a creature looks, and for a creature whose kind the party cannot tell.
_LOOKS = re.compile(r"(?:(?:massive|enormous|big|little|small|large|huge|hulking|ugly|fat|filthy|pale|scrawny) )+")
_VAGUE = frozenset(
    ("beast", "brute", "horror", "warrior", "guard", "guardian", "sentry", "soldier", "spirit", "servant")
)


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
    cast = [group for key, group in found.items() if key and is_playable(group.count)]
    return tuple(group for group in cast if group in roster or not _is_a_figure_of_speech(group, cast, notes, kinds))


def _is_a_figure_of_speech(group: Occupants, cast: list[Occupants], notes: str, known: Collection[str]) -> bool:
    """Where a text puts its creatures in bold, “a grim soldier” in plain type and of no known kind is one of them."""
    *looks, sort = group.name.lower().split()
    if group.count > 1 or sort not in _VAGUE or not looks or loose_name(group.name) in known:
        return False
    if any(is_creature(word, known) for word in looks):
        return False
    in_bold = [each for each in cast if f"**{each.name.lower()}" in notes.lower()]
    return len(in_bold) > 1 and group not in in_bold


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
        yield run, is_counted and not _GOODS_LABEL.search(lead) and not any(map(has_goods, run))
        lead = "" if run[-1].endswith(".") else run[-1][-80:].rpartition(". ")[2]


@lru_cache(maxsize=2)  # Every room of an adventure asks for the same.
def _loose_names(known: frozenset[str]) -> frozenset[str]:
    return frozenset(loose_name(re.split(r"[,(]", name)[0]) for name in known) | frozenset(map(loose_name, known))


def _named_apart(pair: re.Match[str], known: Collection[str]) -> str:
    """The words for a pair of creatures, as their two kinds in full. They are unchanged unless both are known."""
    kinds = [_full_name(pair[which], known) for which in ("first", "second")]
    if not all(kinds) or kinds[0] == kinds[1] or not is_creature(pair["name"], ()):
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
                yield from in_sentences(line, known, room)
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
            yield from in_sentences(line, known, room)
            yield from met_here(line, is_heading=marked.startswith("#"))
            for bold in _BOLD_ONE.finditer(marked):
                if is_creature(bold["name"], known):
                    yield Occupants(bold["name"]) if loose_name(bold["name"]) in known else group_of(bold["name"], 1)


def _one_listed(entry: str, known: Collection[str]) -> Occupants | None:
    """An entry of a list of creatures that has no count, such as “a grung” or “Hobgoblin”."""
    found = _ONE_LISTED.fullmatch(entry)
    if found is None or not NOBODY.isdisjoint(found["name"].lower().replace(" of ", " ").split()):
        return None
    name = found["name"]
    may_be_creature = is_creature(name, known) or (found.start("name") > 0 and len(name.split()) <= 2)
    return group_of(name, 1) if may_be_creature and singular(name) == name and not has_goods(name) else None


def _bare(marked: str) -> str:
    return unmarked(marked).strip().lstrip("#>-+• ")


def _among_creatures(lines: list[str], known: Collection[str], room: str) -> Iterator[bool]:
    """For each line, whether it is in a run of counted names that has a known creature, or stands in a fight's room."""
    is_fight = FIGHT_TITLE.search(room) is not None
    for run, may_be_foes in _runs(map(_bare, lines)):
        has_creature = _is_counted_name(run[0]) and any(_listed(line, known, in_list=False) for line in run)
        for line in run:
            yield (is_fight and may_be_foes) or (has_creature and GOODS.isdisjoint(map(singular, line.lower().split())))


def _is_counted_name(line: str) -> bool:
    return any(pattern.fullmatch(line) for pattern in _LISTED)


def _listed(line: str, known: Collection[str], in_list: bool) -> Occupants | None:
    """A line that is an entry of a list, such as “Guards (4):” or “2: Cultist”."""
    for pattern in _LISTED:
        entry = pattern.match(line)
        if entry is None:
            continue
        words = entry["name"].lower().split()
        is_name = NOT_IN_A_NAME.intersection(words) <= {"of", "stone"} and singular(words[-1]) not in THINGS
        is_sentence = entry["count"].isalpha() and line.endswith(".")
        if is_name and not is_sentence and (in_list or is_creature(entry["name"], known)):
            return group_of(entry["name"], count_of(entry["count"]))
    rated = _RATED.match(line)
    if rated and not _FIGURES_FOLLOW.search(line, rated.end("name")) and (in_list or is_creature(rated["name"], known)):
        # Some texts show a counter for each creature.
        tokens = sum("♔" <= token <= "♟" for token in rated["tokens"] or "")
        return group_of(rated["name"], tokens or 1)
    return None
