"""One block that stands for several creatures, as under the title “Mine Guards (4)”."""

import re

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.importers.adventure.vocabulary import CREATURES
from gmscreen.importers.draft import check_count
from gmscreen.importers.plurals import singular
from gmscreen.importers.reading import CharactersRead
from gmscreen.model.adventure import Occupants
from gmscreen.model.imported import ImportedCharacter

_COUNTED = re.compile(
    r"(?P<name>.*?[^\W\d_].*?)(?: ?\([x×]?(?P<bracketed>[1-9]\d{0,2})\)| [x×] ?(?P<times>[1-9]\d{0,2}))"
)
_AFTER_THE = re.compile(r"[Tt]he ([\w-]+)")


def counted(title: str) -> Occupants:
    """The name of one, and how many there are."""
    found = _COUNTED.fullmatch(title)
    if found is None:
        return Occupants(title)
    count = int(found["bracketed"] or found["times"])
    return Occupants(singular(found["name"]) if count > 1 else found["name"], count)


def _is_common(who: ImportedCharacter) -> bool:
    """Whether its name is a sort of creature: a well-known one, or one that its block calls “the watchman”."""
    words = who.name.lower().split()
    if not words or "the" in words or "," in who.name or "(" in who.name:
        return False
    return words[-1] in CREATURES or words[-1] in _AFTER_THE.findall(who.block)


def with_copies(reading: CharactersRead) -> CharactersRead:
    """The reading with a numbered creature for each one that a title counts."""
    groups = [counted(who.name) for who in reading.characters]
    check_count(sum(group.count for group in groups))
    taken = {names.fold(who.name) for who, group in zip(reading.characters, groups, strict=True) if group.count == 1}
    characters = []
    for who, group in zip(reading.characters, groups, strict=True):
        if group.count == 1:
            characters.append(replace(who, common_name=who.name) if _is_common(who) else who)
            continue
        limits.at_most("copies of one creature", group.count, limits.COPIES)
        block = who.block.replace(who.name, group.name, 1)  # so that any count gives the same kind
        number = 0
        for _ in range(group.count):
            number += 1
            while names.fold(names.numbered(group.name, number)) in taken:
                number += 1
            name = names.numbered(group.name, number)
            taken.add(names.fold(name))
            characters.append(replace(who, name=name, kind_name=group.name, block=block))
    return replace(reading, characters=tuple(characters))
